package check

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// mayHaveLostTests reports whether the change could have removed or silenced a
// test. Only then is the base worth a run of its own.
func (r *run) mayHaveLostTests(s *suite, control prove.Control) bool {
	skips := control.Count(adapter.Skipped) > 0
	for f := range s.files {
		// A new file that holds no test of its own is there to steer the others.
		steers := f.isTest && !slices.ContainsFunc(control.Results, func(result adapter.Result) bool { return cmp.Or(result.File, result.Unit) == f.Path() })
		maySkip := f.isTest || bytes.Contains(bytes.ToLower(r.sources[f.Path()].Content), []byte("skip"))
		if r.editsTests(f) || f.language == nil || steers || skips && maySkip {
			return r.Finding == "" || r.aboutTests
		}
	}
	return false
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
		if before[test] == "" {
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
