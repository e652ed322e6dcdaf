package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/verify"
)

type connectFlags struct {
	test, setup, target          string
	noTests, verify, yes, asJSON bool
	timeout                      minutesOrDuration
}

func connectCommand() *cobra.Command {
	flags := &connectFlags{timeout: minutesOrDuration(verify.DefaultTimeout)}
	command := &cobra.Command{
		Use:   "connect [PATH]",
		Short: "Save how a repository is set up and tested",
		Long: `Probe a repository, and save the proposal in repos.yaml. From then on Assay runs only what is declared there.
Connecting again fills in what the entry left undecided, and writes what a flag gives.`,
		Example: `  assay connect --verify
  assay connect ~/src/shop --test-command "make check" --yes`,
		Args:    cobra.MaximumNArgs(1),
		PreRunE: func(command *cobra.Command, _ []string) error { return flags.check(command) },
		RunE:    failingWithOne(flags.run),
	}
	set := command.Flags()
	set.StringVar(&flags.test, "test-command", "", "the root's test command; nested scopes are still probed")
	set.StringVar(&flags.setup, "setup-command", "", `the whole setup command, nested directories included; "" for none`)
	set.BoolVar(&flags.noTests, "no-tests", false, "say that the root has no tests")
	set.StringVar(&flags.target, "target", "", "the branch that changes are checked against")
	set.BoolVar(&flags.verify, "verify", false, "run the setup and the tests in a fresh, private copy")
	set.Var(&flags.timeout, "timeout", "the time that --verify gives each command, in minutes or as in 90s")
	set.BoolVarP(&flags.yes, "yes", "y", false, "take the proposal without asking")
	set.BoolVar(&flags.asJSON, "json", false, "print one JSON document")
	return command
}

func (f *connectFlags) check(command *cobra.Command) error {
	switch given := command.Flags().Changed("test-command"); {
	case !given:
		return nil
	case f.noTests:
		return errors.New("--no-tests and --test-command contradict each other; give one")
	}
	return checkTestCommand(f.test)
}

func checkTestCommand(text string) error {
	switch _, err := shell.Split(text); {
	case text == "":
		return errors.New("the test command is empty; for a repository without tests, pass --no-tests")
	case err != nil:
		return fmt.Errorf("a test command runs with no shell, but %w; give: sh -c %s", err, shell.Quote(text))
	}
	return nil
}

func (f *connectFlags) run(command *cobra.Command, args []string) error {
	ctx, out := command.Context(), command.OutOrStdout()
	request, err := probeRequest(ctx, args)
	if err != nil {
		return err
	}
	if f.noTests || f.test != "" {
		request.Test = &f.test
	}
	if command.Flags().Changed("setup-command") {
		request.Setup = &f.setup
	}
	connecting := probe.Connecting{Request: request, Target: f.target}
	if input, isFile := command.InOrStdin().(*os.File); isFile && term.IsTerminal(int(input.Fd())) && !f.yes && !f.asJSON {
		connecting.Ask = newPicker(ctx, input, command.ErrOrStderr()).ask
	}
	connection, err := probe.Connect(ctx, connecting)
	if err == nil && !f.asJSON {
		err = report.Connection(out, connection)
	}
	var verified *verify.Report
	if err == nil && f.verify {
		verified, err = f.runVerify(command, request, connection)
	}
	switch {
	case err != nil:
		return err
	case f.asJSON:
		err = report.JSON(out, struct {
			Schema string `json:"schema"`
			*probe.Connection
			Verify *verify.Report `json:"verify"`
		}{"assay.connect/1", connection, verified})
	case verified != nil:
		err = report.Verification(out, verified)
	}
	if err == nil && verified != nil && !verified.OK {
		return exit{code: exitProbeFailed}
	}
	return err
}

func (f *connectFlags) runVerify(command *cobra.Command, request probe.Request, connection *probe.Connection) (*verify.Report, error) {
	plan, err := planToVerify(command.Context(), request, connection)
	if err != nil {
		return nil, err
	}
	rules, err := probe.LoadRules(request.Home)
	if err != nil && connection.Proposal == nil { // the probe's failure has told of the user's broken rules
		rules, err = compiler.Load()
	}
	if err != nil {
		return nil, err
	}
	return verify.Run(command.Context(), verify.Request{
		Repo: request.Repo, Home: request.Home, Plan: plan, Timeout: time.Duration(f.timeout), Tolerated: rules.Leftovers,
		Starting: func(step verify.Step) { command.PrintErrln("Running", report.Printable(step.Command)) },
	})
}

// planToVerify returns what check would run: the entry, unless the repository's tests.yaml overrides it.
func planToVerify(ctx context.Context, request probe.Request, connection *probe.Connection) (*model.Plan, error) {
	if connection.Proposal == nil {
		return connection.Saved, nil
	}
	return probe.Resolve(ctx, probe.Request{Repo: request.Repo, Home: request.Home, Rev: connection.Saved.Commit})
}

// minutesOrDuration is a flag that takes "30" as well as "90s".
type minutesOrDuration time.Duration

func (d *minutesOrDuration) String() string { return time.Duration(*d).String() }
func (d *minutesOrDuration) Type() string   { return "time" }

func (d *minutesOrDuration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil {
		parsed, err = time.ParseDuration(text + "m")
	}
	if err != nil || parsed <= 0 {
		return errors.New("give a time above zero, such as 30 (minutes) or 90s")
	}
	*d = minutesOrDuration(parsed)
	return nil
}
