// Package gate runs a repository's own checks on its working tree, and gives one verdict and one next action.
package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/gate/step"
	"github.com/assay-gate/assay/policy"
)

// The profiles.
const (
	Fast    = "fast"
	Release = "release"
)

// DefaultTimeout bounds each step unless a flag or a setting says otherwise.
const DefaultTimeout = 30 * time.Minute

// Options say what to run.
type Options struct {
	Dir     string
	Home    home.Dirs
	Profile string
	Target  string
	Policy  string // a folder of policy beside the target's

	Only, Skip []string
	Changed    bool
	Fix        bool
	FixOnly    bool
	Strict     bool // a health check of medium severity fails too
	// Reuse names the JSON of an earlier gate. Its passed steps stand, if it saw the same clean commit.
	Reuse string

	Python  string
	Args    map[string][]string // by step
	Timeout time.Duration
	Jobs    int

	// Progress, if set, is told when a step starts, with a nil result, and when it ends. Calls do not overlap.
	Progress func(id string, result *model.Step)
}

// Run runs the gate. What keeps it from starting is a problem in the result; an
// error is a *UsageError, a policy that cannot be used, or a fault of the machine.
func Run(ctx context.Context, options Options) (*model.Gate, error) {
	go policy.Prepare()
	result := model.NewGate(options.Profile)
	session, err := Open(ctx, options)
	if session == nil {
		return nil, err
	}
	defer session.Close()
	result.Root, result.Provenance = session.Repo.Root, session.Provenance

	var trusted trust
	var reading sync.WaitGroup
	if err == nil {
		reading.Go(func() { trusted = session.trust(ctx) })
		err = session.run(ctx, result)
		reading.Wait()
	} else {
		trusted = session.trust(ctx)
	}
	if _, usage := errors.AsType[*UsageError](err); usage || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	for _, failed := range []error{err, trusted.err} {
		if failed != nil {
			result.Problems = append(result.Problems, AsProblem(failed))
		}
	}
	result.Target, result.ChangedSettings = trusted.target.Name, append(result.ChangedSettings, trusted.changed...)
	session.conclude(result)
	if err := trusted.policy.JudgeGate(ctx, result); err != nil {
		return nil, err
	}
	_ = home.WriteJSON(latestFile(options.Home, result.Root), result) // a read-only home must not cost the verdict
	return result, nil
}

// AsProblem gives any error a remedy.
func AsProblem(err error) model.Problem {
	if problem, ok := errors.AsType[*model.Problem](err); ok {
		return *problem
	}
	return model.Problem{Cause: err.Error(), Remedy: "Mend that, then run Assay again."}
}

func (s *Session) run(ctx context.Context, result *model.Gate) (err error) {
	var tasks []Task
	if tasks, result.SkippedSteps, err = s.Select(ctx); err != nil {
		return err
	}
	for _, task := range tasks {
		result.Environment = cmp.Or(result.Environment, task.python)
	}
	steps, err := s.perform(ctx, tasks)
	result.Steps = append(result.Steps, steps...)
	if s.Fix || s.FixOnly {
		result.Provenance.Clean = false
	}
	return err
}

// conclude picks the failure of the most urgent class, or else the setup that the steps lack.
func (s *Session) conclude(result *model.Gate) {
	known := s.Catalog
	var setup []string
	var next, unprepared model.NextAction
	var forTests bool
	again := "assay gate " + result.Profile
	for _, ran := range result.Steps {
		if !ran.OK {
			result.FailedSteps = append(result.FailedSteps, ran.ID)
		}
		for _, failure := range ran.Failures {
			ran.NextCommand = cmp.Or(ran.NextCommand, failure.Command)
			if next.Step == "" || known.Rank(failure.Class) < known.Rank(next.Classification) {
				next = Action(known, ran.ID, failure)
			}
		}
		if ran.Status != model.StepNotRun {
			continue
		}
		if ran.Setup = slices.Compact(ran.Setup); len(ran.Setup) > 0 {
			ran.NextCommand = strings.Join(append(slices.Clip(ran.Setup), again), " && ")
		}
		for _, command := range ran.Setup {
			if !slices.Contains(setup, command) {
				setup = append(setup, command)
			}
		}
		// The first tests that cannot run say more than a missing linter.
		if unprepared.Step == "" || ran.Kind == catalog.Test && !forTests {
			forTests = ran.Kind == catalog.Test
			unprepared = Action(known, ran.ID, model.Failure{Class: catalog.Environment, Message: ran.Problem})
		}
	}
	if len(setup) > 0 {
		unprepared.NextCommand = strings.Join(append(s.ownSetupFirst(setup), again), " && ")
	}
	result.NextAction = cmp.Or(next, unprepared)
}

// ownSetupFirst keeps a setup that syncs from removing what another command has just installed.
func (s *Session) ownSetupFirst(commands []string) []string {
	var own, others []string
	for _, command := range commands {
		if slices.ContainsFunc(s.Planned, func(job *step.Job) bool { return job.SetupCommand() == command }) {
			own = append(own, command)
		} else {
			others = append(others, command)
		}
	}
	return append(own, others...)
}

// Action is the next action for one failure.
func Action(known *catalog.Catalog, step string, failure model.Failure) model.NextAction {
	return model.NextAction{
		Step: step, Classification: failure.Class, FirstFailure: failure.Message, AffectedFile: failure.File, Line: failure.Line,
		NextCommand: failure.Command, Advice: known.Classes[known.Rank(failure.Class)].Advice,
	}
}
