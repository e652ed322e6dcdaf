package prove

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A switched is a campaign on one build that holds its mutants.
type switched struct {
	*campaign
	board adapter.Switchboard
	scene *scene
	reach adapter.Reach
	// blind are tests that pass on the real code and fail on the switched one, as
	// by counting allocations or reading the source. Survivors must still meet them.
	blind []adapter.Test
}

// fastPath decides the mutants that can be switched, and returns the rest.
func (c *campaign) fastPath(ctx context.Context, switcher adapter.Switcher, mutants []*model.Mutant) (rest []*model.Mutant, err error) {
	c.Step("Building the mutants")
	first := c.crew.workers[0]
	if err := first.stage(ctx, c.Session, pristine); err != nil {
		return nil, err
	}
	defer c.spoilCopies()
	sources := map[string][]byte{}
	for _, m := range mutants {
		sources[m.File] = c.Sources[m.File].Content
	}
	board, err := switcher.Switch(ctx, first.copy, sources, mutants)
	if err != nil {
		return c.giveUp(mutants, err)
	}
	defer func() { err = errors.Join(err, board.Close()) }()

	var held []*model.Mutant
	for _, m := range mutants {
		if isHeld, invalid := board.Holds(m.ID); isHeld {
			held = append(held, m)
		} else if invalid != "" {
			c.record(m, model.Proof{Outcome: model.Invalid, Detail: invalid})
		} else {
			rest = append(rest, m)
		}
	}
	if len(held) == 0 {
		return rest, nil
	}
	s := &switched{campaign: c, board: board, scene: &scene{name: "switched", files: board.Files()}}
	if err := s.trace(ctx, len(held) > 1); err != nil {
		return c.giveUp(slices.Concat(held, rest), err)
	}
	for file := range board.Files() {
		c.editable[file] = len(s.blind) == 0
	}
	handed, err := s.try(ctx, held)
	return slices.DeleteFunc(slices.Clone(mutants), func(m *model.Mutant) bool { return !handed[m] && !slices.Contains(rest, m) }), err
}

// giveUp sends mutants down the plain path if the switched code is at fault.
func (c *campaign) giveUp(mutants []*model.Mutant, err error) ([]*model.Mutant, error) {
	refused, ok := errors.AsType[*adapter.BuildError](err)
	if !ok {
		return nil, err
	}
	c.note("The suite does not tolerate the fast path, so each mutant was built by itself: %s", excerpt(process.LastLines(refused.Output)))
	return mutants, nil
}

// trace learns which tests reach which mutants. It is also the fast path's control.
func (s *switched) trace(ctx context.Context, inCompany bool) error {
	s.Step("Finding the tests that reach each mutant")
	s.reach = adapter.Reach{Tests: map[string][]adapter.Test{}, Beyond: map[string]bool{}}
	var merging sync.Mutex
	ready := func(w *worker) error { return w.stage(ctx, s.Session, s.scene) }
	run := func(w *worker, request adapter.Request) (adapter.Report, error) {
		if err := ready(w); err != nil {
			return adapter.Report{}, err
		}
		return w.guard(s.Session, func() (adapter.Report, error) {
			report, reach, err := s.board.Trace(ctx, w.copy, request)
			merging.Lock()
			defer merging.Unlock()
			maps.Copy(s.reach.Beyond, reach.Beyond)
			for id, tests := range reach.Tests {
				all := slices.Concat(s.reach.Tests[id], tests)
				slices.SortFunc(all, compareTests)
				s.reach.Tests[id] = slices.Clone(slices.Compact(all))
			}
			return report, err
		})
	}
	const mostRounds = 5
	for round := 1; ; round++ {
		_, failed, err := s.settle(runner{ready, run}, s.blind, inCompany)
		if err != nil || len(failed) == 0 {
			return err
		}
		if round == mostRounds || slices.ContainsFunc(failed, func(r adapter.Result) bool { return r.Name == "" }) {
			return &adapter.BuildError{Output: fmt.Sprintf("%s fails with the switches in place", failed[0].Test)}
		}
		s.blind = append(s.blind, testsOf(failed)...)
	}
}

// try judges the held mutants, and returns those that it must hand to the plain path.
func (s *switched) try(ctx context.Context, held []*model.Mutant) (map[*model.Mutant]bool, error) {
	// The fewer tests reach a mistake, the likelier they miss it.
	held = slices.Clone(held)
	slices.SortStableFunc(held, func(a, b *model.Mutant) int { return len(s.reach.Tests[a.ID]) - len(s.reach.Tests[b.ID]) })
	handed := map[*model.Mutant]bool{}
	var handing sync.Mutex
	s.Step(fmt.Sprintf("Trying mutants on one build (%d)", len(held)))
	return handed, share(ctx, s.Session, held, func(ctx context.Context, w *worker, m *model.Mutant) error {
		reaching := s.reach.Tests[m.ID]
		if len(reaching) > 0 && !s.due(m) {
			return nil
		}
		proof, err := s.trial(ctx, w, m, reaching).judge()
		if err != nil {
			return err
		}
		if proof.Unprovable || proof.Outcome == model.Missed && (s.reach.Beyond[m.ID] || len(s.blind) > 0) {
			handing.Lock()
			defer handing.Unlock()
			handed[m] = true
			return nil
		}
		proof.Unreached = proof.Outcome == model.Missed && len(reaching) == 0 && len(s.asideTests()) == 0
		s.record(m, proof)
		return nil
	})
}

func (s *switched) trial(ctx context.Context, w *worker, m *model.Mutant, reaching []adapter.Test) *trial {
	playing := func(id string) play {
		return func(request adapter.Request) (adapter.Report, error) {
			if err := w.stage(ctx, s.Session, s.scene); err != nil {
				return adapter.Report{}, err
			}
			return w.guard(s.Session, func() (adapter.Report, error) { return s.board.Program(w.copy, id).Run(ctx, request) })
		}
	}
	// A mistake can spoil state that a later test reads without reaching it, so a miss must pass whole units.
	t := &trial{Session: s.Session, file: m.File, with: playing(m.ID), without: playing(""), skip: s.blind}
	t.affected = append([]adapter.Test{}, unitsOf(reaching)...)
	if slices.ContainsFunc(t.affected, func(unit adapter.Test) bool { return !slices.Contains(reaching, unit) }) {
		t.likely = reaching
	}
	return t
}
