// Package hook installs and runs the pre-push hook.
package hook

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
)

//go:embed pre-push.sh
var script string

const (
	name      = "pre-push"
	signature = "# Written by `assay hook install`."
	// An earlier hook moves to a sibling of the hooks folder, among links to its old
	// neighbours. It keeps its name and its depth, by which hooks find their parts.
	earlierFolder = "hooks.before-assay"
)

// A State is what git would run before a push.
type State struct {
	Path      string `json:"path"`      // of the hook
	Installed bool   `json:"installed"` // it runs Assay
	Chained   bool   `json:"chained"`   // it runs an earlier hook first
	// Managed says that core.hooksPath is set. The folder may then serve other repos, or
	// belong to a hook manager, so Assay does not write to it.
	Managed bool `json:"managed"`
}

func earlierPath(repo *source.Repo) string { return filepath.Join(repo.CommonDir, earlierFolder, name) }

// Status looks at a repo's pre-push hook.
func Status(ctx context.Context, repo *source.Repo) (State, error) {
	state := State{Path: filepath.Join(repo.CommonDir, "hooks", name)}
	// Assay's own git commands set the path too, and always last.
	out, err := repo.Git(ctx, "config", "--null", "--path", "--get-all", "core.hooksPath")
	if err != nil {
		return state, err
	}
	if folders := strings.Split(string(out), "\x00"); len(folders) > 2 {
		folder := folders[len(folders)-3]
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(repo.Root, folder)
		}
		state.Managed, state.Path = folder != filepath.Dir(state.Path), filepath.Join(folder, name)
	}
	if info, err := os.Lstat(filepath.Dir(state.Path)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		state.Managed = true
	}
	text, _ := os.ReadFile(state.Path)
	_, noEarlier := os.Lstat(earlierPath(repo))
	state.Installed, state.Chained = bytes.Contains(text, []byte("hook run")) && bytes.Contains(text, []byte("assay")), noEarlier == nil
	return state, nil
}

func isOurs(path string) bool {
	text, _ := os.ReadFile(path)
	return bytes.Contains(text, []byte(signature))
}

// Install writes the hook, which runs program, unless the hooks are managed.
func Install(ctx context.Context, repo *source.Repo, program string) (State, error) {
	state, err := Status(ctx, repo)
	if err != nil || state.Managed || state.Installed && !isOurs(state.Path) {
		return state, err
	}
	quoted, err := syntax.Quote(program, syntax.LangPOSIX)
	if err != nil {
		return state, err
	}
	if _, absent := os.Lstat(state.Path); absent == nil && !isOurs(state.Path) {
		if state.Chained {
			return state, &model.Problem{
				Cause:  "another tool has replaced Assay's hook, and the hook before that is still in " + earlierPath(repo),
				Remedy: "Keep one of the two as " + state.Path + ", remove " + filepath.Dir(earlierPath(repo)) + ", and install again.",
			}
		}
		if err := moveAside(state.Path, earlierPath(repo)); err != nil {
			return state, err
		}
	}
	if err := home.Write(state.Path, []byte(strings.Replace(script, "PROGRAM", quoted, 1)), 0o755); err != nil {
		return state, err
	}
	return Status(ctx, repo)
}

func moveAside(hook, to string) error {
	neighbours, err := os.ReadDir(filepath.Dir(hook))
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755)); err != nil {
		return err
	}
	for _, neighbour := range neighbours {
		if other := neighbour.Name(); other != name {
			if err := os.Symlink(filepath.Join("..", "hooks", other), filepath.Join(filepath.Dir(to), other)); err != nil && !errors.Is(err, fs.ErrExist) {
				return err
			}
		}
	}
	return os.Rename(hook, to)
}

// Uninstall undoes Install exactly, and reports whether there was anything to undo.
func Uninstall(repo *source.Repo) (bool, error) {
	hook := filepath.Join(repo.CommonDir, "hooks", name)
	if !isOurs(hook) {
		return false, nil
	}
	err := os.Rename(earlierPath(repo), hook)
	if errors.Is(err, fs.ErrNotExist) {
		return true, os.Remove(hook)
	} else if err != nil {
		return false, err
	}
	return true, os.RemoveAll(filepath.Dir(earlierPath(repo)))
}
