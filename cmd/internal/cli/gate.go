package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/gate"
)

func gateCommands() []*cobra.Command {
	gates := commandGroup("gate", "Run the repo's own checks, for one verdict and one next action",
		gateCommand(gate.Fast, "Run the repo's linters and tests on the working tree"),
		gateCommand(gate.Release, "Run the fast gate, the release checks and the security scans"))
	// A bare `assay gate` in CI must not pass.
	gates.RunE = func(*cobra.Command, []string) error { return errors.New("choose a gate: fast or release") }
	return []*cobra.Command{gates, doctorCommand(), diagnoseCommand(), advisoriesCommand()}
}

type gateFlags struct {
	gate.Options
	outputFlags
	sbom                     string
	list, stable, fullPytest bool
	args                     map[string]*string
}

func gateCommand(profile, summary string) *cobra.Command {
	f := &gateFlags{Options: gate.Options{Profile: profile, Args: map[string][]string{}}}
	command := &cobra.Command{
		Use: profile, Short: summary, Args: cobra.NoArgs,
		Long:    summary + ".\n\nIt exits 0 for SHIP and REVIEW, and 2 for NO_SHIP and NOT_RUN.",
		Example: strings.ReplaceAll("  assay gate P\n  assay gate P --list-steps\n  assay gate P --only pytest\n  assay gate P --changed --json\n  assay gate P --out gate.sarif", "P", profile),
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.declare(command, gateFormats)
	flags := command.Flags()
	flags.StringVar(&f.Dir, "root", ".", "the repository's top `folder`")
	flags.BoolVar(&f.list, "list-steps", false, "list the steps, and run none")
	flags.StringSliceVar(&f.Only, "only", nil, "run only these `steps`, configured or not")
	flags.StringSliceVar(&f.Skip, "skip", nil, "leave out these `steps`")
	flags.BoolVar(&f.Changed, "changed", false, "run only the scopes that the change against the target selects")
	flags.StringVar(&f.Target, "target", "", "the branch or `commit` that supplies the policy (default: the repo's default branch)")
	bundleFlag(command, &f.Policy)
	flags.StringVar(&f.Python, "python", "", "the `interpreter` for the Python steps")
	f.args = map[string]*string{
		"pytest": flags.String("pytest-args", "", "pytest's `arguments`, in place of the repo's"),
		"mypy":   flags.String("mypy-args", "", "mypy's `arguments`, in place of the repo's"),
	}
	flags.BoolVar(&f.fullPytest, "full-pytest", false, "run all of pytest's tests, whatever the settings pick")
	flags.DurationVar(&f.Timeout, "timeout", 0, "stop a step after this `time` (default: 30m)")
	flags.IntVarP(&f.Jobs, "jobs", "j", 0, "run this `many` steps at once (default: one more than the cores)")
	flags.BoolVar(&f.Strict, "strict", false, "also fail the doctor step on a fault of medium severity")
	flags.BoolVar(&f.stable, "stable-json", false, "print JSON without timings, output or this machine's paths")
	if profile == gate.Fast {
		flags.BoolVar(&f.Fix, "fix", false, "apply the linters' own fixes to the working tree first")
		flags.BoolVar(&f.FixOnly, "fix-only", false, "apply those fixes, and check nothing")
	} else {
		flags.StringVar(&f.Reuse, "reuse-fast", "", "take the passed steps from this JSON `file` of a fast gate on the same clean commit")
		flags.StringVar(&f.sbom, "sbom", "", "copy the CycloneDX SBOM to this `file`")
	}
	return command
}

func (f *gateFlags) settle(cmd *cobra.Command) (err error) {
	if cmd.Flags().Changed("jobs") && f.Jobs <= 0 || cmd.Flags().Changed("timeout") && f.Timeout <= 0 {
		return errors.New("--jobs and --timeout must be more than zero")
	}
	if cmd.Flags().Changed("root") {
		if err := requireTop(cmd.Context(), f.Dir); err != nil {
			return err
		}
	}
	if f.fullPytest {
		f.Args["pytest"] = []string{"-q"}
	}
	for id, text := range f.args {
		if cmd.Flags().Changed(id + "-args") {
			words, err := shell.Split(id + " " + *text)
			if err != nil {
				return fmt.Errorf("--%s-args takes plain words, quoted as for a shell: %w", id, err)
			}
			f.Args[id] = words[1:]
		}
	}
	if strings.Contains(f.Python, "/") {
		f.Python, err = filepath.Abs(f.Python)
	}
	if f.asJSON = f.asJSON || f.stable; f.list {
		f.formats = plainFormats
	}
	return errors.Join(err, f.check(cmd))
}

// requireTop refuses a subfolder, since the linters and suites above it cannot be cut down to it.
func requireTop(ctx context.Context, dir string) error {
	prefix, _ := source.Output(source.Command(ctx, dir, "rev-parse", "--show-prefix")) // the gate reports a folder that is in no repository
	if below := strings.TrimSuffix(string(prefix), "/\n"); strings.TrimSpace(below) != "" {
		return fmt.Errorf("--root names the subfolder %s, and a gate covers its whole repository; give the top folder, and pick steps with --only or --changed", below)
	}
	return nil
}

func (f *gateFlags) run(cmd *cobra.Command) (err error) {
	if err := f.settle(cmd); err != nil {
		return err
	}
	if f.Home, err = home.Find(); err != nil {
		return exit{exitIncomplete, err}
	}
	if f.list {
		return f.listSteps(cmd)
	}
	f.Progress = report.GateProgress(cmd.ErrOrStderr())
	result, err := gate.Run(cmd.Context(), f.Options)
	if err != nil {
		return gateError(err)
	}
	if err := f.copySBOM(result); err != nil {
		return exit{exitIncomplete, err}
	}
	writers := gateWriters(result)
	if f.stable {
		writers["json"] = writing(report.JSON, any(report.Stable(result)))
	}
	return f.print(cmd, result.Verdict.ExitCode, writers)
}

func (f *gateFlags) copySBOM(result *model.Gate) error {
	i := slices.IndexFunc(result.Steps, func(step *model.Step) bool { return step.ID == "sbom" && step.OK })
	if f.sbom == "" || i < 0 {
		return nil
	}
	content, err := os.ReadFile(result.Steps[i].Artifact)
	if err != nil {
		return err
	}
	return writeOut(f.sbom, content)
}

func (f *gateFlags) listSteps(cmd *cobra.Command) error {
	session, err := gate.Open(cmd.Context(), f.Options)
	if session != nil {
		defer session.Close()
	}
	if err != nil {
		return gateError(err)
	}
	tasks, skipped, err := session.Select(cmd.Context())
	if err != nil {
		return gateError(err)
	}
	document := struct {
		Steps   []gate.Task         `json:"steps"`
		Skipped []model.SkippedStep `json:"skipped_steps"`
	}{append([]gate.Task{}, tasks...), skipped}
	text := func(w io.Writer) error { return report.GateSteps(w, tasks, skipped) }
	return f.print(cmd, 0, plainWriters(document, text, text))
}

func gateError(err error) error {
	if _, usage := errors.AsType[*gate.UsageError](err); usage {
		return err
	}
	return exit{exitIncomplete, err}
}
