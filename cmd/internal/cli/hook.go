package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check"
	"github.com/assay-gate/assay/pipeline/check/hook"
)

const managerSnippets = `husky, or any shell hook (.husky/pre-push):
  assay hook run "$@"

lefthook (lefthook.yml):
  pre-push:
    commands:
      assay: {run: assay hook run, use_stdin: true}

pre-commit (.pre-commit-config.yaml), which passes on only the first ref of a push:
  - repo: local
    hooks:
      - {id: assay, name: assay, entry: assay hook run, language: system, stages: [pre-push], pass_filenames: false, always_run: true, verbose: true}`

func hookCommand() *cobra.Command {
	install := &cobra.Command{
		Use: "install", Short: "Check each commit before it is pushed; an existing hook keeps working", Args: cobra.NoArgs,
		Long:    "Install writes .git/hooks/pre-push. With a hook manager, add one of these instead.\n\n" + managerSnippets,
		Example: "  assay hook install",
		RunE: inRepo(func(cmd *cobra.Command, _ []string, _ home.Dirs, repo *source.Repo) error {
			installed, err := installHook(cmd, repo)
			if err == nil && !installed {
				return &model.Problem{Cause: "the hook was not installed", Remedy: "Add one of the snippets above."}
			}
			return err
		}),
	}
	uninstall := &cobra.Command{
		Use: "uninstall", Short: "Remove the hook, and put back the one before it", Args: cobra.NoArgs,
		Example: "  assay hook uninstall",
		RunE: inRepo(func(cmd *cobra.Command, _ []string, _ home.Dirs, repo *source.Repo) error {
			if removed, err := hook.Uninstall(repo); err != nil {
				return err
			} else if !removed {
				return say(cmd.OutOrStdout(), "There is no hook here that `assay hook install` wrote.")
			}
			return say(cmd.OutOrStdout(), "Removed the pre-push hook.")
		}),
	}
	return commandGroup("hook", "Install or run the pre-push hook", install, uninstall, hookRunCommand())
}

func installHook(cmd *cobra.Command, repo *source.Repo) (installed bool, err error) {
	program, err := os.Executable()
	if err != nil {
		return false, err
	}
	state, err := hook.Install(cmd.Context(), repo, program)
	switch {
	case err != nil:
		return false, err
	case !state.Installed:
		return false, say(cmd.OutOrStdout(), "Git runs %s, which a hook manager or other repositories may own, so Assay leaves it alone.\n\n%s\n", state.Path, managerSnippets)
	case state.Chained:
		return true, say(cmd.OutOrStdout(), "%s now runs your earlier hook, then Assay.", state.Path)
	}
	return true, say(cmd.OutOrStdout(), "%s now runs Assay.", state.Path)
}

func hookRunCommand() *cobra.Command {
	options, limit := check.Options{Dir: "."}, hook.TimeLimit
	command := &cobra.Command{
		Use: "run [REMOTE URL]", Short: "Check the refs that git names on standard input, as the hook does", Args: cobra.MaximumNArgs(2),
		Example: `  assay hook run "$@"   # in a pre-push hook`,
		RunE: inRepo(func(cmd *cobra.Command, _ []string, dirs home.Dirs, _ *source.Repo) error {
			pushes, err := hook.ReadPushes(cmd.InOrStdin())
			if err != nil {
				return err
			}
			out, progress := cmd.ErrOrStderr(), report.NewProgress(cmd.ErrOrStderr())
			options.Home, options.Progress = dirs, progress
			stop, err := hook.Run(cmd.Context(), options, pushes, limit, func(push hook.Push, result *model.Check) error {
				progress.End()
				return report.Push(out, push.RemoteRef, result)
			})
			if err == nil && stop {
				return &model.Problem{Cause: "the push is stopped", Remedy: "Follow the next action above."}
			}
			return err
		}),
	}
	command.Flags().DurationVar(&limit, "time-limit", limit, "give up after this `time`; the check is then incomplete, and the next one resumes")
	bundleFlag(command, &options.Bundle)
	return command
}
