package probe

import (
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
