package prove

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

type play func(adapter.Request) (adapter.Report, error)

// A trial is one mutant on one worker, by either path.
type trial struct {
	*Session
	selection
	file    string
	with    play
	without play // as like with as can be, less the mistake
	// untouched plays the commit itself. It is nil if without does.
	untouched play
	skip      []adapter.Test
	mustRun   bool // affected is known to hold a test
	// pace, if set, estimates how long some tests take without the mistake.
	pace func([]adapter.Test) time.Duration
	// worn says that earlier runs may have left state in the worker.
	worn bool
	// forks says that a fresh worker is cheap. Then a worn one is used only to find and confirm a kill.
	forks   bool
	reloads bool           // each run loads the code anew
	leashes bool           // the worker outlives an endless loop
	stuck   []adapter.Test // did not end in a hasty run
}

// errWorn says that a test failed without the mistake in a worn worker, so the trial needs fresh ones.
var errWorn = errors.New("the worker is worn")

// errRetrial says that a test was set aside, so the mutant must be judged anew.
var errRetrial = errors.New("a test was set aside")

// judge decides one mutant. The caller holds company shared.
func (t *trial) judge() (model.Proof, error) {
	const mostRetrials = 10
	for range mostRetrials {
		proof, err := t.hear()
		if refused, ok := errors.AsType[*adapter.BuildError](err); ok && refused.Unsure {
			return unprovable("the test command fails with it, though no test does"), nil
		} else if ok {
			return model.Proof{Outcome: model.Invalid, Detail: excerpt(refused.Output)}, nil
		}
		if !errors.Is(err, errRetrial) {
			return proof, err
		}
	}
	return unprovable("the tests are too unstable to decide it"), nil
}

func unprovable(why string) model.Proof {
	return model.Proof{Outcome: model.Untried, Unprovable: true, Detail: why}
}

// A hearing is one run's bearing on the mutant.
type hearing struct {
	failure  *adapter.Result
	exceeded process.Limit
	stuck    adapter.Test
	leashed  bool
	results  []adapter.Result
	passed   int
	took     time.Duration
}

// run is for a control, which gets twice a mutant's time.
func (t *trial) run(p play, only []adapter.Test) (hearing, error) {
	return t.ask(p, adapter.Request{Only: only, Limits: t.limits(2)})
}

func (t *trial) ask(p play, request adapter.Request) (hearing, error) {
	request.Skip, request.StopEarly = slices.Concat(t.asideTests(), t.skip), true
	report, err := p(request)
	heard := hearing{exceeded: report.Exceeded, stuck: report.Stuck, leashed: report.Leashed, results: report.Results, passed: report.Count(adapter.Passed)}
	for _, usage := range report.Usage {
		heard.took += max(usage.Wall, usage.CPU)
	}
	if failures := report.Failures(request.Skip); len(failures) > 0 {
		heard.failure, heard.exceeded = &failures[0], ""
	}
	return heard, err
}

func (t *trial) hear() (model.Proof, error) {
	// A selection can fail for the tests that it leaves out, so here a failure that does not repeat means nothing.
	for _, likely := range t.likely {
		if proof, err := t.guess(likely); err != nil || proof.Outcome != "" {
			return proof, err
		}
	}
	if proof, err := t.followStuckTests(); err != nil || proof.Outcome != "" {
		return proof, err
	}
	if len(t.enough) > 0 {
		proof, heard, err := t.stage(adapter.Request{Only: t.enough, Inspect: true, Fresh: t.forks})
		if err != nil || proof.Outcome != "" {
			return proof, err
		}
		if heard.failure == nil && heard.exceeded == "" && t.isEnough(heard.results, t.asideTests()) {
			return t.faceUnstableTests()
		}
	}
	if t.affected == nil || len(t.affected) > 0 {
		proof, heard, err := t.stage(adapter.Request{Only: t.affected, Fresh: t.forks})
		switch {
		case err != nil || proof.Outcome != "":
			return proof, err
		case heard.failure != nil:
			return t.investigate(*heard.failure)
		case heard.passed == 0 && t.mustRun && passes(t.control, t.asideTests()) > 0:
			return unprovable("no test ran with it"), nil
		}
	}
	return t.faceUnstableTests()
}

// stage runs some tests with the mutant, and returns a proof if that settles it.
func (t *trial) stage(request adapter.Request) (model.Proof, hearing, error) {
	request.Confirm = t.worn && !request.Fresh
	heard, err := t.runInTime(request)
	switch {
	case err == nil && heard.exceeded != "" && (request.Inspect || t.wasHasty(request, heard)):
		return model.Proof{}, heard, nil
	case err != nil:
		return model.Proof{}, heard, err
	case heard.exceeded != "":
		return model.Proof{Outcome: model.Timeout, Detail: "the tests passed their limit of " + string(heard.exceeded)}, heard, nil
	case heard.failure == nil:
		return model.Proof{}, heard, nil
	case heard.failure.Confirmed && t.isProvenKiller(heard.failure.Test):
		return t.caught(*heard.failure), heard, nil
	}
	return t.confirm(request, heard)
}

