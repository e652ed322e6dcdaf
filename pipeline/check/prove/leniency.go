package prove

import (
	"context"
	"errors"
	"slices"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// ruleOutTheCopy finds out by experiment whether a failure is the code's or the
// private copy's, which lacks ignored files and may not write everywhere.
func (s *Session) ruleOutTheCopy(ctx context.Context, original Control) (Control, error) {
	ignored := s.Ignored()
	mayUnconfine := s.canConfine.Load() && !s.description.Opaque
	if len(ignored) == 0 && !mayUnconfine {
		return original, nil
	}
	var recovered []adapter.Result
	var last adapter.Report
	helps := func(l leniency) (bool, error) {
		s.carried, s.unconfined = l.carried, l.unconfined
		s.spoilCopies()
		request := adapter.Request{Only: s.processesOf(original.Failing), Skip: s.asideTests(), Limits: unbounded}
		report, err := s.crew.workers[0].play(ctx, s, pristine, request)
		if _, refused := errors.AsType[*adapter.BuildError](err); refused {
			return false, nil
		}
		if last = (adapter.Report{}); request.Only == nil {
			last = report
		}
		recovered = slices.DeleteFunc(slices.Clone(original.Failing), func(r adapter.Result) bool { return !passedIn(report)(r) })
		loads := original.failsToLoad() && !slices.ContainsFunc(report.Failures(nil), isNameless) && report.Exceeded == ""
		return original.Broken != "" || len(recovered) > 0 || loads, err
	}
	// Code that does not build or load seldom fails by chance, and most often lacks a generated file.
	helped, err := false, error(nil)
	if len(ignored) > 0 && (original.Broken != "" || original.failsToLoad()) {
		helped, err = helps(leniency{carried: ignored})
	}
	if !helped && err == nil {
		if helped, err = helps(leniency{ignored, mayUnconfine}); err != nil || !helped {
			s.carried, s.unconfined = nil, false
			s.spoilCopies()
			return original, err
		}
		// Keep only the leniency that is needed.
		for _, l := range []leniency{{nil, false}, {ignored, false}, {nil, mayUnconfine}, {ignored, mayUnconfine}} {
			if helped, err = helps(l); err != nil || helped {
				break
			}
		}
	}
	if err != nil {
		return original, err
	}
	if len(s.carried) > 0 {
		s.note("The tests need files that git ignores, so Assay copied %s from %s.", listed(s.carried), s.Installed)
	}
	if s.unconfined {
		s.note("The tests write outside their folder and the temp folder, so their writes were not confined.")
	}
	if len(s.carried) == 0 && !s.unconfined {
		s.setAside(unstable, testsOf(recovered)...)
	}
	if last.Count(adapter.Passed) > 0 && len(last.Failures(s.asideTests())) == 0 && last.Exceeded == "" {
		s.learnUsage(last)
		return Control{Report: last}, nil
	}
	return s.attempt(ctx, false)
}

// A leniency is what a copy is allowed beyond its commit.
type leniency struct {
	carried    []string
	unconfined bool
}
