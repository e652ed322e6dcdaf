package gate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/gate/step"
	"github.com/assay-gate/assay/pipeline/probe"
)

// A Task is a step that is due: a tool's job, or one of Assay's own checks.
type Task struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"`
	Command string `json:"command"` // empty for Assay's own

	lane   string
	python model.PythonChoice
	run    func(context.Context) (*model.Step, error)
}

// A UsageError is a flag that names no step.
type UsageError struct{ error }

// Select returns the steps that the options call for, and why the others are left out.
func (s *Session) Select(ctx context.Context) (tasks []Task, skipped []model.SkippedStep, err error) {
	own, err := s.ownTasks()
	earlier, unfit := s.reusable()
	if err = cmp.Or(err, s.checkNames(), unfit); err != nil {
		return nil, []model.SkippedStep{}, err
	}
	touched, jobs := func(*step.Job) bool { return true }, s.Planned
	if s.Changed {
		base, paths, err := s.change(ctx)
		if err != nil {
			return nil, []model.SkippedStep{}, err
		}
		touched, jobs = s.touched(paths), s.Project.Targeted(jobs, base, paths)
	}
	skipped = []model.SkippedStep{}
	due := func(id, otherwise string) bool {
		names := func(name string) bool { return step.Named(id, name) }
		reason := otherwise
		switch {
		case slices.ContainsFunc(s.Skip, names):
			reason = "--skip names it"
		case slices.ContainsFunc(s.Only, names):
			reason = ""
		case len(s.Only) > 0:
			reason = cmp.Or(otherwise, "--only leaves it out")
		case slices.ContainsFunc(s.Project.Plan.Settings.Gate.Skip, names):
			reason = "tests.yaml skips it"
		}
		if reason != "" {
			skipped = append(skipped, model.SkippedStep{ID: id, Reason: reason})
		}
		return reason == ""
	}
	var fixes []Task
	for _, task := range own {
		if !s.FixOnly && due(task.ID, "") {
			tasks = append(tasks, task)
		}
	}
	for _, job := range jobs {
		reason := ""
		if job.Unconfigured {
			reason = NotConfigured
		} else if !touched(job) {
			reason = "the change does not touch it"
		}
		if !due(job.ID, reason) {
			continue
		}
		if fixer := job.Fixer(); fixer != nil && (s.Fix || s.FixOnly) {
			fixes = append(fixes, s.taskOf(fixer))
		}
		task := s.taskOf(job)
		if i := slices.IndexFunc(earlier, job.Ran); i >= 0 {
			earlier[i].Reused, earlier[i].Duration = true, 0
			task.run = func(context.Context) (*model.Step, error) { return earlier[i], nil }
		}
		if !s.FixOnly {
			tasks = append(tasks, task)
		}
	}
	return append(fixes, tasks...), skipped, nil
}

// NotConfigured is why a linter that fits the code is skipped.
const NotConfigured = "the repository does not configure it"

func (s *Session) taskOf(job *step.Job) Task {
	return Task{
		ID: job.ID, Kind: job.Kind, Command: job.Command(), lane: job.Lane, python: job.Python,
		run: func(ctx context.Context) (*model.Step, error) { return job.Run(ctx, s.Project.Checkout(s.Timeout)) },
	}
}

// checkNames allows a linter's name also where it has nothing to check, so that one CI file serves many repositories.
func (s *Session) checkNames() error {
	ids := append([]string{"tests"}, ownSteps...)
	for _, runner := range s.Catalog.Runners {
		if runner.Step != "" {
			ids = append(ids, runner.Step)
		}
	}
	for _, linter := range s.Catalog.Linters {
		ids = append(ids, linter.ID)
	}
	for _, job := range s.Planned {
		ids = append(ids, job.ID)
	}
	unknown := func(names []string) error {
		for _, name := range names {
			if !slices.ContainsFunc(ids, func(id string) bool { return step.Named(id, name) }) {
				return fmt.Errorf("there is no step %q; %s", name, yamlfile.Suggest(name, slices.Compact(slices.Sorted(slices.Values(ids)))))
			}
		}
		return nil
	}
	if err := unknown(slices.Concat(s.Only, s.Skip)); err != nil {
		return &UsageError{err}
	}
	settings := s.Project.Plan.Settings.Gate
	if err := unknown(slices.Concat(settings.Skip, slices.Sorted(maps.Keys(settings.Args)))); err != nil {
		return fmt.Errorf("in tests.yaml, %w", err)
	}
	return nil
}

// change returns the base of the change against the target, and its paths, uncommitted work included.
func (s *Session) change(ctx context.Context) (base string, paths []string, err error) {
	target, err := s.FindTarget(ctx)
	if err != nil {
		return "", nil, err
	}
	if base, err = change.MergeBase(ctx, s.Repo, target, s.Provenance.Head); err != nil {
		return "", nil, err
	}
	files, err := change.Between(ctx, s.Repo, base, s.Provenance.Head)
	paths = slices.Clone(s.Uncommitted)
	for _, file := range files {
		paths = append(paths, file.Path(), cmp.Or(file.Old.Path, file.Path()))
	}
	return base, slices.Compact(slices.Sorted(slices.Values(paths))), err
}

// touched tells the jobs that a change to these paths selects.
func (s *Session) touched(paths []string) func(*step.Job) bool {
	suites := probe.Select(s.Project.Plan.Suites, paths)
	return func(job *step.Job) bool {
		selects := func(suite model.Suite) bool {
			if job.Kind == catalog.Test {
				return suite.Declared == job.Suite.Declared && (suite.Dir == job.Dir || job.IsTargeted())
			}
			return suite.Scope == job.Dir
		}
		below := func(path string) bool { return job.Kind != catalog.Test && model.Below(path, job.Dir) }
		return len(paths) == 0 || slices.ContainsFunc(suites, selects) || slices.ContainsFunc(paths, below)
	}
}
