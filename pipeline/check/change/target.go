package change

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
)

// A Target is the trusted branch that a change is bound for.
type Target struct {
	Name   string
	Commit string
}

// FindTarget resolves the named target. Without a name it takes the remote's
// default branch, else the local main or master.
func FindTarget(ctx context.Context, repo *source.Repo, name string) (Target, error) {
	if name == "" {
		return defaultTarget(ctx, repo)
	}
	// A clone often has a branch only under its remote's name.
	for _, candidate := range []string{name, "origin/" + name} {
		if commit, err := repo.Commit(ctx, candidate); err != nil || commit != "" {
			return Target{candidate, commit}, err
		}
	}
	remedy := "Name a branch or a commit with --target, or fetch it first."
	if repo.Shallow {
		remedy = "This clone is shallow: run `" + unshallow + "`, then run Assay again."
	}
	return Target{}, &model.Problem{Cause: fmt.Sprintf("the target %q is not a commit of this repository", name), Remedy: remedy}
}

const unshallow = "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'"

func defaultTarget(ctx context.Context, repo *source.Repo) (Target, error) {
	preferred := []string{
		"refs/remotes/origin/HEAD", "refs/remotes/origin/main", "refs/remotes/origin/master", "refs/remotes/*/HEAD",
		"refs/heads/main", "refs/heads/master",
	}
	out, err := repo.Git(ctx, append([]string{"for-each-ref", "--format=%(refname) %(objectname) %(refname:short) %(symref:short)"}, preferred...)...)
	if err != nil {
		return Target{}, err
	}
	refs := slices.Collect(strings.Lines(string(out)))
	for _, pattern := range preferred {
		for _, ref := range refs {
			fields := strings.Fields(ref)
			if matches, _ := path.Match(pattern, fields[0]); matches {
				return Target{Name: fields[len(fields)-1], Commit: fields[1]}, nil
			}
		}
	}
	remedy := "Name the branch that this change is bound for with --target, or check whole files with --all."
	if repo.Shallow {
		remedy = "This clone is shallow: run `" + unshallow + "`, or name a commit with --target."
	}
	return Target{}, &model.Problem{Cause: "there is no target to compare with: no remote default branch, and no main or master", Remedy: remedy}
}

// MergeBase returns the commit where head left the target.
func MergeBase(ctx context.Context, repo *source.Repo, target Target, head string) (string, error) {
	out, err := repo.Git(ctx, "merge-base", target.Commit, head)
	if err == nil || ctx.Err() != nil {
		return strings.TrimSpace(string(out)), err
	}
	problem := &model.Problem{Cause: "HEAD and " + target.Name + " share no commit", Remedy: "Name the branch that this one came from with --target."}
	if repo.Shallow {
		problem.Cause += " in this shallow clone"
		problem.Remedy = "Run `" + unshallow + "`, then run Assay again."
	}
	return "", problem
}
