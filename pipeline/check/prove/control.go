package prove

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// A Control is how the unmutated tests fared.
type Control struct {
	adapter.Report
	Failing []adapter.Result // those that failed again when retried alone
	Broken  string           // the build's output, if it failed
	Lacks   string           // the submodules that the copy could not be given
}

// Sound reports whether the tests built and passed.
func (c Control) Sound() bool { return c.Broken == "" && len(c.Failing) == 0 }

// Fails reports whether a test is among the failing ones.
func (c Control) Fails(test adapter.Test) bool { return slices.Contains(testsOf(c.Failing), test) }

var pristine = &scene{}

// Control runs the unmutated tests. next holds the mutants that are likely to be tried after it.
func (s *Session) Control(ctx context.Context, next Batch) (control Control, err error) {
	var sound bool
	if control.Report, sound = s.raceControl(ctx, next); !sound {
		// A fast path rehearses with its own build.
		_, switches := s.Runner.(adapter.Switcher)
		control, err = s.attempt(ctx, len(next.Mutants) > 1 && !switches)
	}
	if err == nil && !control.Sound() && len(s.asideTests(failing)) == 0 {
		seen := control
		if control, err = s.ruleOutTheCopy(ctx, seen); errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return seen, nil // a failure stands unless it is explained
		}
	}
	if err != nil {
		return control, err
	}
	if missing := s.crew.workers[0].copy.MissingSubmodules; len(missing) > 0 {
		control.Lacks = listed(missing)
		s.note("The submodule %s is not checked out, so the tests ran without it.", control.Lacks)
	}
	s.control = control.Report
	return control, nil
}

func (s *Session) playPristine(ctx context.Context) runner {
	return runner{
		ready: func(w *worker) error { return w.build(ctx, s, pristine) },
		run: func(w *worker, request adapter.Request) (adapter.Report, error) {
			return w.play(ctx, s, pristine, request)
		},
	}
}

func (s *Session) attempt(ctx context.Context, inCompany bool) (Control, error) {
	report, failed, err := s.settle(s.playPristine(ctx), nil, inCompany)
	if refused, ok := errors.AsType[*adapter.BuildError](err); ok {
		return Control{Broken: cmp.Or(refused.Output, "the build failed")}, nil
	}
	return Control{Report: report, Failing: failed}, err
}

func isNameless(r adapter.Result) bool { return r.Name == "" }

func (c Control) failsToLoad() bool { return slices.ContainsFunc(c.Failing, isNameless) }

func (s *Session) spoilCopies() {
	for _, w := range s.crew.workers {
		w.session = nil
	}
}

// Baseline is Control for a commit that is only compared with. It gets past a
// crash, so that every test but the spared ones has a result.
func (s *Session) Baseline(ctx context.Context, spared []adapter.Test) (Control, error) {
	const mostRounds = 5
	s.setAside(unneeded, spared...)
	var all []adapter.Result
	for round := 1; ; round++ {
		control, err := s.Control(ctx, Batch{})
		all = append(all, control.Failing...)
		if err != nil || len(control.Failing) == 0 || control.failsToLoad() || round == mostRounds {
			control.Failing = all
			return control, err
		}
		s.SetAsideFailing(control.Failing)
	}
}
