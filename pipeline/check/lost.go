package check

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// mayLoseTests returns the changed files that could have removed or silenced a
// test. Only for those is the base worth a run of its own.
func (r *run) mayLoseTests(s *suite, control prove.Control) (causes []*file) {
	if r.Finding != "" && !r.aboutTests {
		return nil
	}
	skips := control.Count(adapter.Skipped) > 0
	for f := range s.files {
		// A new file that holds no test of its own is there to steer the others.
		steers := f.isTest && !slices.ContainsFunc(control.Results, func(result adapter.Result) bool { return cmp.Or(result.File, result.Unit) == f.Path() })
		maySkip := f.isTest || bytes.Contains(bytes.ToLower(r.sources[f.Path()].Content), []byte("skip"))
		if r.editsTests(f) || f.language == nil || steers || skips && maySkip {
			causes = append(causes, f)
		}
	}
	return causes
}

// intactUnits returns those that the base need not run: they ran whole here, and
// each cause is a file of tests in another unit, which neither names them nor is named by another test.
func (r *run) intactUnits(ctx context.Context, causes []*file, control prove.Control) (intact []adapter.Test) {
	whole := map[string]bool{}
	for _, result := range control.Results {
		if was, seen := whole[result.Unit]; was || !seen {
			whole[result.Unit] = result.Status == adapter.Passed
		}
	}
	stem := func(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
	search, edited := []string{"grep", "-lzE"}, []byte{}
	for _, f := range causes {
		_, isUnit := whole[f.Path()]
		_, inUnit := whole[path.Dir(f.Path())]
		if !f.isTest || f.Old.Path != "" && f.Old.Path != f.New.Path || !isUnit && !inUnit {
			return nil
		}
		text, err := r.repo.Git(ctx, "cat-file", "blob", f.New.Blob)
		if err != nil {
			return nil
		}
		// Prose gives the whole name. An import leaves the extension out, or ends a string with it.
		name := regexp.QuoteMeta(stem(f.Path()))
		search = append(search, "-e", name+`([^[:alnum:]_.]|$)`, "-e", name+`\.[[:alnum:]_]+["']`)
		edited = append(edited, text...)
	}
	mentions, err := r.repo.Git(ctx, append(search, r.result.Base, "--")...)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return nil
	}
	for mention := range strings.SplitSeq(string(mentions), "\x00") {
		name := strings.TrimPrefix(mention, r.result.Base+":")
		if l, _ := r.languages.Of(name); l != nil && l.IsTest(name) && !slices.ContainsFunc(causes, func(f *file) bool { return f.Path() == name }) {
			return nil
		}
	}
	for _, f := range r.files {
		if f.isTest { // a lost test may have moved here
			whole[f.Path()], whole[path.Dir(f.Path())] = false, false
		}
	}
	for _, unit := range slices.Sorted(maps.Keys(whole)) {
		if whole[unit] && unit != "" && !bytes.Contains(edited, []byte(stem(unit))) {
			intact = append(intact, adapter.Test{Unit: unit})
		}
	}
	return intact
}

func (r *run) editsTests(f *file) bool {
	oldLanguage, _ := r.languages.Of(f.Old.Path)
	return f.changesTests || oldLanguage != nil && oldLanguage.IsTest(f.Old.Path)
}

// compareTests reports the tests that passed on the base and no longer run.
func (r *run) compareTests(s *suite, base, head adapter.Report, excused []adapter.Test) {
	function := func(result adapter.Result) adapter.Test {
		return adapter.Test{Unit: result.Unit, Name: cmp.Or(result.Function, result.Name)}
	}
	statuses := func(report adapter.Report) map[adapter.Test]adapter.Status {
		found := map[adapter.Test]adapter.Status{}
		for _, result := range report.Results {
			if found[function(result)] != adapter.Passed {
				found[function(result)] = result.Status
			}
		}
		return found
	}
	before, after := statuses(base), statuses(head)
	arrived := map[string]int{} // by name: a test that moved to another file is not lost
	for test := range after {
		if before[test] == "" && !test.Among(excused) {
			arrived[test.Name]++
		}
	}
	for _, result := range base.Results {
		test := function(result)
		if before[test] != adapter.Passed || result.Among(excused) {
			continue
		}
		delete(before, test)
		// Its line on the base would mislead.
		switch lost := (adapter.Result{Test: test, File: result.File}); {
		case after[test] == adapter.Skipped:
			r.addFinding(model.SkippedTest, s, lost, test.String()+" passed on the base and is now skipped.")
		case after[test] != "":
		case arrived[test.Name] > 0:
			arrived[test.Name]--
		default:
			r.addFinding(model.RemovedTest, s, lost, test.String()+" passed on the base and no longer runs.")
		}
	}
}
