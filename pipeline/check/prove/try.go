package prove

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// A Source is a file that has mutants.
type Source struct {
	Content  []byte
	Language *language.Language
}

// A Batch is mutants to try against one suite, most wanted first.
type Batch struct {
	Mutants []*model.Mutant
	Sources map[string]Source
	// Reference asks for the plain way: a real edit, the whole suite and a fresh process for each.
	Reference bool
	// After Deadline, if there is one, only required mutants are started.
	Deadline time.Time
	// Known holds the proofs that stand from earlier checks, and Killers the tests of those that may not, by mutant id.
	Known   map[string]model.Proof
	Killers map[string]adapter.Test
	// Reorder puts mutants in the order to try them, once their Reach is known.
	Reorder func([]*model.Mutant) []*model.Mutant
	// Record hears of each proof, one call at a time. A later proof replaces an earlier one.
	Record func(*model.Mutant, model.Proof)
	// Step hears what is being done.
	Step func(string)
}

// A campaign is a Batch in progress.
type campaign struct {
	*Session
	Batch
	recording sync.Mutex
	proofs    map[string]model.Proof
	compiled  sync.Map // for each placedTripwire that was tried, whether it broke the build
	unmet     sync.Map // for a mutant that survived the fast path, the tests that could not run there
}

// Try decides as many of the mutants as it may. The session's control must have been sound.
func (s *Session) Try(ctx context.Context, batch Batch) error {
	c := &campaign{Session: s, Batch: batch, proofs: map[string]model.Proof{}}
	for _, m := range batch.Mutants {
		if proof, known := batch.Known[m.ID]; known {
			c.record(m, proof)
		}
	}
	// A test that is set aside late takes its earlier kills with it.
	for pending := c.undecided(); len(pending) > 0; pending = c.voided() {
		var err error
		if switcher, ok := s.Runner.(adapter.Switcher); ok && !batch.Reference {
			pending, err = c.fastPath(ctx, switcher, pending)
		}
		if err == nil {
			err = c.plainPath(ctx, pending)
		}
		if err != nil {
			c.voided()
			return err
		}
	}
	return nil
}

func (c *campaign) record(m *model.Mutant, proof model.Proof) {
	c.recording.Lock()
	defer c.recording.Unlock()
	c.proofs[m.ID] = proof
	c.Record(m, proof)
}

func (c *campaign) undecided() []*model.Mutant {
	c.voided()
	return slices.DeleteFunc(slices.Clone(c.Mutants), func(m *model.Mutant) bool {
		proof, found := c.proofs[m.ID]
		return found && (proof.Outcome != model.Untried || proof.Unprovable)
	})
}

// voided takes back the kills of tests that were set aside, and returns their mutants.
func (c *campaign) voided() (mutants []*model.Mutant) {
	aside := map[string]bool{}
	for _, test := range c.asideTests() {
		aside[test.String()] = true
	}
	for _, m := range c.Mutants {
		if killer := c.proofs[m.ID].KilledBy; killer != nil && aside[*killer] {
			c.record(m, model.Proof{Outcome: model.Untried})
			mutants = append(mutants, m)
		}
	}
	return mutants
}

func (c *campaign) due(m *model.Mutant) bool {
	return m.Required || c.Deadline.IsZero() || time.Now().Before(c.Deadline)
}

// share hands the jobs out in order, each to the first free worker.
func share[T any](ctx context.Context, s *Session, jobs []T, do func(context.Context, *worker, T) error) error {
	workers, err := s.crew.hire(s.headcount(len(jobs)))
	if err != nil {
		return err
	}
	queue := make(chan T, len(jobs))
	for _, job := range jobs {
		queue <- job
	}
	close(queue)
	group, ctx := errgroup.WithContext(ctx)
	for _, w := range workers {
		group.Go(func() error {
			for job := range queue {
				s.company.RLock()
				err := do(ctx, w, job)
				s.company.RUnlock()
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// Survey returns the reason for each of these files that the suite does not build.
func (s *Session) Survey(ctx context.Context, files []string) (map[string]string, error) {
	surveyor, ok := s.Runner.(adapter.Surveyor)
	if !ok || len(files) == 0 {
		return nil, nil
	}
	w := s.crew.workers[0]
	if err := w.stage(ctx, s, pristine); err != nil {
		return nil, err
	}
	return surveyor.Survey(ctx, w.copy, files)
}

// PassesWith reports whether the whole suite passes once with other contents in some files, or nil for none.
func (s *Session) PassesWith(ctx context.Context, files map[string][]byte) (bool, error) {
	names, skip := slices.Sorted(maps.Keys(files)), s.asideTests()
	other := &scene{name: "other " + model.Digest(fmt.Sprintf("%q", files)), files: files, edit: adapter.Edit{File: names[0], Whole: true, NotCode: true}}
	other.absent = slices.DeleteFunc(names, func(name string) bool { return files[name] != nil })
	report, err := s.crew.workers[0].play(ctx, s, other, adapter.Request{Skip: skip, StopEarly: true, Limits: s.limits(2)})
	if isBuildError(err) {
		return false, nil
	}
	return err == nil && s.passesLikeControl(report, skip), err
}
