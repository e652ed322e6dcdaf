package scan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/lockfile"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
)

func shipped(t *testing.T) *Scanner {
	s := &Scanner{}
	if err := catalog.Decode("release.yaml", &s.rules); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryCallRuleFiresAndStaysQuiet(t *testing.T) {
	for _, rule := range shipped(t).rules.Calls {
		for _, grammar := range rule.Grammars {
			for _, source := range slices.Concat(rule.Finds, rule.Quiet) {
				lines, err := rule.find(grammar, []byte("\n"+source+"\n"))
				last := 2 + strings.Count(source, "\n")
				if want := slices.Contains(rule.Finds, source); err != nil || slices.Equal(lines, []int{last}) != want || !want && len(lines) > 0 {
					t.Errorf("%s on %s %q: lines %v, %v", rule.ID, grammar, source, lines, err)
				}
			}
		}
	}
}

func TestEachLockfileIsFoundAtAnyDepthAndHasAReader(t *testing.T) {
	rules := shipped(t).rules
	for _, rule := range rules.Lockfiles {
		if _, err := lockfile.Read(rule.Format, nil); strings.Contains(fmt.Sprint(err), "no lockfile format") || rules.PackageURLs[rule.Ecosystem] == "" {
			t.Errorf("%+v has no reader, or no package URL", rule)
		}
	}
	for file, want := range map[string]bool{
		"uv.lock": true, "a/b/go.mod": true, "a/dev-requirements.txt": true, "requirements/base.txt": true, "a/requirements/base.txt": true,
		"requirements": false, "requirements/a/b.txt": false, "my.uv.lock": false,
	} {
		if slices.ContainsFunc(rules.Lockfiles, func(rule lockfileRule) bool { return language.MatchAny(rule.Files, file) }) != want {
			t.Errorf("%s: want %v", file, want)
		}
	}
}
