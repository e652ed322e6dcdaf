package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/assay-gate/assay/cmd/internal/web"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check"
	"github.com/assay-gate/assay/pipeline/probe/declared"
	"github.com/assay-gate/assay/policy"
	"github.com/assay-gate/assay/policy/passkey"
)

func initCommand() *cobra.Command {
	var target, keyName string
	var noHook bool
	command := &cobra.Command{
		Use:   "init",
		Short: "Save the target, write a policy and a trust file, and install the pre-push hook",
		Long:  "Init changes no file that is already there, so it is safe to run again.",
		Example: `  assay init
  assay init --target origin/develop --no-hook
  assay init --passkey "work laptop"`,
		Args: cobra.NoArgs,
		RunE: inRepo(func(cmd *cobra.Command, _ []string, dirs home.Dirs, repo *source.Repo) error {
			if repo.Bare {
				return &model.Problem{Cause: "this repository has no working tree", Remedy: "Run `assay init` in a checkout."}
			}
			if keyName != "" {
				return enrolPasskey(cmd, repo, keyName)
			}
			found, err := check.FindTarget(cmd.Context(), dirs, repo, target)
			if err != nil {
				return err
			}
			_, err = declared.Save(cmd.Context(), dirs, repo, func(*declared.Repo) []declared.Field { return []declared.Field{{Key: "target", Value: found.Name}} })
			if err != nil {
				return err
			}
			err = errors.Join(say(cmd.OutOrStdout(), "Changes are checked against %s.", found.Name),
				writeOnce(cmd, repo, policy.SettingsFile, policy.DefaultSettings), writeOnce(cmd, repo, passkey.TrustFile, []byte(passkey.EmptyTrust)))
			if err == nil && !noHook {
				_, err = installHook(cmd, repo)
			}
			if err != nil {
				return err
			}
			return say(cmd.OutOrStdout(), "Next: commit %s/ and merge it into %s. That change needs a person's approval, and until it is merged the default policy judges.", policy.Folder, found.Name)
		}),
	}
	command.Flags().StringVar(&target, "target", "", "the `branch` that changes are bound for (default: the repo's default branch)")
	command.Flags().BoolVar(&noHook, "no-hook", false, "install no hook")
	command.Flags().StringVar(&keyName, "passkey", "", "only enrol a passkey with this `name` in "+passkey.TrustFile)
	command.MarkFlagsMutuallyExclusive("passkey", "target")
	return command
}

func writeOnce(cmd *cobra.Command, repo *source.Repo, name string, content []byte) error {
	path := filepath.Join(repo.Root, name)
	if _, err := os.Lstat(path); err == nil {
		return say(cmd.OutOrStdout(), "Kept %s.", name)
	}
	if err := home.WriteShared(path, content); err != nil {
		return err
	}
	return say(cmd.OutOrStdout(), "Wrote %s.", name)
}

func enrolPasskey(cmd *cobra.Command, repo *source.Repo, name string) error {
	path := filepath.Join(repo.Root, passkey.TrustFile)
	trust, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		trust, err = []byte(passkey.EmptyTrust), nil
	}
	if err == nil {
		_, err = passkey.ParseTrust(passkey.TrustFile, trust)
	}
	if err != nil {
		return err
	}
	key, err := web.Enrol(cmd.Context(), name, announcePage(cmd))
	if err != nil {
		return err
	}
	if trust, err = passkey.Enrol(passkey.TrustFile, trust, key); err != nil {
		return err
	}
	if err := home.WriteShared(path, trust); err != nil {
		return err
	}
	return say(cmd.OutOrStdout(), "Enrolled %q in %s. It counts once that file is on the target branch.", name, passkey.TrustFile)
}
