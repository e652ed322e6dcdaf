package prove

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// trace learns which tests reach which mutants. It is also the fast path's control.
func (s *switched) trace(ctx context.Context, inCompany bool) error {
	s.Step("Finding the tests that reach each mutant")
	var merging sync.Mutex
	ready := func(w *worker) error { return s.readyFor(ctx, w, s.board, s.scene) }
	run := func(w *worker, request adapter.Request) (adapter.Report, error) {
		request.Limits = s.traceLimits
		report, reach, err := s.traceOn(ctx, w, s.board, s.scene, request)
		if err == nil && report.Exceeded == process.WallTime {
			err = &adapter.WorkerError{Output: fmt.Sprintf("finding the tests that reach each mutant takes over %s", s.traceLimits("").Wall.Round(time.Second))}
		}
		merging.Lock()
		defer merging.Unlock()
		s.merge(reach)
		return report, err
	}
	const mostRounds = 5
	for round := 1; ; round++ {
		report, failed, err := s.settle(runner{ready, run}, testsOf(s.blind), inCompany)
		if err != nil {
			return err
		}
		if len(failed) == 0 {
			s.accountForRace(report)
			s.adopt(report)
			return nil
		}
		if round == mostRounds || slices.ContainsFunc(failed, isNameless) {
			return &adapter.BuildError{Output: fmt.Sprintf("%s\n%s fails with the switches in place", failed[0].Output, failed[0].Test)}
		}
		s.blind = append(s.blind, failed...)
	}
}

func (s *Session) readyFor(ctx context.Context, w *worker, board adapter.Switchboard, woven *scene) error {
	err := w.stage(ctx, s, woven)
	if preparer, ok := board.(adapter.Preparer); ok && err == nil {
		return preparer.Prepare(ctx, w.copy)
	}
	return err
}

func (s *Session) traceOn(ctx context.Context, w *worker, board adapter.Switchboard, woven *scene, request adapter.Request) (report adapter.Report, reach adapter.Reach, err error) {
	if err := s.readyFor(ctx, w, board, woven); err != nil {
		return report, reach, err
	}
	report, err = w.guard(s, func() (adapter.Report, error) {
		if report, reach, err = board.Trace(ctx, w.copy, request); report.Exceeded != "" || len(report.Failures(nil)) > 0 {
			w.copy.Evict() // so that a retry does not meet this run's leavings
		}
		return report, err
	})
	return report, reach, err
}

func (s *switched) merge(reach adapter.Reach) {
	maps.Copy(s.reach.Beyond, reach.Beyond)
	maps.Copy(s.reach.Gentler, reach.Gentler)
	for id, tests := range reach.Tests {
		all := slices.Concat(s.reach.Tests[id], tests)
		slices.SortFunc(all, compareTests)
		s.reach.Tests[id] = slices.Clone(slices.Compact(all))
	}
}

// summary says how the trace met a mutant.
func (s *switched) summary(m *model.Mutant) *model.Reach {
	letters := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	function := letters(m.ShortName())
	reach := &model.Reach{Tests: len(s.reach.Tests[m.ID]), Of: len(s.traced)}
	var names []string
	for _, test := range s.reach.Tests[m.ID] {
		reach.Loading = reach.Loading || test.Name == ""
		reach.Named = reach.Named || function != "" && strings.Contains(letters(test.Name), function)
		names = append(names, test.Unit, test.Name)
	}
	reach.Group = model.Digest(names...)
	return reach
}

// adopt keeps a passing trace's results. Where a unit passed fewer tests than
// in the control, those that were skipped or went missing are blind too.
func (s *switched) adopt(report adapter.Report) {
	s.traced, s.index = report.Results, make(map[adapter.Test]int, len(report.Results))
	excused := slices.Concat(s.asideTests(), testsOf(s.blind))
	counts := func(r adapter.Result) bool { return r.Status == adapter.Passed && !r.Among(excused) }
	// Tests are counted, since a name may hold a time or an address.
	shortfall, traced := map[string]int{}, map[string]bool{}
	for i, result := range s.traced {
		if s.index[result.Test], traced[result.Unit] = i, true; counts(result) {
			shortfall[result.Unit]--
		}
	}
	for _, result := range s.control.Results {
		// A board that keeps units apart may leave out those that no mutant can affect.
		if counts(result) && (traced[result.Unit] || s.board.Nature().UnitsShareState) {
			shortfall[result.Unit]++
		}
	}
	for _, result := range s.control.Results {
		if i, ran := s.index[result.Test]; shortfall[result.Unit] > 0 && counts(result) && (!ran || !counts(s.traced[i])) {
			s.blind = append(s.blind, result)
		}
	}
}
