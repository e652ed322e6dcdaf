package prove

import (
	"fmt"
	"testing"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

func TestOnlyATestThatPassesOnRetryIsUnstable(t *testing.T) {
	first, second := adapter.Test{Unit: "a", Name: "first"}, adapter.Test{Unit: "b", Name: "second"}
	// Each suite runs in one process, and gives its results for a run's number.
	for name, c := range map[string]struct {
		results func(run int, request adapter.Request) map[adapter.Test]adapter.Status
		want    string
	}{
		"it fails once": {func(run int, _ adapter.Request) map[adapter.Test]adapter.Status {
			return map[adapter.Test]adapter.Status{second: []adapter.Status{adapter.Failed, adapter.Passed}[min(run, 1)]}
		}, "failing [], unstable [second (b)]"},
		"it always fails after another file": {func(_ int, request adapter.Request) map[adapter.Test]adapter.Status {
			if request.Only != nil {
				return map[adapter.Test]adapter.Status{second: adapter.Passed}
			}
			return map[adapter.Test]adapter.Status{first: adapter.Passed, second: adapter.Failed}
		}, "failing [second (b)], unstable []"},
		"a crash hides it from the retry": {func(run int, _ adapter.Request) map[adapter.Test]adapter.Status {
			return map[adapter.Test]adapter.Status{[]adapter.Test{second, first}[min(run, 1)]: adapter.Failed}
		}, "failing [second (b)], unstable []"},
	} {
		s, runs := &Session{crew: &Crew{workers: []*worker{{}}}, aside: map[adapter.Test]standing{}}, 0
		_, failed, err := s.settle(runner{func(*worker) error { return nil }, func(_ *worker, request adapter.Request) (adapter.Report, error) {
			report := adapter.Report{Usage: map[string]process.Usage{"": {}}}
			for test, status := range c.results(runs, request) {
				report.Results = append(report.Results, adapter.Result{Test: test, Status: status})
			}
			runs++
			return report, nil
		}}, nil, false)
		if got := fmt.Sprintf("failing %v, unstable %v", testsOf(failed), s.Unstable()); err != nil || got != c.want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, c.want)
		}
	}
}
