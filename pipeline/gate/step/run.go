package step

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/adapter/node/modules"
	"github.com/assay-gate/assay/pipeline/run/process"
)

//go:embed shim/assay_gate.py
var pythonShim string

// A Site is where jobs run: the checkout, or a private copy of it.
type Site struct {
	Root    string
	Timeout time.Duration // for each step
	Keep    string        // a private copy's folder for build caches
	// Start runs a process whose Dir is from the root.
	Start func(context.Context, process.Spec) (process.Result, error)
}

// Checkout is the site of the project's own files.
func (p *Project) Checkout(timeout time.Duration) Site {
	return Site{Root: p.Root, Timeout: timeout, Start: func(ctx context.Context, spec process.Spec) (process.Result, error) {
		spec.Dir = filepath.Join(p.Root, spec.Dir)
		return process.Run(ctx, spec)
	}}
}

// A run is one job at one site.
type run struct {
	Job
	Site
	step    *model.Step
	scratch string
	env     []string
	started time.Time
	seen    observed
	// offline keeps a build tool from fetching, and wantsNetwork says that it failed for that.
	offline, wantsNetwork bool
}

// Run runs the job to its end. Only a fault of the machine, or the end of ctx, is an error.
//
// Maven and Gradle fetch their test runners only when tests run, which no setup does.
// So they run offline, and once more with the network if the setup has been done.
func (j *Job) Run(ctx context.Context, site Site) (*model.Step, error) {
	started := time.Now()
	r, err := j.attempt(ctx, site, started, j.runner.Offline.Adds != "")
	if err == nil && r.wantsNetwork && r.step.Status == model.StepFailed {
		r, err = j.attempt(ctx, site, started, false)
	}
	if err != nil {
		return nil, err
	}
	return r.step, nil
}

func (j *Job) attempt(ctx context.Context, site Site, started time.Time, offline bool) (*run, error) {
	r := &run{Job: *j, Site: site, step: model.NewStep(j.ID, j.Kind, j.Dir), started: started, offline: offline}
	r.step.TargetsFrom, r.step.Cmd = j.targetsFrom, j.plain
	var err error
	if r.scratch, err = os.MkdirTemp("", "assay-gate-"); err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(r.scratch) }() // it lies among the system's temporary files
	if err := r.prepare(); err != nil {
		return nil, err
	}
	if err := r.perform(ctx); err != nil {
		return nil, err
	}
	r.finish()
	return r, nil
}

func (r *run) environment() []string {
	env := slices.Concat(r.project.Env, []string{"NO_COLOR=1"}, r.family().Env, r.Suite.Env)
	for _, pair := range r.family().CopyEnv {
		if r.Keep != "" {
			env = append(env, strings.ReplaceAll(pair, "{keep}", r.Keep))
		}
	}
	switch r.Suite.Family {
	case python:
		return r.withPython(env)
	case javascript:
		return append(modules.WithBins(env, r.Root, r.Dir), modules.Owner(r.Root, r.Dir).Variables()...)
	case "":
		return modules.WithBins(env, r.Root, r.Dir)
	}
	return env
}

func (r *run) prepare() (err error) {
	if r.env = r.environment(); r.runner.Report.Format == python {
		err = os.WriteFile(filepath.Join(r.scratch, "assay_gate.py"), []byte(pythonShim), 0o600)
	}
	if r.IsTargeted() {
		list := filepath.Join(r.scratch, changedFiles)
		r.env, err = append(r.env, "ASSAY_CHANGED_FILES="+list), os.WriteFile(list, []byte(r.changed), 0o600)
	}
	for name, content := range r.runner.Files {
		err = errors.Join(err, os.WriteFile(filepath.Join(r.scratch, name), []byte(content), 0o600))
	}
	return err
}

func (r *run) perform(ctx context.Context) error {
	if r.cannotStart(ctx) {
		return nil
	}
	commands := slices.Clone(r.Suite.Build)
	for _, argv := range r.commands {
		if r.offline {
			argv = slices.Concat(argv, r.words(r.runner.Offline.Adds))
		}
		commands = append(commands, model.Command{Dir: r.Dir, Argv: r.borrow(argv)})
	}
	for i, command := range commands {
		if i > 0 {
			r.step.Chain = append(r.step.Chain, r.step.Cmd)
		}
		r.step.Cmd = command.Argv
		if program := r.missingProgram(command); program != "" {
			r.lacks(program)
			return nil
		}
		ended, err := r.execute(ctx, command)
		if err != nil {
			return err
		}
		if i < len(r.Suite.Build) {
			r.judgeBuild(command, ended)
		} else {
			if r.Kind != catalog.Test { // a linter may have several commands
				r.plain = command.Argv
			}
			r.judge(ctx, ended)
		}
		if !r.step.OK {
			return r.blameEnvironment(ctx, ended)
		}
	}
	return nil
}

// An ending is a finished process, with all that it printed.
type ending struct {
	process.Result
	log    string
	stdout []byte // if its report is there
}

func (r *run) execute(ctx context.Context, command model.Command) (ending, error) {
	var log, stdout bounded
	spec := process.Spec{Dir: command.Dir, Env: slices.Concat(r.env, command.Env), Watch: &log}
	for _, word := range command.Argv {
		spec.Argv = append(spec.Argv, strings.ReplaceAll(word, "{scratch}", r.scratch))
	}
	if r.Timeout > 0 {
		spec.Limits.Wall = max(r.Timeout-time.Since(r.started), time.Millisecond)
	}
	if r.runner.Report.Format != "" && r.runner.Report.Path == "" {
		spec.Stdout = &stdout
	}
	result, err := r.Start(ctx, spec)
	if err != nil && ctx.Err() == nil { // such as a script whose interpreter is gone
		result, err = process.Result{ExitCode: exitNotFound, Output: err.Error()}, nil
	}
	result.Output = process.Uncoloured(result.Output)
	return ending{result, process.Uncoloured(strings.ToValidUTF8(log.kept.String(), "\uFFFD")), stdout.kept.Bytes()}, err
}

// exitNotFound is what a shell, or a version manager's stand-in, says of a missing program.
const exitNotFound = 127

// bounded keeps the first 64 MiB.
type bounded struct{ kept bytes.Buffer }

func (b *bounded) Write(p []byte) (int, error) {
	b.kept.Write(p[:min(len(p), 64<<20-b.kept.Len())])
	return len(p), nil
}

// Ran reports whether an earlier step passed on the very command that the job would end with.
func (j *Job) Ran(earlier *model.Step) bool {
	last := j.borrow(j.commands[len(j.commands)-1])
	same := slices.Equal(earlier.Cmd, last) || slices.Equal(earlier.Cmd, slices.Concat(last, j.words(j.runner.Offline.Adds)))
	return same && earlier.ID == j.ID && earlier.Status == model.StepPassed
}
