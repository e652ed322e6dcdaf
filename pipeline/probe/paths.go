package probe

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"github.com/assay-gate/assay/evidence/model"
)

// Select returns the suites that a change to these paths calls for, in their order.
// A path that no scope claims, or no path at all, selects every suite.
func Select(suites []model.Suite, changed []string) []model.Suite {
	claimed := make([]bool, len(changed))
	selected := slices.DeleteFunc(slices.Clone(suites), func(suite model.Suite) (unclaimed bool) {
		claims, unclaimed := matcher(suite.Paths), true
		for i, path := range changed {
			if claims(path) {
				claimed[i], unclaimed = true, false
			}
		}
		return unclaimed
	})
	if len(changed) == 0 || slices.Contains(claimed, false) {
		return suites
	}
	return selected
}

// matcher applies a scope's patterns: * crosses slashes, ! excludes, and the last that matches decides.
func matcher(patterns []string) func(path string) bool {
	regexes := make([]*regexp.Regexp, len(patterns))
	for i, text := range patterns {
		if expression, err := pattern.Regexp(strings.TrimPrefix(text, "!"), pattern.EntireString); err == nil {
			regexes[i], _ = regexp.Compile(expression) // a pattern that is not valid matches nothing
		}
	}
	return func(path string) bool {
		for i, regex := range slices.Backward(regexes) {
			if regex != nil && regex.MatchString(path) {
				return !strings.HasPrefix(patterns[i], "!")
			}
		}
		return false
	}
}

// paths returns the patterns of a place's scope. The root's name what no nested scope claims,
// each scope in which the root tests another family, and each stopped directory that it answers for.
func (l *layout) paths(p *place) []string {
	if p != l.root || len(l.nested) == 0 {
		return []string{everythingIn(p.dir)}
	}
	if l.rootPaths == nil {
		l.rootPaths = l.unclaimed(".")
		for _, stopped := range l.answered {
			if l.owner(stopped.dir) != l.root {
				l.rootPaths = append(l.rootPaths, everythingIn(stopped.dir))
			}
		}
	}
	return l.rootPaths
}

func everythingIn(dir string) string { return strings.TrimPrefix(literal(dir)+"/**", "./") }

func (l *layout) unclaimed(dir string) (patterns []string) {
	for name, isDir := range l.files.Children(dir) {
		switch child := path.Join(dir, name); {
		case !printable(name) || isDir && l.owner(child) != l.root && len(l.owner(child).covered) == 0:
		case !isDir:
			patterns = append(patterns, literal(child))
		case l.aboveScope[child]:
			patterns = append(patterns, l.unclaimed(child)...)
		default:
			patterns = append(patterns, everythingIn(child))
		}
	}
	if len(patterns) == 0 && dir == "." {
		return []string{"**"}
	}
	return patterns
}

// literal returns a pattern that matches exactly this path.
func literal(name string) string {
	if name = pattern.QuoteMeta(name, 0); strings.HasPrefix(name, "!") {
		return `\` + name
	}
	return name
}
