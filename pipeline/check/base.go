package check

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// baseControl runs the suite on the base, less some units. It returns nil, and leaves a note, if that cannot be done.
func (r *run) baseControl(ctx context.Context, s *suite, spared []adapter.Test) (*prove.Control, error) {
	if !r.exists(ctx, r.result.Base, s.Dir) {
		return nil, nil
	}
	r.Progress.Step("Running the same tests on the base")
	runner, err := s.runner, error(nil)
	if r.Isolated {
		runner, err = r.open(ctx, s, r.result.Base)
	}
	var control prove.Control
	if err == nil {
		control, err = r.session(ctx, s, runner, r.result.Base).Baseline(ctx, spared)
	}
	if problem, ok := errors.AsType[*model.Problem](err); ok {
		r.noteNoBase(s, problem.Cause)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if control.Broken != "" {
		r.noteNoBase(s, "it does not build")
	}
	return &control, nil
}

// noteNoBase makes a finding of each edit to the tests, since one may have removed some.
func (r *run) noteNoBase(s *suite, why string) {
	r.addNote(fmt.Sprintf("The tests could not run on the base, so removed or newly skipped ones were not looked for: %s.", why))
	for _, f := range r.files {
		if s.files[f] && r.editsTests(f) {
			r.addFinding(model.Unchecked, s, adapter.Result{Test: adapter.Test{Unit: f.Path(), Name: f.New.Blob}},
				"Nothing shows that this edit keeps every test, since the base's could not run.")
		}
	}
}

func (r *run) exists(ctx context.Context, commit, dir string) bool {
	_, err := r.repo.Git(ctx, "cat-file", "-e", commit+":"+strings.TrimPrefix(path.Clean("/"+dir), "/"))
	return err == nil
}
