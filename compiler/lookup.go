package compiler

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// IDs lists the detectors' ids, in the order that breaks ties.
func (r *Rules) IDs() (ids []string) {
	for _, detector := range r.Detectors {
		ids = append(ids, detector.ID.Value)
	}
	return ids
}

// Tool returns what is known of a program, by its file name, or nil.
func (r *Rules) Tool(name string) *Tool {
	return cmp.Or(r.tools[name], r.tools[strings.TrimRight(name, "0123456789.")])
}

// Runners returns the family of each runner that a tool names.
func (r *Rules) Runners() map[string]string {
	families := map[string]string{}
	for _, tool := range r.Tools {
		for _, use := range tool.allUses() {
			if use.Runner != "" {
				families[use.Runner] = tool.Family
			}
		}
	}
	return families
}

// Ignores reports whether a directory of this name holds no project.
func (r *Rules) Ignores(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || slices.ContainsFunc(r.IgnoreDirs, func(glob string) bool {
		matches, _ := path.Match(strings.ToLower(glob), name) // one that is no glob can still be equal
		return matches || strings.EqualFold(glob, name)
	})
}

// Regexp returns a pattern that Check has passed, compiled once. In it, ^ and $ match at each line.
func (r *Rules) Regexp(pattern Regex) *regexp.Regexp {
	compiled, _ := r.regexp(pattern.Value)
	return compiled
}

func (r *Rules) regexp(pattern string) (*regexp.Regexp, error) {
	if compiled, ok := r.regexes.Load(pattern); ok {
		return compiled.(*regexp.Regexp), nil
	}
	compiled, err := regexp.Compile("(?m)" + pattern)
	if err == nil {
		r.regexes.Store(pattern, compiled)
	}
	return compiled, err
}
