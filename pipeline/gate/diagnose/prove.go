package diagnose

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/gate"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/gate/step"
	"github.com/assay-gate/assay/pipeline/run/adapter/node/modules"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A trial is a private copy of the working tree.
type trial struct {
	*diagnosis
	copy   *workspace.Copy
	commit string
	site   step.Site
}

// prove sees the steps fail in a copy and fixes it. It then runs them again in a
// fresh checkout that has only the patch, so nothing else that a fix did can count.
func (d *diagnosis) prove(ctx context.Context) (err error) {
	if d.Provenance.Head == "" {
		return &model.Problem{Cause: "a proof needs a commit to start from", Remedy: "Commit your files first."}
	}
	t := &trial{diagnosis: d, commit: d.Provenance.Head}
	if t.copy, err = workspace.Claim(d.Home, d.Repo); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.copy.Release()) }()
	if !d.Provenance.Clean {
		if t.commit, err = d.Repo.WorkingCommit(ctx, t.commit, filepath.Join(t.copy.Scratch, "objects")); err != nil {
			return err
		}
	}
	t.copy.Confine([]string{"/"}, []string{d.Repo.Root, d.Repo.CommonDir})
	t.site = step.Site{Root: t.copy.Root, Timeout: d.Timeout, Start: t.copy.Run, Keep: t.copy.Keep}

	proof := &model.FixProof{After: []*model.Step{}, Uncovered: d.uncovered}
	d.card.Proof = proof
	var failed, checks []*step.Job
	for _, job := range d.Planned {
		suspected := slices.ContainsFunc(d.fixable, func(s suspect) bool { return s.job == job })
		if suspected {
			failed = append(failed, job)
		}
		if suspected || job.Fixer() != nil && slices.Contains(d.passed, job.ID) {
			checks = append(checks, job)
		}
	}
	if proof.Before, err = t.check(ctx, nil, failed); err != nil || !slices.ContainsFunc(proof.Before, hasFailed) {
		return err
	}
	patch, err := t.fix(ctx, checks)
	if err != nil || len(patch) == 0 {
		return err
	}
	proof.After, err = t.check(ctx, patch, checks)
	return err
}

func hasFailed(result *model.Step) bool { return result.Status == model.StepFailed }

// check runs jobs in a fresh checkout, with the patch if there is one.
func (t *trial) check(ctx context.Context, patch []byte, jobs []*step.Job) (results []*model.Step, err error) {
	if err := t.copy.Checkout(ctx, t.commit); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(jobs, func(job *step.Job) bool { return job.Suite.Family == "js" }) {
		install, err := modules.Find(ctx, t.Repo.Root)
		if err == nil {
			err = install.Lend(t.copy.Root)
		}
		if err != nil {
			return nil, err
		}
	}
	if patch != nil {
		if _, err := t.git(ctx, patch, "apply", "--whitespace=nowarn"); err != nil {
			return nil, err
		}
	}
	for _, job := range jobs {
		result, err := t.run(ctx, job)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

func (t *trial) run(ctx context.Context, job *step.Job) (*model.Step, error) {
	t.Progress(job.ID, nil)
	result, err := job.Run(ctx, t.site)
	if err == nil {
		t.Progress(job.ID, result)
		result.Output, result.Duration = "", 0
	}
	return result, err
}

// fix applies each failed job's own fix to its own files, and returns the patch of just those files.
// A linter's fix can leave a file unformatted, so a formatter that then objects to one of them fixes it too.
func (t *trial) fix(ctx context.Context, checks []*step.Job) ([]byte, error) {
	proposal := &model.Proposal{}
	var allowed []string
	apply := func(job *step.Job, files []string) error {
		fixer := job.Fixer(files...)
		proposal.Commands, allowed = append(proposal.Commands, fixer.Command()), append(allowed, files...)
		_, err := t.run(ctx, fixer)
		return err
	}
	linted := false
	for _, s := range t.fixable {
		if err := apply(s.job, s.files); err != nil {
			return nil, err
		}
		linted = linted || s.job.Kind != catalog.Format
	}
	for _, job := range checks {
		if !linted || job.Kind != catalog.Format {
			continue
		}
		result, err := t.run(ctx, job)
		if err != nil {
			return nil, err
		}
		var files []string
		for _, failure := range result.Failures {
			if slices.Contains(allowed, failure.File) && !slices.Contains(files, failure.File) {
				files = append(files, failure.File)
			}
		}
		if len(files) > 0 {
			if err := apply(job, files); err != nil {
				return nil, err
			}
		}
	}
	patch, err := t.git(ctx, nil, append([]string{"--literal-pathspecs", "diff-index", "--patch", "--binary", "HEAD", "--"}, allowed...)...)
	if err != nil || len(patch) == 0 {
		return nil, err
	}
	return patch, t.propose(ctx, proposal, patch)
}

func (t *trial) propose(ctx context.Context, proposal *model.Proposal, patch []byte) error {
	counts, err := t.git(ctx, patch, "apply", "--numstat", "-z")
	if err != nil {
		return err
	}
	for record := range strings.SplitSeq(strings.TrimSuffix(string(counts), "\x00"), "\x00") {
		var added, removed int
		_, _ = fmt.Sscan(record, &added, &removed) // a binary file has no counts
		proposal.Added, proposal.Removed = proposal.Added+added, proposal.Removed+removed
		proposal.Files = append(proposal.Files, strings.SplitN(record, "\t", 3)[2])
	}
	proposal.SHA256 = digest(patch)
	proposal.Patch = filepath.Join(gate.Folder(t.Home, t.Repo.Root), "patches", proposal.SHA256[:16]+".patch")
	proposal.Apply = shell.Join([]string{"git", "-C", t.Repo.Root, "apply", proposal.Patch})
	t.card.Proposal = proposal
	return home.WriteFile(proposal.Patch, patch)
}

func (t *trial) git(ctx context.Context, input []byte, args ...string) ([]byte, error) {
	cmd := t.copy.Git(ctx, args...)
	cmd.Stdin = bytes.NewReader(input)
	return source.Output(cmd)
}
