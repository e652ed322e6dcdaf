package adapter

import (
	"slices"
	"time"

	"github.com/assay-gate/assay/pipeline/run/process"
)

// A Test names what a runner can select. Without a Name it is a whole unit, and
// without a Unit too, the whole suite. Names are the same in every copy.
type Test struct {
	Unit string `json:"unit"` // a package or a test file, from the repo's root
	Name string `json:"name"`
}

func (t Test) String() string {
	switch {
	case t.Name != "" && t.Unit != "" && t.Unit != ".":
		return t.Name + " (" + t.Unit + ")"
	case t.Name != "":
		return t.Name
	case t.Unit != "" && t.Unit != ".":
		return "loading or leaving " + t.Unit
	}
	return "loading or leaving the tests"
}

// Includes reports whether other is t, or a part of it.
func (t Test) Includes(other Test) bool {
	return t == other || t.Name == "" && (t.Unit == "" || t.Unit == other.Unit)
}

// Among reports whether one of tests includes t.
func (t Test) Among(tests []Test) bool {
	return slices.ContainsFunc(tests, func(other Test) bool { return other.Includes(t) })
}

// A Request says which tests to run. A runner that cannot select or skip may
// run more, but then must not stop early at a test that was not asked for.
type Request struct {
	Only      []Test // nil for all; they run in the runner's own order
	Skip      []Test
	StopEarly bool // at the first failure
	Fresh     bool // on a board that Wears: no earlier run may have left its mark
	Reload    bool // load the code anew, as for a mutant that runs at load time
	Inspect   bool // say which tests are Contained, if the runner can tell
	// Confirm lets a warm worker run the first test that fails twice more, with the mutant and without.
	Confirm bool
	// Haste, on a board that Leashes, is the processor time after which a test is stopped, if not its limit.
	Haste time.Duration
	// Limits gives the bounds for a process, by its key in Report.Usage.
	Limits func(key string) process.Limits
}

// A Status is how one test ended.
type Status string

// The three statuses. An expected failure counts as skipped.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// A Result is one test's end.
type Result struct {
	Test
	// Function is Name without the parameters of a generated case, if it has any.
	Function string `json:"function,omitempty"`
	Status   Status `json:"status"`
	// File and Line say where the test is written, if the runner can tell. File is from the repo's root.
	File     string        `json:"-"`
	Line     int           `json:"-"`
	Duration time.Duration `json:"-"`
	Output   string        `json:"-"` // of a failure
	// Contained says that the test was seen to leave no state that a later one could read.
	Contained bool `json:"-"`
	// Confirmed says that it went on to fail with the mutant again, and then to pass without it.
	Confirmed bool `json:"-"`
}

// A Report is what one Run saw. Whatever makes the runner fail must be in it as
// a failed Result: a crash is the running test's failure, or else its unit's or
// the suite's. A run that a limit stopped adds no failure of its own.
type Report struct {
	Results  []Result
	Exceeded process.Limit
	Stuck    Test // what was running at that limit
	Leashed  bool // the worker stopped it, and lives on
	// Usage has a key for each process: its unit, or "" if one process runs all.
	Usage map[string]process.Usage
}

// Failures returns the failed results, apart from those of the ignored tests.
func (r Report) Failures(ignored []Test) []Result {
	var failed []Result
	for _, result := range r.Results {
		if result.Status == Failed && !result.Among(ignored) {
			failed = append(failed, result)
		}
	}
	return failed
}

// Count returns how many results have this status.
func (r Report) Count(status Status) (n int) {
	for _, result := range r.Results {
		if result.Status == status {
			n++
		}
	}
	return n
}

// Add accounts for one finished process and the results that it gave. If the
// process failed and no result says so, it adds a failure of blame.
func (r *Report) Add(key string, ended process.Result, results []Result, blame Test) {
	if r.Usage == nil {
		r.Usage = map[string]process.Usage{}
	}
	r.Usage[key] = ended.Usage
	r.Results = append(r.Results, results...)
	if ended.Exceeded != "" {
		r.Exceeded, r.Stuck = ended.Exceeded, blame
	} else if !ended.OK() && !slices.ContainsFunc(results, func(result Result) bool { return result.Status == Failed }) {
		r.Results = append(r.Results, Result{Test: blame, Status: Failed, Output: ended.Output})
	}
}
