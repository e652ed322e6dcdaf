package source

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// WorkingCommit commits the working tree, untracked files included, on top of
// head. The new objects and index go to the empty folder overlay, and the repo
// reads them from there from now on: its own git folder gains nothing.
func (r *Repo) WorkingCommit(ctx context.Context, head, overlay string) (string, error) {
	realIndex, err := r.Git(ctx, "rev-parse", "--path-format=absolute", "--git-path", "index")
	if err != nil {
		return "", err
	}
	index := filepath.Join(overlay, "index")
	err = errors.Join(os.MkdirAll(filepath.Join(overlay, "info"), 0o700),
		os.WriteFile(filepath.Join(overlay, "info", "alternates"), []byte(r.ObjectFolders()[0]+"\n"), 0o600),
		copyIndex(strings.TrimSuffix(string(realIndex), "\n"), index))
	if err != nil {
		return "", err
	}
	r.overlay = overlay
	git := func(args ...string) (string, error) {
		cmd := r.Command(ctx, append([]string{"-c", "core.splitIndex=false", "-c", "core.safecrlf=false"}, args...)...)
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+index)
		// A fixed author and date give the same files the same commit.
		for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
			cmd.Env = append(cmd.Env, role+"_NAME=Assay", role+"_EMAIL=", role+"_DATE=@1000000000 +0000")
		}
		out, err := Output(cmd)
		return strings.TrimSpace(string(out)), err
	}
	if _, err := git("add", "--all"); err != nil {
		return "", err
	}
	tree, err := git("write-tree")
	if err != nil {
		return "", err
	}
	return git("commit-tree", "--no-gpg-sign", "-p", head, "-m", "Uncommitted work", tree)
}

// copyIndex keeps the timestamp, by which git knows which entries it cannot trust.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(to, content, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}
