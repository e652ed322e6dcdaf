package policy

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/evidence/source/sourcetest"
)

func link(t *testing.T, to, name string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.Symlink(to, name)); err != nil {
		t.Fatal(err)
	}
}

// spell gives a layer's settings and then its Rego as name=text, or else its error.
func spell(l Layer, err error) string {
	if err != nil {
		return err.Error()
	}
	var files []string
	if l.Settings != nil {
		files = append(files, fmt.Sprintf("settings %s=%s", l.Settings.Name, l.Settings.Data))
	}
	for _, file := range l.Rego {
		files = append(files, fmt.Sprintf("%s=%.9s", file.Name, file.Data))
	}
	return strings.Join(files, " ")
}

func TestACommitAndAFolderAreReadAlike(t *testing.T) {
	repo := sourcetest.New(t)
	t.Chdir(repo.Root)
	link(t, "../whole/a.rego", "link/a.rego")
	link(t, "../whole/policy", "folder/policy")
	commit := repo.Save(map[string]string{
		"whole/policy.yaml": "s", "whole/a.rego": "a", "whole/policy/b.rego": "b", "whole/tests.yaml": "t", "whole/policy/policy.yaml": "n",
		"yml/policy.yml": "", "large/a.rego": strings.Repeat("x", 1<<20+1), "largest/a.rego": strings.Repeat("x", 1<<20), "file": "",
	})
	const notPlain = ":1:1: it cannot be read: it is a link or a submodule, and must be a plain file"
	for folder, want := range map[string]string{
		"whole":   "settings whole/policy.yaml=s whole/a.rego=a whole/policy/b.rego=b",
		"yml":     "yml/policy.yml:1:1: this file would be ignored; rename it to policy.yaml",
		"link":    "link/a.rego" + notPlain,
		"folder":  "folder/policy" + notPlain,
		"large":   "large/a.rego:1:1: it cannot be read: " + source.ErrTooLarge.Error(),
		"largest": "largest/a.rego=xxxxxxxxx",
	} {
		if committed, plain := spell(ReadCommit(t.Context(), repo.Repo, commit, folder)), spell(ReadFolder(folder)); committed != want || plain != want {
			t.Errorf("%s:\ncommit %s\nfolder %s\n  want %s", folder, committed, plain, want)
		}
	}
	if got := spell(ReadCommit(t.Context(), repo.Repo, commit, "file")); got != "file:1:1: it cannot be read: it must be a plain folder" {
		t.Error(got)
	}
	for _, name := range []string{"file", "absent"} {
		if got := spell(ReadFolder(name)); !strings.HasPrefix(got, name+" is not a folder") {
			t.Error(got)
		}
	}
}

func TestThePolicyComesFromTheTarget(t *testing.T) {
	repo, outside := sourcetest.New(t), t.TempDir()
	t.Chdir(repo.Root)
	broken := repo.Save(map[string]string{".assay/policy.yml": ""})
	repo.Do("rm", "-q", ".assay/policy.yml")
	target := repo.Save(map[string]string{
		SettingsFile: "version: 1\nblock: [proven_miss]", "org/policy.yaml": "version: 1\nblock: [unchecked]",
		"rego/a.rego": "package assay", "tests/a_test.rego": "package assay", "bad/a.rego": "package asay",
	})
	repo.Write(map[string]string{SettingsFile: "version: 1", "org/policy.yaml": "version: 1\nblock: [skipped_test]"})
	if err := os.WriteFile(filepath.Join(outside, "policy.yaml"), []byte("version: 1\nblock: [removed_test]"), 0o644); err != nil {
		t.Fatal(err)
	}
	links := t.TempDir()
	link(t, filepath.Join(repo.Root, "org"), filepath.Join(links, "org"))
	link(t, repo.Root, filepath.Join(links, "repo"))
	link(t, outside, "out")

	const withOrg = "[proven_miss unchecked] [/org/**/*.rego /org/policy.yaml]"
	for _, c := range []struct{ name, target, bundle, want string }{
		{"no bundle", target, "", "[proven_miss] []"},
		{"no target", "", "", "[] []"},
		{"a bundle outside", target, outside, "[proven_miss removed_test] []"},
		{"a bundle inside", target, "org", withOrg},
		{"inside, by a link from outside", target, filepath.Join(links, "org"), withOrg},
		{"inside, with no target", "", "org", "[skipped_test] [/org/**/*.rego /org/policy.yaml]"},
		{"Rego alone", target, "rego", "[proven_miss] [/rego/**/*.rego /rego/policy.yaml]"},
		{"a link that the change adds", target, "out", "the bundle out holds no policy.yaml and no Rego"},
		{"the same, through a link to the checkout", target, filepath.Join(links, "repo", "out"), "holds no policy.yaml and no Rego"},
		{"tests alone", target, "tests", "the bundle tests holds no policy.yaml and no Rego"},
		{"a missing bundle", target, filepath.Join(outside, "absent"), "absent is not a folder"},
		{"a broken bundle", target, "bad", "bad/a.rego:1:1: nothing reads the package asay"},
		{"a broken target", broken, "", ".assay/policy.yml:1:1: this file would be ignored"},
	} {
		policy, err := FromTarget(t.Context(), repo.Repo, c.target, c.bundle)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(policy.Settings.Block, policy.Settings.Sensitive)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}
