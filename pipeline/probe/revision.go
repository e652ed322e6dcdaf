package probe

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
)

// revision returns the commit to read and the name that led to it. The commit is empty if there is none yet.
func revision(ctx context.Context, repo *source.Repo, rev string) (commit, ref string, err error) {
	if rev != "" {
		if commit, err = repo.Commit(ctx, rev); err == nil && commit == "" {
			err = &model.Problem{Cause: fmt.Sprintf("%q names no commit in this repository", rev), Remedy: "Fetch it, or give a branch, tag or commit that `git log` shows."}
		}
		return commit, rev, err
	}
	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return "", "", err
	}
	commit, ref, err = DefaultRevision(blobs)
	switch err = cmp.Or(err, blobs.Close()); {
	case commit != "":
		return commit, BranchBehind(ctx, repo, ref), err
	case err == nil && repo.Bare:
		err = &model.Problem{Cause: "HEAD names no commit in this bare repository", Remedy: "Push a commit to it, or name a branch with --rev."}
	}
	return "", "working copy", err
}

// OriginHead names the default branch of a clone's remote.
const OriginHead = "refs/remotes/origin/HEAD"

// DefaultRevision returns the commit that Propose reads, and the ref that led to it. Both are empty if there is no commit yet.
func DefaultRevision(blobs *source.Blobs) (commit, ref string, err error) {
	for _, ref := range []string{OriginHead, "refs/remotes/origin/main", "HEAD"} {
		if commit, err := blobs.Commit(ref); err != nil || commit != "" {
			return commit, ref, err
		}
	}
	return "", "", nil
}

// BranchBehind returns a person's name for the ref of DefaultRevision.
func BranchBehind(ctx context.Context, repo *source.Repo, ref string) string {
	if ref == OriginHead {
		branch, _ := repo.Git(ctx, "symbolic-ref", "--quiet", ref) // it need not be symbolic
		ref = cmp.Or(strings.TrimSpace(string(branch)), ref)
	}
	return strings.TrimPrefix(ref, "refs/remotes/")
}
