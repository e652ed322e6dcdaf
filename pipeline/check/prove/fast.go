package prove

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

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
	// traced holds each test's result in the trace, in the runner's order.
	traced []adapter.Result
	index  map[adapter.Test]int // into traced
	// blind are tests that pass on the real code and fail on the switched one, as
	// by counting allocations or reading the source. Survivors must still meet them.
	blind []adapter.Result
	// foreign holds a problem for each file that the tests load from outside the copy.
	foreign map[string]error

	tried, worn, breakdowns atomic.Int64
}

// fastPath decides the mutants that can be switched, and returns the rest.
func (c *campaign) fastPath(ctx context.Context, switcher adapter.Switcher, mutants []*model.Mutant) (rest []*model.Mutant, err error) {
	defer c.spoilCopies()
	s, ahead := &switched{campaign: c}, c.ahead
	if c.ahead = nil; ahead != nil {
		s.board, s.scene = ahead.board, ahead.scene
	} else {
		c.Step("Building the mutants")
		if s.board, s.scene, err = c.weave(ctx, switcher, c.crew.workers[0], Batch{Mutants: mutants, Sources: c.Sources}); err != nil {
			return c.giveUp(mutants, err)
		}
	}
	board := s.board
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
	s.reach = adapter.Reach{Tests: map[string][]adapter.Test{}, Beyond: map[string]bool{}, Gentler: map[string]bool{}}
	if ahead != nil {
		s.merge(ahead.reach)
		s.adopt(ahead.report)
	} else if err := s.trace(ctx, len(held) > 1); err != nil {
		return c.giveUp(slices.Concat(held, rest), err)
	}
	for file := range board.Files() {
		c.editable[file] = len(s.blind) == 0
	}
	handed, err := s.try(ctx, held)
	for _, m := range rest {
		handed[m] = true
	}
	// The plain path names the problem with a foreign file, once the others have their outcomes.
	return slices.DeleteFunc(slices.Clone(mutants), func(m *model.Mutant) bool { return !handed[m] && s.foreign[m.File] == nil }), err
}

// weave readies a batch's mutants in one worker's copy.
func (s *Session) weave(ctx context.Context, switcher adapter.Switcher, w *worker, batch Batch) (adapter.Switchboard, *scene, error) {
	if err := w.stage(ctx, s, pristine); err != nil {
		return nil, nil, err
	}
	sources := map[string][]byte{}
	for _, m := range batch.Mutants {
		sources[m.File] = batch.Sources[m.File].Content
	}
	board, err := switcher.Switch(ctx, w.copy, sources, batch.Mutants)
	if err != nil {
		return nil, nil, err
	}
	return board, &scene{name: "switched", files: board.Files()}, nil
}

// giveUp sends mutants down the plain path if the switched code or its worker is at fault.
func (c *campaign) giveUp(mutants []*model.Mutant, err error) ([]*model.Mutant, error) {
	var why string
	if refused, ok := errors.AsType[*adapter.BuildError](err); ok {
		why = refused.Output
	} else if failed, ok := errors.AsType[*adapter.WorkerError](err); ok {
		why = failed.Output
	} else {
		return nil, err
	}
	c.note("The suite does not tolerate the fast path, so mutants were built one by one: %s", excerpt(process.LastLines(why)))
	return mutants, nil
}

