package prove

import (
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

func TestOneControlServesTestsThatAreSelectedTogether(t *testing.T) {
	first, second, skipped := adapter.Test{Name: "first"}, adapter.Test{Name: "second"}, adapter.Test{Name: "skipped"}
	runs := 0
	trial := &trial{Session: &Session{passesAlone: map[aloneKey]bool{}}, without: func(adapter.Request) (adapter.Report, error) {
		runs++
		return adapter.Report{Results: []adapter.Result{
			{Test: first, Status: adapter.Passed}, {Test: second, Status: adapter.Passed}, {Test: skipped, Status: adapter.Skipped},
		}}, nil
	}}
	for i, test := range []adapter.Test{first, second, skipped} {
		want := []int{1, 1, 2}[i]
		if passes, err := trial.standsAlone(test); !passes || err != nil || runs != want {
			t.Errorf("%s: %v, %v after %d runs, want %d", test, passes, err, runs, want)
		}
	}
}

// scripted answers each run with the next report, and counts the runs.
func scripted(runs *int, reports ...adapter.Report) play {
	return func(adapter.Request) (adapter.Report, error) {
		*runs++
		return reports[min(*runs, len(reports))-1], nil
	}
}

func reportOf(results ...adapter.Result) adapter.Report { return adapter.Report{Results: results} }

func newTrial() *trial {
	session := &Session{passesAlone: map[aloneKey]bool{}, killers: map[string][]adapter.Test{}}
	session.company.RLock()
	return &trial{Session: session}
}

func TestAWorkersOwnConfirmationCountsOnlyForAProvenKiller(t *testing.T) {
	test := adapter.Test{Name: "a"}
	trial := newTrial()
	trial.worn = true
	for _, c := range []struct{ confirmed, takesOneRun bool }{{true, false}, {true, true}, {false, false}} {
		var with, without int
		trial.with = scripted(&with, reportOf(adapter.Result{Test: test, Status: adapter.Failed, Confirmed: c.confirmed}))
		trial.without = scripted(&without, reportOf(adapter.Result{Test: test, Status: adapter.Passed}))
		proof, err := trial.judge()
		if err != nil || proof.Outcome != model.Caught || (with == 1) != c.takesOneRun || (without == 0) != c.takesOneRun {
			t.Errorf("%+v: %s, %v after %d runs with the mutant and %d without", c, proof.Outcome, err, with, without)
		}
	}
}

func TestAControlThatOverrunsProvesNothing(t *testing.T) {
	var with, without int
	failure := adapter.Result{Test: adapter.Test{Name: "a"}, Status: adapter.Failed}
	trial := newTrial()
	trial.with, trial.without = scripted(&with, reportOf(failure)), scripted(&without, adapter.Report{Exceeded: process.WallTime})
	if proof, err := trial.investigate(failure); err != nil || !proof.Unprovable {
		t.Errorf("got %+v, %v", proof, err)
	}
}

func TestNoMissWithoutATestThatRan(t *testing.T) {
	steady, flaky := adapter.Test{Name: "steady"}, adapter.Test{Name: "flaky"}
	for _, control := range [][]adapter.Test{{steady, flaky}, {flaky}} {
		var runs int
		trial := newTrial()
		trial.mustRun, trial.with, trial.aside = true, scripted(&runs, adapter.Report{}), map[adapter.Test]standing{flaky: unstable}
		for _, test := range control {
			trial.control.Results = append(trial.control.Results, adapter.Result{Test: test, Status: adapter.Passed})
		}
		if proof, err := trial.judge(); err != nil || !proof.Unprovable {
			t.Errorf("with %v: got %+v, %v", control, proof, err)
		}
	}
}

func TestASearchForAKillerSetsNoTestAside(t *testing.T) {
	var runs int
	trial := newTrial()
	trial.affected, trial.with, trial.without = []adapter.Test{}, scripted(&runs, adapter.Report{}), scripted(&runs, adapter.Report{})
	if proof, err := trial.investigate(adapter.Result{Test: adapter.Test{Name: "a"}}); err != nil || !proof.Unprovable || len(trial.Unstable()) > 0 {
		t.Errorf("got %+v, %v, with %v unstable", proof, err, trial.Unstable())
	}
}
