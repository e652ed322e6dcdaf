// Package doctor says what keeps Assay from working in a repository, and how to mend each thing.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/store"
	"github.com/assay-gate/assay/pipeline/check/consult"
	"github.com/assay-gate/assay/pipeline/check/hook"
	"github.com/assay-gate/assay/pipeline/gate"
	"github.com/assay-gate/assay/pipeline/probe/declared"
	"github.com/assay-gate/assay/policy"
)

// A Report is the result of `assay doctor`. It is OK without a fault that fails.
type Report struct {
	Schema string         `json:"schema"`
	OK     bool           `json:"ok"`
	Checks []gate.Checkup `json:"checks"`
}

// Run examines the machine and, if there is one, the repository. It runs none of its tests.
func Run(ctx context.Context, options gate.Options) (*Report, error) {
	r := &Report{Schema: "assay.doctor/1"}
	session, err := gate.Open(ctx, options)
	root := ""
	if session == nil {
		r.failed("repository", gate.High, err)
	} else {
		defer session.Close()
		root = session.Repo.Root
		r.repository(ctx, session, err)
	}
	r.store(ctx, options.Home)
	r.connected(options.Home)
	r.languageModel(options.Home, root)
	r.OK = !slices.ContainsFunc(r.Checks, options.Fails)
	return r, ctx.Err()
}

func (r *Report) fault(id, severity, cause, remedy string) {
	check := gate.Checkup{ID: id, Severity: severity, Summary: cause, Remedy: remedy}
	if !slices.Contains(r.Checks, check) {
		r.Checks = append(r.Checks, check)
	}
}

func (r *Report) failed(id, severity string, err error) {
	problem := gate.AsProblem(err)
	r.fault(id, severity, problem.Cause, problem.Remedy)
}

// fine records that a topic is in order, unless it has a fault.
func (r *Report) fine(id, summary string) {
	if !slices.ContainsFunc(r.Checks, func(c gate.Checkup) bool { return c.ID == id }) {
		r.Checks = append(r.Checks, gate.Checkup{ID: id, OK: true, Severity: gate.Low, Summary: summary})
	}
}

func (r *Report) repository(ctx context.Context, s *gate.Session, unusable error) {
	if unusable != nil {
		problem := gate.AsProblem(unusable)
		if strings.Contains(problem.Cause, "detectors.yaml") {
			problem.Remedy += " A detector's conditions are CEL; Kraft's format for them is not read."
		}
		r.fault("config", gate.High, problem.Cause, problem.Remedy)
	} else {
		for _, warning := range s.Project.Plan.Warnings {
			r.fault("config", gate.Medium, warning, "Run `assay probe` to see what it changes.")
		}
		if _, _, err := s.Select(ctx); err != nil {
			r.failed("config", gate.High, err)
		}
		r.fine("config", "the tests come from "+s.Project.Plan.Source)
		r.Checks = append(r.Checks, s.Health(s.Profile == gate.Release)...)
		r.tools(ctx, s)
	}
	target, err := s.FindTarget(ctx)
	if err == nil {
		_, err = policy.FromTarget(ctx, s.Repo, target.Commit, s.Policy)
	}
	if err != nil {
		r.failed("policy", gate.High, err)
	}
	r.fine("policy", "it comes from "+cmp.Or(target.Name, "Assay's defaults, as there is no target"))
	r.hook(ctx, s)
}

func (r *Report) tools(ctx context.Context, s *gate.Session) {
	var ready []string
	for _, job := range s.Planned {
		if job.Unconfigured {
			continue
		}
		result, err := job.Inspect(ctx)
		switch {
		case err != nil:
			r.failed("tools", gate.High, err)
		case !result.OK && len(result.Setup) > 0:
			r.fault("tools", gate.High, job.ID+": "+result.Problem, "Run `"+strings.Join(slices.Compact(result.Setup), " && ")+"`.")
		case !result.OK:
			r.fault("tools", gate.High, job.ID+": "+result.Problem, "Then run `assay doctor` again.")
		default:
			ready = append(ready, job.ID)
			for _, warning := range result.Warnings {
				r.fault("dependencies", gate.Medium, warning.Message, "Run `"+warning.Command+"`.")
			}
		}
		if job.LacksEnvironment() {
			r.fault("environment", gate.Medium, "the project has no Python environment, so the Python on PATH runs its checks", "Run `"+job.SetupCommand()+"`.")
		} else if job.Python.Python != "" {
			r.fine("environment", job.Python.Python+" ("+job.Python.Source+")")
		}
	}
	if len(s.Project.Plan.Suites) == 0 {
		r.fault("tests", gate.Medium, "no tests were found", "Add some, or name their command in .assay/tests.yaml.")
	}
	r.fine("tools", "ready: "+cmp.Or(strings.Join(ready, ", "), "none is needed"))
}

func (r *Report) hook(ctx context.Context, s *gate.Session) {
	switch state, err := hook.Status(ctx, s.Repo); {
	case err != nil:
		r.failed("hook", gate.Medium, err)
	case !state.Installed:
		r.fault("hook", gate.Low, "no pre-push hook runs Assay", "Run `assay hook install`.")
	case !state.Managed && !isExecutable(state.Path):
		r.fault("hook", gate.Medium, "git ignores the hook, which is not executable", "Run `chmod +x "+shell.Quote(state.Path)+"`.")
	}
	r.fine("hook", "Assay checks each push")
}

func isExecutable(file string) bool {
	_, err := exec.LookPath(file)
	return err == nil
}

func (r *Report) store(ctx context.Context, dirs home.Dirs) {
	for _, dir := range []string{dirs.State, dirs.Cache} {
		trial := filepath.Join(dir, fmt.Sprint(".doctor-", os.Getpid()))
		if err := cmp.Or(home.WriteFile(trial, nil), os.Remove(trial)); err != nil {
			r.fault("store", gate.High, err.Error(), home.Elsewhere)
			return
		}
	}
	if err := home.RequireSpace(dirs.Cache); err != nil {
		r.failed("store", gate.High, err)
	}
	facts, err := store.Open(ctx, dirs.Cache)
	if err == nil {
		err = facts.Close()
	}
	if err != nil {
		r.fault("store", gate.Medium, "the fact store does not open: "+err.Error(), "If no other Assay is running, run `assay cache clear`.")
	}
	r.fine("store", "writable, in "+dirs.Cache)
}

func (r *Report) connected(dirs home.Dirs) {
	repos, err := declared.Repos(dirs)
	if err != nil {
		r.failed("connected", gate.High, err)
	}
	for _, repo := range repos {
		path := repo.Path.Value
		if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
			r.fault("connected", gate.Medium, path+" is gone", "Run `assay repos disconnect "+shell.Quote(path)+"`.")
		} else if repo.SetupCommand == nil {
			r.fault("connected", gate.Medium, path+" has no setup command",
				"Run `assay connect "+shell.Quote(path)+" --setup-command COMMAND`, with '' if it needs none.")
		}
	}
	r.fine("connected", fmt.Sprintf("repositories: %d", len(repos)))
}

// languageModel sends no request.
func (r *Report) languageModel(dirs home.Dirs, root string) {
	endpoint, err := consult.Load(dirs, root)
	if endpoint != nil {
		_, err = endpoint.Key()
	}
	switch {
	case errors.Is(err, consult.ErrInRepo):
		r.failed("model", gate.Medium, err)
	case err != nil:
		r.failed("model", gate.High, err)
	case endpoint != nil:
		r.fine("model", endpoint.Model+" at "+endpoint.URL+", which was not contacted")
	}
}