// try judges the held mutants, and returns those that it must hand to the plain path.
func (s *switched) try(ctx context.Context, held []*model.Mutant) (map[*model.Mutant]bool, error) {
	loaded := map[string]bool{}
	for _, m := range held {
		loaded[m.File] = loaded[m.File] || len(s.reach.Tests[m.ID]) > 0
		// Of several suites, the one that reaches it most has the best chance of a catch.
		if !s.reach.Beyond[m.ID] && (m.Reach == nil || m.Reach.Tests < len(s.reach.Tests[m.ID])) {
			m.Reach = s.summary(m)
		}
	}
	s.gauge(ctx, held)
	held = s.Reorder(held)
	handed, doubted := map[*model.Mutant]bool{}, map[*model.Mutant]model.Proof{}
	var sorting sync.Mutex
	s.Step(fmt.Sprintf("Trying mutants on one build (%d)", len(held)))
	err := share(ctx, s.Session, held, func(ctx context.Context, w *worker, m *model.Mutant) error {
		reached := len(s.reach.Tests[m.ID]) > 0
		if reached && !s.due(m) {
			return nil
		}
		proof, err := s.judge(ctx, w, m)
		if err != nil {
			return err
		}
		missed := proof.Outcome == model.Missed
		proof.Unreached = missed && !reached && len(s.asideTests()) == 0
		sorting.Lock()
		defer sorting.Unlock()
		switch {
		case proof.Unprovable, missed && s.reach.Gentler[m.ID]:
			handed[m] = true
		case missed && len(s.blind) > 0:
			handed[m] = true
			s.unmet.Store(m, testsOf(s.blind))
		case missed && (!loaded[m.File] || !s.knownCompiled(m)):
			doubted[m] = proof
		default:
			if proof.Outcome == model.Caught {
				s.compiled.Store(placedTripwire{m.File, m.Tripwire}, true)
			}
			s.record(m, proof)
		}
		return nil
	})
	if err == nil {
		err = s.confirmLoaded(ctx, doubted)
	}
	return handed, err
}

// confirmLoaded records the misses in code that no test was seen to run, unless
// the tests load its file from elsewhere or the build leaves it out.
func (s *switched) confirmLoaded(ctx context.Context, misses map[*model.Mutant]model.Proof) error {
	_, elsewhere, err := s.sendCanaries(ctx, slices.DeleteFunc(slices.Clone(s.Mutants), func(m *model.Mutant) bool { return misses[m].Outcome == "" }))
	if err != nil {
		return err
	}
	s.spoilCopies() // a tripwire goes into the commit's own files
	if err := s.layTripwires(ctx, s.crew.workers[0], slices.Collect(maps.Keys(misses))); err != nil {
		return err
	}
	for m, proof := range misses {
		if elsewhere[m.File] != nil {
			continue
		}
		// One worker tries them all, since another might have to build from nothing.
		if proof, err = s.confirmCompiled(ctx, s.crew.workers[0], m, proof); err != nil {
			return err
		}
		s.record(m, proof)
	}
	s.foreign = elsewhere
	return nil
}

// judge decides one mutant. If a worker's wear may be to blame for a failure, it starts again with a new one for each run.
func (s *switched) judge(ctx context.Context, w *worker, m *model.Mutant) (proof model.Proof, err error) {
	const mostBreakdowns, fewestWorn = 3, 4
	if s.reach.Beyond[m.ID] || s.breakdowns.Load() >= mostBreakdowns {
		return unprovable(""), nil
	}
	// Where wear is the rule, looking for it first only doubles the work.
	err = errWorn
	if s.worn.Load() < fewestWorn+s.tried.Add(1)/2 {
		proof, err = s.trial(ctx, w, m, false).judge()
	}
	if errors.Is(err, errWorn) {
		s.worn.Add(1)
		proof, err = s.trial(ctx, w, m, true).judge()
		if !s.board.Nature().Forks {
			w.copy.Evict()
		}
	}
	if _, broke := errors.AsType[*adapter.WorkerError](err); broke {
		s.breakdowns.Add(1)
		_, err = s.giveUp(nil, err)
		return unprovable(""), err
	}
	return proof, err
}

func (s *switched) trial(ctx context.Context, w *worker, m *model.Mutant, fresh bool) *trial {
	// Such a mutant gets a process that loads only the selected tests, so its control must too.
	nature := s.board.Nature()
	reloads := nature.Forks && slices.Contains(s.reach.Tests[m.ID], adapter.Test{})
	playing := func(id string) play {
		return func(request adapter.Request) (adapter.Report, error) {
			if err := w.stage(ctx, s.Session, s.scene); err != nil {
				return adapter.Report{}, err
			}
			request.Fresh, request.Reload = request.Fresh || fresh, reloads
			return w.guard(s.Session, func() (adapter.Report, error) { return s.board.Program(w.copy, id).Run(ctx, request) })
		}
	}
	return &trial{
		Session: s.Session, file: m.File, with: playing(m.ID), without: playing(""), skip: testsOf(s.blind),
		selection: s.selectFor(m), pace: s.pace, worn: nature.Wears && !fresh && !reloads, forks: nature.Forks && !reloads, reloads: reloads,
		leashes: nature.Leashes,
	}
}
