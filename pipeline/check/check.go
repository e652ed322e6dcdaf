// Package check proves which changed behaviour the tests do not protect.
package check

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/check/consult"
	"github.com/assay-gate/assay/pipeline/check/meaning"
	"github.com/assay-gate/assay/pipeline/check/predict"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/pipeline/check/saved"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
	"github.com/assay-gate/assay/policy"
	"github.com/assay-gate/assay/policy/passkey"
	"github.com/assay-gate/assay/rules"
)

// Options say what to check, and how.
type Options struct {
	Dir    string // any folder of the repo
	Home   home.Dirs
	Target string
	Head   string // the commit to check; empty for HEAD
	Bundle string // the folder of an organisation's policy
	model.Extent
	Paths []string // with All; from Dir

	Reference bool
	Isolated  bool
	Budget    time.Duration // zero lets it scale with the control run
	// Until, if set, is when the check gives up and says that it is incomplete.
	Until    time.Time
	Jobs     int // zero keeps the cores busy
	Progress Progress

	NoModel bool // ignore the user's language model
	// ShowRequest, if set, gets each request for the language model, and none is sent.
	ShowRequest func(consult.Request)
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
	request   saved.Request
	languages *language.Set
	plan      *model.Plan
	policy    *policy.Policy
	keys      []passkey.Key // enrolled in the target
	tree      string        // the head's
	files     []*file
	planned   []*suite
	packages  packageGraph
	suites    []*suite // those that the change calls for
	shelf     saved.Shelf
	key       string
	build     string // names this binary, and so the shipped rules
	crew      *prove.Crew
	predictor *predict.Predictor
	meanings  meaning.Rules
	endpoint  *consult.Endpoint // nil without a language model

	uncommitted  bool // the checkout holds work that this check leaves out
	editsUntried bool // the budget ended before the tests had run without some configuration
	aboutTests   bool // --finding names a finding about a test, and not about a line
	sources      map[string]prove.Source
	installs     map[string]string // the isolated installs' roots, by their inputs
	carried      []string
	controls     time.Duration // the time that the controls took
	cleanups     []func()
}

// Run checks a change. Whatever a person can mend becomes one of the result's
// problems; it returns an error only if ctx ends or the policy cannot judge.
func Run(ctx context.Context, options Options) (*model.Check, error) {
	r := newRun(options)
	defer func() {
		for _, cleanup := range slices.Backward(r.cleanups) {
			cleanup()
		}
	}()
	var meanwhile sync.WaitGroup
	meanwhile.Go(policy.Prepare)
	meanwhile.Go(func() { r.uncommitted = !r.Dirty && r.Head == "" && hasUncommittedWork(ctx, r.Dir) })
	r.addProblem(r.observe(ctx))
	if meanwhile.Wait(); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if r.uncommitted {
		r.addNote("Uncommitted work was not checked. Commit it, or add --dirty.")
	}
	return r.result, r.judge(ctx)
}

func newRun(options Options) *run {
	r := &run{Options: options, started: time.Now(), result: model.NewCheck(), scrub: process.Scrubber(os.Environ()), installs: map[string]string{}}
	r.result.Extent = options.Extent
	return r
}

func hasUncommittedWork(ctx context.Context, dir string) bool {
	status, _ := source.Output(source.Command(ctx, dir, "status", "--porcelain", "--untracked-files=normal", "--ignore-submodules"))
	return len(status) > 0
}

func (r *run) observe(ctx context.Context) error {
	changed, err := r.findChange(ctx)
	if err != nil {
		if r.target.Commit != "" {
			r.observeStanding(ctx)
		}
		return err
	}
	r.noteRequest()
	// These come first: however the rest goes, the right policy judges and a sensitive file waits.
	if !r.All {
		r.listChanges(changed)
		r.observeTables(ctx, changed)
	}
	if r.observeStanding(ctx); len(changed) == 0 {
		return nil
	}
	if r.languages, err = language.Load(rules.Files); err != nil {
		return err
	}
	// The change supplies the files, and never the rules that they are read by.
	r.plan, err = probe.Resolve(ctx, probe.Request{Repo: r.repo, Home: r.Home, Rev: r.result.Head, RulesRev: r.target.Commit})
	if err != nil {
		return err
	}
	r.findEndpoint()
	r.classify(changed)
	if err := r.observeCommands(ctx); err != nil {
		return err
	}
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
	if err := r.describeMutants(ctx); err != nil {
		return err
	}
	r.markRequired()
	r.crew = prove.NewCrew(r.Home, r.repo, r.Jobs)
	r.cleanups = append(r.cleanups, func() { _, _ = r.crew.Dismiss(), workspace.Trim(r.Home, workspace.Bound()) })
	if r.runSuites(ctx); ctx.Err() != nil {
		return ctx.Err()
	}
	r.conclude()
	r.consult(ctx)
	r.save()
	return nil
}

// runSuites is all that Until bounds: a check that runs out of time is still judged on what it has seen.
func (r *run) runSuites(ctx context.Context) {
	ctx, cancel := r.limited(ctx)
	defer cancel()
	for _, s := range r.suites {
		if err := r.runSuite(ctx, s); ctx.Err() == nil {
			r.addProblem(err)
		}
	}
	r.addProblem(context.Cause(ctx))
}

func (r *run) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	if r.Until.IsZero() {
		return ctx, func() {}
	}
	return context.WithDeadlineCause(ctx, r.Until, &model.Problem{
		Cause: "the check ran out of time", Remedy: "Run `assay check`, which goes on from here and has no such limit.",
	})
}

// addProblem records work that could not be done.
func (r *run) addProblem(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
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
