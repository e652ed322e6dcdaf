package prove

import (
	"context"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// gauge counts the tests in which each mutant would change a condition's value, if the
// budget may not last. It takes a build and a run of its own, in a copy that no mutant's run has
// used. That run evaluates both versions, so it proves nothing: it only informs the predictor.
func (s *switched) gauge(ctx context.Context, held []*model.Mutant) {
	var gauged []*model.Mutant
	for _, m := range held {
		if m.Gauge.Template != "" && m.Reach != nil && len(s.reach.Tests[m.ID]) > 0 {
			beside := *m
			beside.Hosts = []model.Host{m.Gauge}
			gauged = append(gauged, &beside)
		}
	}
	if len(gauged) == 0 || !s.isShortOfTime(held) {
		return
	}
	// It must not take the time of the required mutants, as before a push.
	if end, bounded := ctx.Deadline(); bounded && time.Until(end) < 3*s.gaugeLimits("").Wall {
		return
	}
	workers, err := s.crew.hire(max(s.headcount(len(held)), 2) + 1)
	if err != nil {
		return
	}
	s.Step("Finding the tests in which each mutant changes a value")
	report, reach := s.traceApart(ctx, workers[len(workers)-1], gauged)
	passed := map[adapter.Test]bool{}
	for _, result := range report.Results {
		passed[result.Test] = result.Status == adapter.Passed
	}
	// A test that the gauges broke may have stopped short of a change.
	sound := report.Exceeded == "" && len(report.Results) > 0 && len(report.Failures(s.asideTests())) == 0
	for _, m := range held {
		changed, isGauged := reach[m.ID]
		if isGauged && (sound || !slices.ContainsFunc(s.reach.Tests[m.ID], func(test adapter.Test) bool { return !passed[test] })) {
			m.Reach.Changed = &changed
		}
	}
}

func (s *Session) gaugeLimits(string) process.Limits {
	return process.Limits{Wall: 20*time.Second + 4*s.heaviest().Wall}
}

// isShortOfTime takes a mutant to cost a tenth of a run, which is about what survivors come to.
func (s *switched) isShortOfTime(held []*model.Mutant) bool {
	optional := len(slices.DeleteFunc(slices.Clone(held), func(m *model.Mutant) bool { return m.Required }))
	needed := s.heaviest().Wall / 10 * time.Duration(optional) / time.Duration(s.headcount(optional))
	return optional > 0 && !s.Deadline.IsZero() && time.Until(s.Deadline) < needed
}

// traceApart counts the tests that reach each mutant that a board of their own holds. Any fault leaves that empty.
func (s *switched) traceApart(ctx context.Context, w *worker, mutants []*model.Mutant) (adapter.Report, map[string]int) {
	defer func() { w.session = nil }()
	board, woven, err := s.weave(ctx, s.Runner.(adapter.Switcher), w, Batch{Mutants: mutants, Sources: s.Sources})
	if err != nil {
		return adapter.Report{}, nil
	}
	defer func() { _ = board.Close() }()
	if s.serial {
		// A warm worker may hold the one port or lock that the tests need.
		for _, other := range s.crew.workers {
			other.copy.Evict()
		}
	}
	report, reach, err := s.traceOn(ctx, w, board, woven, adapter.Request{Skip: slices.Concat(s.asideTests(), testsOf(s.blind)), Limits: s.gaugeLimits})
	counts := map[string]int{}
	for _, m := range mutants {
		if isHeld, _ := board.Holds(m.ID); isHeld && err == nil && !reach.Beyond[m.ID] {
			counts[m.ID] = len(slices.Compact(slices.SortedFunc(slices.Values(reach.Tests[m.ID]), compareTests)))
		}
	}
	return report, counts
}
