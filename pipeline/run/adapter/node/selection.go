package node

import (
	"regexp"
	"slices"
	"strings"
)

// A selection is a request, in the terms of shims/protocol.cjs.
type selection struct {
	Events    string   `json:"events"`
	Only      []test   `json:"only"`
	Skip      []test   `json:"skip"`
	StopEarly bool     `json:"stopEarly"`
	Borrowed  []string `json:"borrowed"`
}

type test struct {
	File   string   `json:"file,omitempty"`
	Titles []string `json:"titles,omitempty"`
}

// filesOr spells the selected files, or returns the repo's own choice if all are wanted.
func (s selection) filesOr(own []string, spell func(file string) string) (files []string) {
	for _, t := range s.Only {
		if t.File == "" {
			return own
		}
		files = append(files, spell(t.File))
	}
	if files == nil {
		return own
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// titles returns those of each selected test, or none if a whole file is wanted.
func (s selection) titles() (all [][]string) {
	for _, t := range s.Only {
		if t.Titles == nil {
			return nil
		}
		all = append(all, t.Titles)
	}
	return all
}

// namesOr spells the selected tests for Jest and Vitest, whose versions join titles in different ways.
func (s selection) namesOr(own []string) []string {
	var patterns []string
	for _, titles := range s.titles() {
		patterns = append(patterns, strings.ReplaceAll(regexp.QuoteMeta(strings.Join(titles, titleSeparator)), titleSeparator, "[ >]*"))
	}
	if patterns == nil {
		return own
	}
	return []string{"--testNamePattern=(" + strings.Join(patterns, "|") + ")$"}
}

// bail is for Jest and Vitest. They cannot skip a test, and pick by patterns that
// may match others, so they stop early only when every test counts.
func (s selection) bail() string {
	if s.StopEarly && len(s.Only)+len(s.Skip) == 0 {
		return "--bail=1"
	}
	return "--bail=0"
}
