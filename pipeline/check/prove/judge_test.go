package prove

import (
	"testing"

	"github.com/assay-gate/assay/pipeline/run/adapter"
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