// confirm proves a catch if the failure repeats, and its test passes without the mistake.
func (t *trial) confirm(request adapter.Request, heard hearing) (model.Proof, hearing, error) {
	killer := []adapter.Test{heard.failure.Test}
	if killer[0] == (adapter.Test{}) && t.pace != nil {
		killer = request.Only // what keeps all tests from loading shows with a few
	}
	started := time.Now()
	again, err := t.repeat(*heard.failure, killer, 1)
	for range t.furtherRepeats(again, time.Since(started)) {
		if more, err := t.repeat(*heard.failure, killer, 1); err != nil {
			return model.Proof{}, heard, err
		} else if more.failure == nil {
			proof, err := t.investigate(*heard.failure)
			return proof, heard, err
		}
	}
	if err == nil && again.failure == nil && !slices.Equal(request.Only, t.affected) {
		// It may need the tests before it. If it does not fail after those either, it is chance.
		request.Limits, request.Haste = t.limits(1), 0
		if after, err := t.ask(t.with, request); err != nil {
			return model.Proof{}, heard, err
		} else if after.failure == nil {
			proof, err := t.investigate(*heard.failure)
			return proof, heard, err
		}
	}
	if err != nil || again.failure == nil {
		return model.Proof{}, heard, err
	}
	if sound, err := t.standsAlone(heard.failure.Test); err != nil || !sound {
		return model.Proof{}, heard, err
	}
	// A run that was cut short at the failure may not have its words.
	heard.failure.Output = cmp.Or(heard.failure.Output, again.failure.Output)
	return t.caught(*heard.failure), heard, nil
}

// repeat runs tests with the mutant once more. Where their cases come in no fixed
// order, one may fail and another never end, so an endless run confirms the failure too.
func (t *trial) repeat(failure adapter.Result, tests []adapter.Test, patience time.Duration) (hearing, error) {
	heard, err := t.ask(t.with, adapter.Request{Only: tests, Limits: t.limits(patience), Confirm: failure.Confirmed && len(tests) == 1})
	if heard.exceeded != "" && (heard.exceeded != process.WallTime || patience > 1) {
		failure.Confirmed = false
		heard.failure = &failure
	}
	return heard, err
}

// furtherRepeats says how much more often a test must fail for its first kill, where that
// costs little. A flaky test can fail twice running, and a small change gives it no other chance to show.
func (t *trial) furtherRepeats(again hearing, took time.Duration) int {
	// Two confirmed runs are four failures.
	if again.failure == nil || again.failure.Confirmed {
		return 0
	}
	if _, known := t.hasKilled.Load(again.failure.Test); known {
		return 0
	}
	const mostRepeats, timeForThem = 3, 60 * time.Millisecond
	return min(mostRepeats, int(timeForThem/(took+1)))
}

func (t *trial) caught(failure adapter.Result) model.Proof {
	t.hasKilled.Store(failure.Test, true)
	t.rememberKiller(t.file, failure.Test)
	name := failure.String()
	return model.Proof{Outcome: model.Caught, KilledBy: &name, Detail: excerpt(failure.Output)}
}

// faceUnstableTests gives a survivor its last hurdle. An unstable test cannot
// catch it, but until each has passed with it once, it is not missed either.
func (t *trial) faceUnstableTests() (model.Proof, error) {
	const tries = 4
	pending := t.asideTests(unstable)
	for try := 0; len(pending) > 0; try++ {
		if try == tries {
			return unprovable("only an unstable test, " + pending[0].String() + ", fails with it"), nil
		}
		report, err := t.with(adapter.Request{Only: pending, Limits: t.limits(2)})
		if err != nil {
			return model.Proof{}, err
		}
		if failed := testsOf(report.Failures(nil)); report.Exceeded == "" {
			pending = slices.DeleteFunc(pending, func(test adapter.Test) bool {
				ran := !t.mustRun || slices.ContainsFunc(testsOf(report.Results), test.Includes)
				return ran && !test.Among(failed) && !slices.ContainsFunc(failed, test.Includes)
			})
		}
	}
	return model.Proof{Outcome: model.Missed}, nil
}

// excerpt keeps a proof's detail short, since a check can hold thousands.
func excerpt(output string) string {
	const most = 1200
	return process.Start(output, most)
}
