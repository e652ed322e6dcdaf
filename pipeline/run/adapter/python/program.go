package python

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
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

func (p *program) Run(ctx context.Context, request adapter.Request) (adapter.Report, error) {
	var report adapter.Report
	asked, events := filepath.Join(p.copy.Scratch, "python-request"), filepath.Join(p.copy.Scratch, "python-events")
	text, err := json.Marshal(map[string]any{
		"root": p.copy.Root, "events": events, "only": request.Only, "skip": request.Skip, "stop_early": request.StopEarly,
	})
	if err := errors.Join(err, os.WriteFile(asked, text, 0o600), os.WriteFile(events, nil, 0o600), venv.Forget(p.copy)); err != nil {
		return report, err
	}
	ended, err := p.copy.Run(ctx, process.Spec{Argv: p.command(), Dir: p.Suite.Dir, Env: p.environment(asked), Limits: request.Limits("")})
	if err != nil {
		return report, err
	}
	log, err := readLog(events)
	if err != nil {
		return report, err
	}
	if p.control && !ended.OK() {
		if err := p.blameEnvironment(ctx, log); err != nil {
			return report, err
		}
	}
	const noTests = 5 // from pytest, and from unittest since 3.12
	switch cutShort := !log.finished && (!p.control || log.started); {
	case venv.MetCanary(p.copy), cutShort && ended.OK():
		ended.ExitCode, ended.Output = 1, "The process ended before the tests did.\n"+ended.Output
	case log.finished && ended.ExitCode == noTests:
		ended.ExitCode = 0
	}
	ended.Output = strings.ReplaceAll(ended.Output, p.copy.Root+"/", "")
	report.Add("", ended, log.results, log.running)
	return report, nil
}

func (p *program) command() []string {
	argv := p.Suite.Argv
	if p.adjust != nil {
		argv = p.adjust(argv)
	}
	return rehome(argv, func(name string) (string, bool) { return p.Program(p.copy, name) })
}

func (p *program) environment(request string) []string {
	env := append(p.Activate(p.copy, p.Env), p.request+"="+request)
	if p.plugin != "" {
		env = append(env, "PYTEST_PLUGINS="+strings.Trim(p.plugin+","+process.Getenv(env, "PYTEST_PLUGINS"), ","))
	}
	return env
}

// blameEnvironment tells what was never installed from code that is broken.
func (p *program) blameEnvironment(ctx context.Context, log *testLog) error {
	if log.unknownOption != "" {
		return p.Unprepared("no pytest plugin in " + p.Name() + " knows the option " + log.unknownOption)
	}
	for _, module := range log.missing {
		if err := p.Absent(ctx, p.copy, module); err != nil {
			return err
		}
	}
	return nil
}
