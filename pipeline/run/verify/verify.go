// Package verify tries a Plan's setup and test commands in a fresh, private copy.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// DefaultTimeout bounds each command.
const DefaultTimeout = 30 * time.Minute

// tailLines is how much of a failed command's output is kept.
const tailLines = 20

// A Request says what to verify.
type Request struct {
	Repo      *source.Repo
	Home      home.Dirs
	Plan      *model.Plan
	Timeout   time.Duration
	Tolerated []compiler.Leftover
	Starting  func(Step) // optional
}

// A Report says whether a fresh checkout can be set up and tested, and stays clean.
type Report struct {
	OK       bool     `json:"ok"`
	Problems []string `json:"problems"` // beyond those of the steps
	Notes    []string `json:"notes"`
	Steps    []Step   `json:"steps"`
}

// A Step is one command's run.
type Step struct {
	Kind      string     `json:"kind"` // "setup" or "test"
	Command   string     `json:"command"`
	Seconds   float64    `json:"seconds"`
	Failure   string     `json:"failure,omitempty"`
	Output    []string   `json:"output"` // the last lines, if the command itself failed
	Leftovers []Leftover `json:"leftovers"`
}

const (
	kindSetup = "setup"
	kindTest  = "test"
)

// Run runs the setup and then every scope. A failed command is in the report, not an error.
func Run(ctx context.Context, request Request) (report *Report, err error) {
	report = &Report{Problems: undeclared(request.Plan), Notes: []string{}, Steps: []Step{}}
	if len(report.Problems) > 0 {
		return report, nil
	}
	private, err := workspace.Claim(request.Home, request.Repo)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, private.Release()) }()
	if err := private.Checkout(ctx, request.Plan.Commit); err != nil {
		return nil, err
	}
	if err := private.Carry(request.Plan.Settings.LocalFiles); err != nil {
		return nil, err
	}
	for _, submodule := range private.MissingSubmodules {
		report.Notes = append(report.Notes, fmt.Sprintf("The submodule %s is not checked out here, so it starts empty.", submodule))
	}
	t := &trial{Request: request, copy: private, report: report, env: environment(request.Plan.Settings), seen: map[string]bool{}}
	if _, err := t.leftovers(ctx, kindSetup); err != nil { // what was carried in is no command's doing
		return nil, err
	}
	if err := t.all(ctx); err != nil {
		return nil, err
	}
	report.OK = !slices.ContainsFunc(report.Steps, func(step Step) bool { return step.Failure != "" })
	return report, private.Checkout(ctx, request.Plan.Commit) // what was installed need not stay on the disk
}

func undeclared(plan *model.Plan) []string {
	problems := []string{}
	if plan.SetupCommand == nil {
		problems = append(problems, `No setup command is declared. Give one with --setup-command, or "" for none.`)
	}
	if plan.TestCommand == nil && len(plan.TestScopes) == 0 {
		problems = append(problems, "No test command is declared. Give one with --test-command, or pass --no-tests.")
	}
	return problems
}

func environment(settings model.Settings) []string {
	return slices.Concat(process.CleanEnv(settings.EnvPassthrough), []string{"PYTHONDONTWRITEBYTECODE=1"}, process.Pairs(settings.Env))
}

// A trial is one verification under way.
type trial struct {
	Request
	copy   *workspace.Copy
	report *Report
	env    []string
	seen   map[string]bool // the leftovers that an earlier step answers for
}

func (t *trial) all(ctx context.Context) error {
	setups := []string{*t.Plan.SetupCommand}
	for _, argv := range t.Plan.Settings.Prepare {
		setups = append(setups, shell.Join(argv))
	}
	for _, setup := range setups {
		if ran, err := t.step(ctx, kindSetup, setup); !ran {
			t.report.Notes = append(t.report.Notes, "The tests were not run, since the setup failed.")
			return err
		}
	}
	if len(t.Plan.TestScopes) == 0 {
		t.report.Notes = append(t.report.Notes, "The repository declares that it has no tests, so none ran.")
	}
	areaReady := map[string]bool{"": true}
	for _, scope := range t.Plan.TestScopes {
		var err error
		if _, tried := areaReady[scope.Area]; !tried {
			areaReady[scope.Area], err = t.step(ctx, kindSetup, scope.AreaSetup)
		}
		if areaReady[scope.Area] {
			_, err = t.step(ctx, kindTest, scope.Command)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// step runs one command, and reports whether the command itself succeeded.
func (t *trial) step(ctx context.Context, kind, command string) (succeeded bool, err error) {
	if command == "" {
		return true, nil
	}
	step, argv := Step{Kind: kind, Command: command, Output: []string{}}, []string{"sh", "-c", command}
	if kind == kindTest {
		if argv, err = shell.Split(command); err != nil {
			return false, fmt.Errorf("the test command %q cannot run without a shell: %w", command, err)
		}
	}
	if t.Starting != nil {
		t.Starting(step)
	}
	result, err := t.copy.Run(ctx, process.Spec{Argv: argv, Dir: ".", Env: t.env, Limits: process.Limits{Wall: t.Timeout}})
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	step.Seconds, step.Failure = result.Usage.Wall.Round(10*time.Millisecond).Seconds(), t.failure(result, err)
	if succeeded = step.Failure == ""; !succeeded && result.Output != "" {
		lines := strings.Split(strings.TrimRight(process.Scrubber(t.env)(result.Output), "\r\n"), "\n")
		step.Output = lines[max(0, len(lines)-tailLines):]
	}
	step.Leftovers, err = t.leftovers(ctx, kind)
	if succeeded && slices.ContainsFunc(step.Leftovers, func(left Leftover) bool { return !left.Tolerated }) {
		step.Failure = "it leaves files that the next commit would take"
	}
	t.report.Steps = append(t.report.Steps, step)
	return succeeded && err == nil, err
}

func (t *trial) failure(result process.Result, startErr error) string {
	switch {
	case startErr != nil:
		return "it could not start: " + startErr.Error()
	case result.Exceeded == process.WallTime:
		return fmt.Sprintf("it did not finish in %s; if it is in watch mode, give a command that ends, or else raise --timeout", t.Timeout)
	case result.Exceeded != "":
		return fmt.Sprintf("it ran past the limit on %s", result.Exceeded)
	case result.ExitCode < 0:
		return "a signal ended it"
	case result.ExitCode > 0:
		return fmt.Sprint("it exited with ", result.ExitCode)
	}
	return ""
}
