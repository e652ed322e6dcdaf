package check

import (
	"cmp"
	"context"
	"os"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// findChange settles the repo, the target, the base and the head.
func (r *run) findChange(ctx context.Context) (changed []change.File, err error) {
	if r.repo, err = source.Open(ctx, r.Dir); err != nil {
		return nil, err
	}
	head, err := r.repo.Commit(ctx, cmp.Or(r.Head, "HEAD"))
	if err != nil {
		return nil, err
	}
	if head == "" {
		return nil, &model.Problem{Cause: "this branch has no commit yet, and Assay checks commits", Remedy: "Commit your files, then run Assay again."}
	}
	r.adoptRequest(ctx)
	if r.target, err = FindTarget(ctx, r.Home, r.repo, r.Target); err != nil && (!r.All || r.Target != "") {
		return nil, err
	} else if err != nil {
		r.target = change.Target{Name: "HEAD", Commit: head}
	}
	r.result.Target, r.result.Head, r.result.Base = r.target.Name, head, head
	if !r.All {
		if r.result.Base, err = change.MergeBase(ctx, r.repo, r.target, head); err != nil {
			return nil, err
		}
	}
	if r.Dirty {
		if r.result.Head, err = r.commitWorkingTree(ctx, head); err != nil {
			return nil, err
		}
	}
	if r.All {
		return r.wholeFiles(ctx)
	}
	return change.Between(ctx, r.repo, r.result.Base, r.result.Head)
}

// FindTarget resolves the named target, else the connected one, else the default branch.
func FindTarget(ctx context.Context, dirs home.Dirs, repo *source.Repo, name string) (target change.Target, err error) {
	if name == "" {
		if name, err = probe.ConnectedTarget(dirs, repo); err != nil {
			return target, err
		}
	}
	return change.FindTarget(ctx, repo, name)
}

func (r *run) commitWorkingTree(ctx context.Context, head string) (string, error) {
	if r.repo.Bare {
		return "", &model.Problem{Cause: "this repository has no working tree", Remedy: "Leave out --dirty."}
	}
	overlay, err := os.MkdirTemp("", "assay-dirty")
	if err != nil {
		return "", err
	}
	r.cleanups = append(r.cleanups, func() { _ = workspace.RemoveAll(overlay) })
	return r.repo.WorkingCommit(ctx, head, overlay)
}
