// Package source reads a repository through the git command. It never writes to it.
package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// locationVariables tie git to one repository. Git sets them for hooks, and a
// child that inherits them works on that repository wherever it runs.
// They are what `git rev-parse --local-env-vars` lists, less the variables
// that only carry configuration, plus GIT_NAMESPACE and GIT_QUARANTINE_PATH.
var locationVariables = []string{
	"GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_DIR", "GIT_GRAFT_FILE",
	"GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX", "GIT_NAMESPACE",
	"GIT_NO_REPLACE_OBJECTS", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_QUARANTINE_PATH",
	"GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
}

// WithoutLocation returns env less git's location variables.
func WithoutLocation(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(locationVariables, name)
	})
}

// Command prepares git to run in dir with no prompt, no fetch, no optional
// write and no program that the repository's own configuration names.
func Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	pinned := []string{"-C", dir, "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.CommandContext(ctx, "git", append(pinned, args...)...)
	cmd.Env = append(WithoutLocation(os.Environ()),
		"GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1", "LC_ALL=C")
	return cmd
}

// A GitError is a git command that failed, with what it said.
type GitError struct {
	Args   []string
	Stderr string
	Err    error
}

func (e *GitError) Error() string {
	return fmt.Sprintf("git %s: %v: %s", strings.Join(e.Args, " "), e.Err, e.Stderr)
}

func (e *GitError) Unwrap() error { return e.Err }

// Output runs a Command and returns what it printed.
func Output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, &model.Problem{Cause: "git is not on PATH", Remedy: "Install git, then run Assay again."}
	}
	if err != nil {
		return out, &GitError{Args: cmd.Args[1:], Stderr: strings.TrimSpace(stderr.String()), Err: err}
	}
	return out, nil
}
