// Package check proves which changed behaviour the tests do not protect.
package check

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/compiler/yamlfile"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/pipeline/check/saved"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
	"github.com/assay-gate/assay/policy"
	"github.com/assay-gate/assay/rules"
)

// Options say what to check, and how.
type Options struct {
	Dir    string // any folder of the repo
	Home   home.Dirs
	Target string
	model.Extent
	Paths []string // with All; from Dir

	Reference bool
	Isolated  bool
	Budget    time.Duration // zero lets it scale with the control run
	Jobs      int           // zero is one for each core
	Progress  Progress
}

// Progress hears what a check is doing.
type Progress interface {
	Step(text string)
	Count(done, total int)
}

// A run is one check in progress.
type run struct {
	Options
	started time.Time
	result  *model.Check
	scrub   func(string) string

	repo      *source.Repo
	target    change.Target
	languages *language.Set
	plan      *model.Plan
	files     []*file
	suites    []*suite
	shelf     saved.Shelf
	key       string
	crew      *prove.Crew

	sources  map[string]prove.Source
	installs map[string]string // the isolated installs' roots, by their inputs
	carried  []string
	controls time.Duration // the time that the controls took
	cleanups []func()
}

// Run checks a change. Whatever a person can mend becomes one of the result's
// problems; it returns an error only if ctx ends or the policy cannot judge.
func Run(ctx context.Context, options Options) (*model.Check, error) {
	r := &run{Options: options, started: time.Now(), result: model.NewCheck(), scrub: process.Scrubber(os.Environ()), installs: map[string]string{}}
	r.result.Extent = options.Extent
	defer func() {
		for _, cleanup := range slices.Backward(r.cleanups) {
			cleanup()
		}
	}()
	var judge *policy.Policy
	var uncommitted bool
	var meanwhile errgroup.Group
	meanwhile.Go(func() (err error) { judge, err = policy.Compile(); policy.Prepare(); return err })
	meanwhile.Go(func() error { uncommitted = !r.Dirty && hasUncommittedWork(ctx, r.Dir); return nil })
	r.addProblem(r.observe(ctx))
	if err := cmp.Or(meanwhile.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	if uncommitted {
		r.addNote("Uncommitted work was not checked. Commit it, or add --dirty.")
	}
	return r.result, judge.JudgeCheck(ctx, r.result)
}

func hasUncommittedWork(ctx context.Context, dir string) bool {
	status, _ := source.Output(source.Command(ctx, dir, "status", "--porcelain", "--untracked-files=normal", "--ignore-submodules"))
	return len(status) > 0
}

func (r *run) observe(ctx context.Context) error {
	changed, err := r.findChange(ctx)
	if err != nil || len(changed) == 0 {
		return err
	}
	if r.languages, err = language.Load(rules.Files); err != nil {
		return err
	}
	// The change supplies the files, and never the rules that they are read by.
	r.plan, err = probe.Resolve(ctx, probe.Request{Repo: r.repo, Home: r.Home, Rev: r.result.Head, RulesRev: r.target.Commit})
	if err != nil {
		return err
	}
	r.classify(changed)
	if err := r.chooseSuites(ctx); err != nil {
		return err
	}
	r.shelf = saved.Open(r.Home, r.repo)
	if r.key, err = r.inputsKey(ctx); err != nil || r.reuse() {
		return err
	}
	if err := r.planMutants(ctx); err != nil {
		return err
	}
	r.markRequired()
	r.crew = prove.NewCrew(r.Home, r.repo, r.Jobs)
	r.cleanups = append(r.cleanups, func() { _, _ = r.crew.Dismiss(), workspace.Trim(r.Home, workspace.Bound()) })
	for _, s := range r.suites {
		if r.addProblem(r.runSuite(ctx, s)); ctx.Err() != nil {
			return ctx.Err()
		}
	}
	r.conclude()
	r.save()
	return nil
}

// findChange settles the repo, the target, the base and the head.
func (r *run) findChange(ctx context.Context) (changed []change.File, err error) {
	if r.repo, err = source.Open(ctx, r.Dir); err != nil {
		return nil, err
	}
	head, err := r.repo.Commit(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	if head == "" {
		return nil, &model.Problem{Cause: "this branch has no commit yet, and Assay checks commits", Remedy: "Commit your files, then run Assay again."}
	}
	name := r.Target
	if name == "" {
		if name, err = probe.ConnectedTarget(r.Home, r.repo); err != nil {
			return nil, err
		}
	}
	if r.target, err = change.FindTarget(ctx, r.repo, name); err != nil && (!r.All || name != "") {
		return nil, err
	} else if err != nil {
		r.target = change.Target{Name: "HEAD", Commit: head}
	}
	r.result.Target, r.result.Head, r.result.Base = r.target.Name, head, head
	if !r.All {
		if r.result.Base, err = change.MergeBase(ctx, r.repo, r.target, head); err != nil {
			return nil, err
		}
	}
	if r.Dirty {
		if r.result.Head, err = r.commitWorkingTree(ctx, head); err != nil {
			return nil, err
		}
	}
	if r.All {
		return r.wholeFiles(ctx)
	}
	return change.Between(ctx, r.repo, r.result.Base, r.result.Head)
}

func (r *run) commitWorkingTree(ctx context.Context, head string) (string, error) {
	if r.repo.Bare {
		return "", &model.Problem{Cause: "this repository has no working tree", Remedy: "Leave out --dirty."}
	}
	overlay, err := os.MkdirTemp("", "assay-dirty")
	if err != nil {
		return "", err
	}
	r.cleanups = append(r.cleanups, func() { _ = workspace.RemoveAll(overlay) })
	return r.repo.WorkingCommit(ctx, head, overlay)
}

// addProblem records work that could not be done.
func (r *run) addProblem(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok { //nolint:errorlint // each of several is a problem of its own
		for _, one := range joined.Unwrap() {
			r.addProblem(one)
		}
		return
	}
	if err == nil {
		return
	}
	problem, known := errors.AsType[*model.Problem](err)
	if mistake, ok := errors.AsType[*yamlfile.Error](err); ok {
		problem = &model.Problem{Cause: mistake.Error(), Remedy: "Mend that file. A check reads .assay/ from the target, " + r.target.Name + "."}
	} else if !known {
		problem = &model.Problem{Cause: err.Error(), Remedy: "Mend that, then run Assay again."}
	}
	scrubbed := model.Problem{Cause: r.scrub(problem.Cause), Remedy: problem.Remedy}
	if !slices.Contains(r.result.Problems, scrubbed) {
		r.result.Problems = append(r.result.Problems, scrubbed)
	}
}
