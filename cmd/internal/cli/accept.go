package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/cmd/internal/web"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check"
	"github.com/assay-gate/assay/policy/acceptance"
	"github.com/assay-gate/assay/policy/passkey"
)

func announcePage(cmd *cobra.Command) func(string) {
	return func(url string) {
		_ = say(cmd.ErrOrStderr(), "A person must open this page, on this machine:\n%s", url)
	}
}

func acceptCommand() *cobra.Command {
	request := check.Accepting{Options: check.Options{Dir: "."}}
	var agent string
	command := &cobra.Command{
		Use:   "accept ID --reason WHY",
		Short: "Say why a finding needs no test",
		Long: `Accept runs no tests. Among the saved results for the current commit's tree, it
reads the newest that holds the id.
The next check applies the acceptance, if the target's policy counts it.
Without a terminal, or with --agent, it is recorded as an agent's.`,
		Example: `  assay accept 0123456789abcdef --reason "The integration suite covers it."
  assay accept list
  assay accept revoke 0123456789abcdef`,
		Args: cobra.MatchAll(cobra.ExactArgs(1), func(*cobra.Command, []string) error {
			if strings.TrimSpace(request.Reason) == "" {
				return errors.New("say with --reason why this finding needs no test")
			}
			return nil
		}),
		ValidArgsFunction: completeFindings,
		RunE: inRepo(func(cmd *cobra.Command, args []string, dirs home.Dirs, repo *source.Repo) error {
			request.Home, request.Finding, request.By, request.Name = dirs, args[0], model.Agent, agent
			if agent == "" {
				name, _ := repo.Git(cmd.Context(), "config", "user.name")
				if request.Name = strings.TrimSpace(string(name)); term.IsTerminal(int(os.Stdin.Fd())) && os.Getenv("CI") == "" {
					request.By = model.Person
				}
			}
			request.Confirm = func(ctx context.Context, a model.Acceptance, keys []passkey.Key) (*model.Assertion, error) {
				return web.Confirm(ctx, a, keys, announcePage(cmd))
			}
			accepted, file, err := check.Accept(cmd.Context(), request)
			if err != nil {
				return err
			}
			next := "The next check applies it."
			if request.Share {
				next = "Commit " + file + " to share it."
			}
			return say(cmd.OutOrStdout(), "Accepted %s in %s, as %s. %s", accepted.Finding, accepted.File, report.Who(accepted), next)
		}),
	}
	command.Flags().StringVar(&request.Reason, "reason", "", "`why` the finding needs no test")
	command.Flags().StringVar(&agent, "agent", "", "record it as the work of the agent with this `name`")
	command.Flags().BoolVar(&request.Share, "share", false, "write it to "+acceptance.SharedFile+", for CI and other machines")
	bundleFlag(command, &request.Bundle)
	command.AddCommand(acceptListCommand(), acceptRevokeCommand())
	return command
}

func acceptanceStores(dirs home.Dirs, repo *source.Repo) []acceptance.Store {
	return []acceptance.Store{acceptance.Local(dirs, repo), acceptance.Shared(dirs, repo)}
}

func acceptListCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use: "list", Short: "List this machine's acceptances, and the shared ones in the working tree", Args: cobra.NoArgs,
		Example: "  assay accept list --json",
		RunE: inRepo(func(cmd *cobra.Command, _ []string, dirs home.Dirs, repo *source.Repo) error {
			all := []report.Accepted{}
			for _, store := range acceptanceStores(dirs, repo) {
				list, err := store.List()
				if err != nil {
					return err
				}
				for _, a := range list {
					all = append(all, report.Accepted{Acceptance: a, Source: store.Source})
				}
			}
			if asJSON {
				return report.JSON(cmd.OutOrStdout(), map[string]any{"schema": "assay.acceptances/1", "acceptances": all})
			}
			return report.Acceptances(cmd.OutOrStdout(), all)
		}),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON document")
	return command
}

func acceptRevokeCommand() *cobra.Command {
	var share bool
	command := &cobra.Command{
		Use: "revoke ID", Short: "Take an acceptance back", Args: cobra.ExactArgs(1),
		Example: "  assay accept revoke 0123456789abcdef",
		RunE: inRepo(func(cmd *cobra.Command, args []string, dirs home.Dirs, repo *source.Repo) error {
			store := acceptance.Local(dirs, repo)
			if share {
				store = acceptance.Shared(dirs, repo)
			}
			if removed, err := store.Revoke(cmd.Context(), args[0]); err != nil {
				return err
			} else if !removed {
				return &model.Problem{Cause: "there is no " + store.Source + " acceptance of " + args[0], Remedy: "See `assay accept list`; a shared one needs --share."}
			}
			return say(cmd.OutOrStdout(), "Revoked %s in %s.", args[0], store.Path)
		}),
	}
	command.Flags().BoolVar(&share, "share", false, "remove it from "+acceptance.SharedFile)
	return command
}
