// Package language compiles rules/languages into one tree-sitter query for each
// language, and tells which language a file is in.
package language

import (
	"path"
	"regexp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

// A Language is one folder of rules.
type Language struct {
	Name   string
	Family string // the toolchain family whose suites test it
	// Canary is a line that fails when the file that it ends is loaded. It is
	// empty where the toolchain itself says which files it builds.
	Canary string
	// Remark is a line that changes a file's text and nothing else.
	Remark string
	// Env and UnsetEnv keep the tests honest, for one by making snapshots read-only.
	Env      map[string]string
	UnsetEnv []string
	// Program compiles the language's rules, once, on first use.
	Program func() (*Program, error)

	files, tests []string
}

// IsTest reports whether a file of this language is part of the tests.
func (l *Language) IsTest(file string) bool { return MatchAny(l.tests, file) }

// preamble matches what is valid only at the very start of a file.
var preamble = regexp.MustCompile("^\uFEFF?(#![^[].*\n)?")

// WithCanary returns source with the canary as its first statement.
func (l *Language) WithCanary(source []byte) []byte {
	start := len(preamble.Find(source))
	return slices.Concat(source[:start], []byte(l.Canary+"\n"), source[start:])
}

// A FileKind is a sort of file that holds nothing to mutate.
type FileKind struct {
	Reason   string            `yaml:"reason,required"`
	Files    []yamlfile.String `yaml:"files,required"`
	RunTests bool              `yaml:"run_tests"` // a change to it can still break the tests
	// OverCode gives the kind also to a file that is in a known language.
	OverCode bool     `yaml:"over_code"`
	Except   []string `yaml:"except"`
	Recipes  bool     `yaml:"recipes"` // it holds commands, which count as a script's do
}

// A Set holds every language, and the kinds of file that are not code.
type Set struct {
	Languages []*Language
	// Dependencies are globs for the files that decide what a setup installs.
	Dependencies []string
	// Leavings are globs for ignored paths that no test needs: caches, installs and reports.
	Leavings []string
	kinds    []FileKind
}

// Of returns a file's language, or else its kind. Both are nil for a file that no rule knows.
func (s *Set) Of(file string) (*Language, *FileKind) {
	var language *Language
	if i := slices.IndexFunc(s.Languages, func(l *Language) bool { return MatchAny(l.files, file) }); i >= 0 {
		language = s.Languages[i]
	}
	for i, kind := range s.kinds {
		if (language == nil || kind.OverCode) && MatchAny(yamlfile.Values(kind.Files), file) && !MatchAny(kind.Except, file) {
			return nil, &s.kinds[i]
		}
	}
	return language, nil
}

// MatchAny reports whether one of the globs fits a path from the repo's root.
// As in .gitignore, a glob without a slash fits a file's name in any folder.
func MatchAny(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		if path.Base(glob) == glob {
			return doublestar.MatchUnvalidated(glob, path.Base(file))
		}
		return doublestar.MatchUnvalidated(glob, file)
	})
}
