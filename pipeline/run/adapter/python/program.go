package python

import (
	"context"
	"errors"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/protocol"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A program runs the suite in one copy, in a fresh process each time.
type program struct {
	*runner
	copy    *workspace.Copy
	control bool
}

func (p *program) Run(ctx context.Context, request adapter.Request) (report adapter.Report, err error) {
	folder := protocol.FolderOf(p.copy)
	if err := errors.Join(folder.Post(protocol.OrderFor(p.copy, request)), venv.Forget(p.copy)); err != nil {
		return report, err
	}
	spec := p.command(p.copy)
	spec.Env, spec.Limits = append(spec.Env, folder.Variable()), request.Limits("")
	ended, err := p.copy.Run(ctx, spec)
	if err != nil {
		return report, err
	}
	log, err := folder.Read()
	if err != nil {
		return report, err
	}
	if p.control && !ended.OK() {
		if err := p.blameEnvironment(ctx, log); err != nil {
			return report, err
		}
	}
	// A command that never starts a test is reported as having none.
	log.Finished = (log.Finished || p.control && !log.Started && ended.OK()) && !venv.MetCanary(p.copy)
	const noTests = 5 // from pytest, and from unittest since 3.12
	if log.Finished && ended.ExitCode == noTests {
		ended.ExitCode = 0
	}
	ended.Output = p.copy.Plain(ended.Output)
	return log.Report("", ended), nil
}

func (r *runner) command(c *workspace.Copy) process.Spec {
	argv := r.Suite.Argv
	if r.adjust != nil {
		argv = r.adjust(argv)
	}
	env := append(r.Activate(c, r.Env), "ASSAY_RUNNER="+r.shim)
	if r.plugin != "" {
		env = append(env, "PYTEST_PLUGINS="+strings.Trim(r.plugin+","+process.Getenv(env, "PYTEST_PLUGINS"), ","))
	}
	return process.Spec{Argv: rehome(argv, func(name string) (string, bool) { return r.Program(c, name) }), Dir: r.Suite.Dir, Env: env}
}

// blameEnvironment tells what was never installed from code that is broken.
func (p *program) blameEnvironment(ctx context.Context, log *protocol.Log) error {
	for _, event := range log.Own {
		switch event.Kind {
		case "unknown-option":
			if err := p.blamePlugin(ctx, event.Name); err != nil {
				return err
			}
		case "missing":
			if err := p.Absent(ctx, p.copy, event.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

// blamePlugin leaves an unknown option to the code, unless a declared plugin that could know it is missing.
func (p *program) blamePlugin(ctx context.Context, option string) error {
	missing, err := p.Uninstalled(ctx, p.copy)
	for _, name := range missing {
		if strings.HasPrefix(name, "pytest-") || strings.HasPrefix(option, "--"+name) {
			return p.Unprepared("pytest does not know the option " + option + ", and " + p.Name() + " lacks " + name + ", which the project declares")
		}
	}
	return err
}
