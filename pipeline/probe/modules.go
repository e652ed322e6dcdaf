package probe

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// withEveryModule gives each module with tests a suite of its own, since a runner stops at a module's border.
func (s *survey) withEveryModule(suites []model.Suite, scopeOf func(dir string) model.Suite) []model.Suite {
	if suites = s.splitAtBorders(suites); !s.everyModule {
		return suites
	}
	for _, family := range slices.Sorted(maps.Keys(s.rules.Families)) {
		border := s.rules.Families[family].Border
		if border == "" {
			continue
		}
		tested := map[string]bool{}
		for _, suite := range suites {
			if suite.Family == family && suite.Runner != "" {
				tested[s.moduleOf(suite.Dir, border)] = true
			}
		}
		var untested []string
		for entry := range s.files.Glob(".", "*/**/"+border) {
			if dir := path.Dir(entry.Path); !tested[dir] {
				untested = append(untested, dir)
			}
		}
		for _, dir := range slices.Sorted(slices.Values(untested)) {
			suites = append(suites, s.direct(scopeOf(dir), dir, []string{family})...)
		}
	}
	return suites
}

// moduleOf returns the nearest directory, at or above a path, that holds the border file. It is "" if none does.
func (s *survey) moduleOf(dir, border string) string {
	for ; dir != shell.Unknown; dir = path.Dir(dir) {
		if _, found := s.files.Entry(path.Join(dir, border)); found {
			return dir
		}
		if dir == "." {
			break
		}
	}
	return ""
}

// splitAtBorders turns one run over several modules, as a Go workspace allows, into a suite for each.
func (s *survey) splitAtBorders(suites []model.Suite) []model.Suite {
	split := []model.Suite{}
	for _, suite := range suites {
		border := s.rules.Families[suite.Family].Border
		if border == "" || suite.Runner == "" {
			split = append(split, suite)
			continue
		}
		home := s.moduleOf(suite.Dir, border)
		var modules []string
		byWord := map[string]string{}
		for _, word := range suite.Argv[1:] {
			if word == "." || strings.HasPrefix(word, "./") {
				if byWord[word] = s.moduleOf(shell.Resolve(suite.Dir, word), border); !slices.Contains(modules, byWord[word]) {
					modules = append(modules, byWord[word])
				}
			}
		}
		if len(modules) == 0 {
			modules = []string{home}
		}
		for _, module := range modules {
			if module != "" || !s.anyMatch("**/"+border) { // with no module at all, the runner finds its own way
				split = append(split, moved(suite, module, home, byWord))
			}
		}
	}
	return split
}

// moved returns the part of a suite that names paths in one module, run from that module.
func moved(suite model.Suite, module, home string, moduleByWord map[string]string) model.Suite {
	from, argv := suite.Dir, suite.Argv
	if suite.Argv = nil; module != home {
		suite.Dir = module
	}
	for _, word := range argv {
		switch named, isPath := moduleByWord[word]; {
		case !isPath || named == module && module == home:
			suite.Argv = append(suite.Argv, word)
		case named == module:
			suite.Argv = append(suite.Argv, strings.TrimSuffix("./"+relative(shell.Resolve(from, word)+"/", module), "/"))
		}
	}
	return suite
}

func (s *survey) anyMatch(glob string) bool {
	for range s.files.Glob(".", glob) {
		return true
	}
	return false
}
