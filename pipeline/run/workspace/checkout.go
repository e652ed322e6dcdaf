package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
)

// Checkout makes the copy hold exactly this commit, rewriting only what differs.
// The clone reads the repo's objects in place, has its tags, and has no remote.
func (c *Copy) Checkout(ctx context.Context, commit string) error {
	c.Evict()
	c.Commit, c.MissingSubmodules, c.Volatile = commit, nil, nil
	err := c.checkout(ctx, c.repo, commit, "")
	if err == nil || ctx.Err() != nil {
		return err
	}
	// A test or a crash can leave a tree that git cannot update, so start over.
	if err := errors.Join(home.RequireSpace(c.slot), RemoveAll(c.Root)); err != nil {
		return err
	}
	if err := c.checkout(ctx, c.repo, commit, ""); err != nil {
		return fmt.Errorf("cannot make a private copy: %w", err)
	}
	return nil
}

func (c *Copy) checkout(ctx context.Context, from *source.Repo, commit, prefix string) error {
	root := c.Path(prefix)
	if err := writeGitFolder(ctx, from, commit, filepath.Join(root, ".git")); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"-c", "submodule.recurse=false", "read-tree", "--reset", "-u", commit},
		{"clean", "-ffdxq"},
	} {
		cmd := gitIn(ctx, root, args...)
		cmd.Env = append(cmd.Env, "GIT_LFS_SKIP_DOWNLOAD_ERRORS=1")
		if _, err := source.Output(cmd); err != nil {
			return err
		}
	}
	if _, err := os.Lstat(filepath.Join(root, ".gitmodules")); err == nil {
		return c.fillSubmodules(ctx, from, commit, prefix)
	}
	return nil
}

// Git prepares git to run at the copy's root.
func (c *Copy) Git(ctx context.Context, args ...string) *exec.Cmd { return gitIn(ctx, c.Root, args...) }

// gitIn names the folders, which keeps git from finding a repository above a damaged copy.
func gitIn(ctx context.Context, root string, args ...string) *exec.Cmd {
	return source.Command(ctx, root, append([]string{"--git-dir=.git", "--work-tree=."}, args...)...)
}

// writeGitFolder lays out what gitrepository-layout(5) requires. Only the index
// outlives a checkout: a test may have changed the configuration, hooks or refs.
func writeGitFolder(ctx context.Context, from *source.Repo, commit, folder string) error {
	if info, err := os.Lstat(folder); err == nil && !info.IsDir() {
		return errors.New(folder + " is not a folder")
	}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.Name() != "index" {
			if err := RemoveAll(filepath.Join(folder, entry.Name())); err != nil {
				return err
			}
		}
	}
	tags, err := from.Git(ctx, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
	if err != nil {
		return err
	}
	config := "[core]\n\tbare = false\n\tsparseCheckout = false\n\tsplitIndex = false\n[gc]\n\tauto = 0\n"
	if len(commit) == 64 {
		config += "[core]\n\trepositoryFormatVersion = 1\n[extensions]\n\tobjectFormat = sha256\n"
	}
	files := map[string]string{
		"HEAD":                    commit + "\n",
		"config":                  config,
		"packed-refs":             string(tags),
		"objects/info/alternates": strings.Join(from.ObjectFolders(), "\n") + "\n",
	}
	if boundary, err := os.ReadFile(filepath.Join(from.CommonDir, "shallow")); err == nil {
		files["shallow"] = string(boundary)
	}
	err = errors.Join(os.MkdirAll(filepath.Join(folder, "objects", "info"), 0o755), os.MkdirAll(filepath.Join(folder, "refs"), 0o755))
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
	return err
}

// fillSubmodules takes each submodule from the checkout's own clone of it.
func (c *Copy) fillSubmodules(ctx context.Context, from *source.Repo, commit, prefix string) error {
	entries, err := from.List(ctx, commit)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Mode != model.ModeSubmodule {
			continue
		}
		path := filepath.Join(prefix, entry.Path)
		module, err := source.Open(ctx, filepath.Join(from.Root, entry.Path))
		found := ""
		if err == nil && module.CommonDir != from.CommonDir {
			found, _ = module.Commit(ctx, entry.Blob)
		}
		if found == "" {
			c.MissingSubmodules = append(c.MissingSubmodules, path)
			// An earlier check may have filled it, at another commit.
			err = errors.Join(RemoveAll(c.Path(path)), os.Mkdir(c.Path(path), 0o755))
		} else {
			err = c.checkout(ctx, module, found, path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
