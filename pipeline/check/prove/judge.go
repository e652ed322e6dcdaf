package prove

import (
	"errors"
	"fmt"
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
	file    string
	with    play
	without play // as like with as can be, less the mistake
	// untouched plays the commit itself. It is nil if without does.
	untouched play
	skip      []adapter.Test
	likely    []adapter.Test // tried first, to find a kill sooner
	affected  []adapter.Test // all that a miss must pass; nil for the whole suite
	mustRun   bool           // affected is known to hold a test
}

// errRetrial says that a test was set aside, so the mutant must be judged anew.
var errRetrial = errors.New("a test was set aside")

// judge decides one mutant. The caller holds company shared.
func (t *trial) judge() (model.Proof, error) {
	const mostRetrials = 10
	for range mostRetrials {
		proof, err := t.hear()
		if refused, ok := errors.AsType[*adapter.BuildError](err); ok {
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
	results  []adapter.Result
	passed   int
}

func (t *trial) run(p play, only []adapter.Test, patience time.Duration) (hearing, error) {
	skip := slices.Concat(t.asideTests(), t.skip)
	report, err := p(adapter.Request{Only: only, Skip: skip, StopEarly: true, Limits: t.limits(patience)})
	heard := hearing{exceeded: report.Exceeded, results: report.Results, passed: report.Count(adapter.Passed)}
	if failures := report.Failures(skip); len(failures) > 0 {
		heard.failure, heard.exceeded = &failures[0], ""
	}
	return heard, err
}

func (t *trial) hear() (model.Proof, error) {
	if len(t.likely) > 0 {
		// A selection can fail for the tests that it leaves out, so here a failure that does not repeat means nothing.
		if proof, _, err := t.stage(t.likely); err != nil || proof.Outcome != "" {
			return proof, err
		}
	}
	if t.affected == nil || len(t.affected) > 0 {
		proof, heard, err := t.stage(t.affected)
		switch {
		case err != nil || proof.Outcome != "":
			return proof, err
		case heard.failure != nil:
			return t.investigate(*heard.failure)
		case heard.passed == 0 && t.mustRun && len(t.asideTests()) == 0:
			return unprovable("no test ran with it"), nil
		}
	}
	return t.faceUnstableTests()
}

// stage runs some tests with the mutant, and returns a proof if that settles it.
func (t *trial) stage(only []adapter.Test) (model.Proof, hearing, error) {
	heard, err := t.run(t.with, only, 1)
	if err == nil && heard.exceeded == process.WallTime {
		t.alone(func() { heard, err = t.run(t.with, only, 2) })
	}
	switch {
	case err != nil:
		return model.Proof{}, heard, err
	case heard.exceeded != "":
		return model.Proof{Outcome: model.Timeout, Detail: "the tests passed their limit of " + string(heard.exceeded)}, heard, nil
	case heard.failure == nil:
		return model.Proof{}, heard, nil
	}
	killer := []adapter.Test{heard.failure.Test}
	again, err := t.run(t.with, killer, 1)
	if err != nil || again.failure == nil {
		return model.Proof{}, heard, err
	}
	if sound, err := t.standsAlone(heard.failure.Test); err != nil || !sound {
		return model.Proof{}, heard, err
	}
	return t.caught(*heard.failure), heard, nil
}

func (t *trial) alone(do func()) {
	t.company.RUnlock()
	t.company.Lock()
	do()
	t.company.Unlock()
	t.company.RLock()
}

// An aloneKey names one control: a test by itself, with a harmless edit to a file or with none.
type aloneKey struct {
	test adapter.Test
	file string
}

// standsAlone reports whether a test passes by itself without the mistake.
func (t *trial) standsAlone(test adapter.Test) (bool, error) {
	key := aloneKey{test: test}
	if t.untouched != nil && !t.editable[t.file] {
		key.file = t.file
	}
	t.learning.Lock()
	passes, known := t.passesAlone[key]
	t.learning.Unlock()
	if known {
		return passes, nil
	}
	heard, err := t.run(t.without, []adapter.Test{test}, 2)
	if err != nil {
		return false, t.controlError(err)
	}
	passes = heard.failure == nil && heard.exceeded == ""
	t.learning.Lock()
	defer t.learning.Unlock()
	t.passesAlone[key] = passes
	// A runner that can select no less than a class or a file has just run this same control for the others in it.
	for _, other := range heard.results {
		if passes && test.Name != "" && other.Status == adapter.Passed {
			t.passesAlone[aloneKey{other.Test, key.file}] = true
		}
	}
	return passes, nil
}

// controlError keeps a control's failed build from being taken for the mutant's.
func (t *trial) controlError(err error) error {
	if refused, ok := errors.AsType[*adapter.BuildError](err); ok {
		return &model.Problem{
			Cause:  fmt.Sprintf("the build fails once a comment is added to %s: %s", t.file, process.LastLines(refused.Output)),
			Remedy: "Give .assay/tests.yaml a command without the step that checks the source's text.",
		}
	}
	return err
}

func (t *trial) caught(failure adapter.Result) model.Proof {
	t.learning.Lock()
	defer t.learning.Unlock()
	const remembered = 8
	others := slices.DeleteFunc(slices.Clone(t.killers[t.file]), func(test adapter.Test) bool { return test == failure.Test })
	t.killers[t.file] = append([]adapter.Test{failure.Test}, others[:min(len(others), remembered-1)]...)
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
				return !test.Among(failed) && !slices.ContainsFunc(failed, test.Includes)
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
