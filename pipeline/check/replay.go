package check

import (
	"context"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/check/change"
	"github.com/assay-gate/assay/pipeline/check/saved"
)

// recall takes up the newest saved result for the current commit that is wanted. It runs no tests.
func recall(ctx context.Context, options Options, wanted func(*model.Check) bool) (r *run, err error) {
	r = newRun(options)
	if r.repo, err = source.Open(ctx, r.Dir); err != nil {
		return nil, err
	}
	head, err := r.repo.Commit(ctx, "HEAD")
	if err == nil && head != "" {
		r.tree, err = r.repo.Tree(ctx, head)
	}
	if err != nil {
		return nil, err
	}
	problem := &model.Problem{Cause: "there is no saved result for this commit", Remedy: "Run `assay check` first."}
	for found := range saved.Open(r.Home, r.repo).Newest() {
		if found.Tree != r.tree {
			continue
		}
		if wanted(found.Check) {
			r.result, r.request = found.Check, found.Request
			r.result.Head, r.result.Reused = head, true
			// The target's policy is read as it is now.
			if r.target, err = change.FindTarget(ctx, r.repo, r.result.Target); err != nil {
				return nil, err
			}
			r.observeStanding(ctx)
			return r, nil
		}
		problem = &model.Problem{Cause: "no saved result for this commit has that finding", Remedy: "Run `assay check` for the current ids."}
	}
	return nil, problem
}

// Replay judges the newest saved result for the current commit again.
func Replay(ctx context.Context, options Options) (*model.Check, error) {
	r, err := recall(ctx, options, func(*model.Check) bool { return true })
	if err != nil {
		return nil, err
	}
	return r.result, r.judge(ctx)
}

// Rejudge gives any saved result the verdict of its target's policy as that is now. It runs no tests.
func Rejudge(ctx context.Context, options Options, result *model.Check) (err error) {
	r := newRun(options)
	r.result, result.Reused = result, true
	if r.repo, err = source.Open(ctx, r.Dir); err != nil {
		return err
	}
	if r.target, err = change.FindTarget(ctx, r.repo, result.Target); err != nil {
		return err
	}
	r.observeStanding(ctx)
	return r.judge(ctx)
}
