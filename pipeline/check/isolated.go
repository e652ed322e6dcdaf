package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

const installTime = 30 * time.Minute

// install runs the suite's setup in a disposable copy of commit, and returns
// that copy's root for the workers to borrow from. Commits with the same
// manifests and lockfiles share one install, also from one check to the next.
func (r *run) install(ctx context.Context, s *suite, commit string) (string, error) {
	if problem := probe.UndeclaredSetup(r.plan); problem != nil {
		return "", problem
	}
	entries, err := r.repo.List(ctx, commit)
	if err != nil {
		return "", err
	}
	inputs := []string{s.Setup, process.Getenv(s.env, "PATH")}
	for _, entry := range entries {
		if language.MatchAny(r.languages.Dependencies, entry.Path) {
			inputs = append(inputs, entry.Path, entry.Blob)
		}
	}
	key := model.Digest(inputs...)
	if root, done := r.installs[key]; done {
		return root, nil
	}
	c, filled, err := workspace.ClaimInstall(r.Home, r.repo, key)
	if err != nil {
		return "", err
	}
	r.cleanups = append(r.cleanups, func() { _ = c.Release() })
	if !filled {
		if err := r.runSetup(ctx, c, s, commit); err != nil {
			return "", err
		}
	}
	r.installs[key] = c.Root
	return c.Root, nil
}

func (r *run) runSetup(ctx context.Context, c *workspace.Copy, s *suite, commit string) error {
	if err := errors.Join(c.Checkout(ctx, commit), c.Carry(r.plan.Settings.LocalFiles)); err != nil {
		return err
	}
	if s.Setup == "" {
		return c.MarkFilled()
	}
	r.Progress.Step(fmt.Sprintf("Installing for %.7s with `%s`", commit, s.Setup))
	ended, err := c.Run(ctx, process.Spec{Argv: []string{"sh", "-c", s.Setup}, Env: s.env, Limits: process.Limits{Wall: installTime}})
	if err != nil {
		return err
	}
	if !ended.OK() {
		return &model.Problem{
			Cause:  fmt.Sprintf("`%s` failed in a fresh copy of %.7s: %s", s.Setup, commit, process.LastLines(ended.Output)),
			Remedy: "Mend the setup, or name the variables that it needs under env_passthrough in .assay/tests.yaml.",
		}
	}
	return c.MarkFilled()
}
