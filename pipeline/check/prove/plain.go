package prove

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// plainPath makes each mistake as a real edit.
func (c *campaign) plainPath(ctx context.Context, mutants []*model.Mutant) error {
	mutants = slices.DeleteFunc(slices.Clone(mutants), func(m *model.Mutant) bool { return !c.due(m) })
	if len(mutants) == 0 {
		return nil
	}
	if !c.rehearsed && c.headcount(len(mutants)) > 1 {
		_, failed, err := c.settle(c.playPristine(ctx), nil, true)
		if err != nil {
			return err
		}
		c.setAside(unstable, testsOf(failed)...)
	}
	unloaded, elsewhere, err := c.sendCanaries(ctx, mutants)
	if err != nil {
		return err
	}
	c.Step(fmt.Sprintf("Trying mutants as real edits (%d)", len(mutants)))
	err = share(ctx, c.Session, mutants, func(ctx context.Context, w *worker, m *model.Mutant) error {
		if _, foreign := elsewhere[m.File]; foreign || !c.due(m) {
			return nil
		}
		if c.knownUncompiled(m) {
			c.record(m, uncompiled)
			return nil
		}
		t := c.plainTrial(ctx, w, m)
		if unloaded[m.File] && !c.Reference {
			t.selection = selection{affected: []adapter.Test{}}
			if err := w.build(ctx, c.Session, c.edited(m)); isBuildError(err) {
				t.affected = nil // the trial meets the same error, and words it
			}
		}
		proof, err := t.judge()
		if err == nil && proof.Outcome == model.Missed {
			proof, err = c.confirmCompiled(ctx, w, m, proof)
		}
		if err == nil {
			proof.Unreached = proof.Outcome == model.Missed && unloaded[m.File]
			c.record(m, proof)
		}
		return err
	})
	for _, file := range slices.Sorted(maps.Keys(elsewhere)) {
		err = errors.Join(err, elsewhere[file])
	}
	return err
}

func isBuildError(err error) bool {
	_, refused := errors.AsType[*adapter.BuildError](err)
	return refused
}

func (c *campaign) sceneOf(name, file string, content []byte) *scene {
	return &scene{name: name + " " + file, files: map[string][]byte{file: content}, edit: adapter.Edit{File: file, Whole: c.Reference}}
}

func (c *campaign) edited(m *model.Mutant) *scene {
	return c.sceneOf(m.ID, m.File, m.Apply(c.Sources[m.File].Content))
}

func (c *campaign) plainTrial(ctx context.Context, w *worker, m *model.Mutant) *trial {
	playing := func(s *scene) play {
		return func(request adapter.Request) (adapter.Report, error) { return w.play(ctx, c.Session, s, request) }
	}
	source := c.Sources[m.File]
	remarked := c.sceneOf("remark", m.File, slices.Concat(source.Content, []byte("\n"+source.Language.Remark+"\n")))
	_, surveyed := c.Runner.(adapter.Surveyor)
	t := &trial{
		Session: c.Session, file: m.File, with: playing(c.edited(m)), without: playing(remarked), untouched: playing(pristine),
		// A runner that knows its files leaves out the tests that cannot be affected, which may be all.
		mustRun: !surveyed,
	}
	if unmet, survived := c.unmet.Load(m); survived {
		t.affected, t.mustRun = unmet.([]adapter.Test), false
	} else if killers := c.killersIn(m.File, nil, 8); len(killers) > 0 && !c.Reference && c.worthAFirstRun() {
		t.likely = [][]adapter.Test{killers}
	}
	if killer, found := c.Killers[m.ID]; found {
		t.likely = [][]adapter.Test{{killer}}
	}
	return t
}

// worthAFirstRun reports whether the suite is slow enough to repay an extra start for its likely killers.
func (s *Session) worthAFirstRun() bool { return s.heaviest().Wall > time.Second }
