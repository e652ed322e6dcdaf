package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A scene is what a copy holds over its commit. The zero scene is the commit itself.
type scene struct {
	name  string // equal names mean equal files
	files map[string][]byte
	// absent lists those of the files that are not there at all.
	absent []string
	edit   adapter.Edit
}

// A worker keeps one copy in the state that is asked of it, doing no more than needed.
type worker struct {
	copy *workspace.Copy

	session   *Session // whose commit and environment the copy holds; nil if it is spoiled
	scene     *scene
	originals map[string][]byte // of the files that the scene replaces
	clean     *workspace.Snapshot
	program   adapter.Program // built for the scene
}

// provision fills the copy from the commit, and lends it the environment.
func (w *worker) provision(ctx context.Context, s *Session) error {
	w.session, w.scene, w.originals = nil, nil, nil
	if w.copy.Unconfine(); !s.unconfined {
		s.canConfine.Store(s.crew.confine(w, s.description.Caches, s.description.Borrowed))
	} else if err := w.copy.Loosen(s.description.Borrowed, process.Getenv(s.Env, "HOME")); err != nil {
		return err
	}
	if s.untrusted && !s.Fenced() {
		return errors.New("its writes could not be confined")
	}
	if err := w.copy.Checkout(ctx, s.Commit); err != nil {
		return err
	}
	if err := errors.Join(w.copy.Carry(s.Settings.LocalFiles), w.copy.CarryFrom(s.Installed, s.carried)); err != nil {
		return err
	}
	if err := s.Runner.Furnish(ctx, w.copy); err != nil {
		return err
	}
	for _, argv := range s.Settings.Prepare {
		ended, err := w.copy.Run(ctx, process.Spec{Argv: argv, Env: s.Env, Limits: controlLimits})
		if err != nil {
			return err
		}
		if !ended.OK() {
			return &model.Problem{
				Cause:  fmt.Sprintf("the `prepare` command `%s` failed: %s", strings.Join(argv, " "), process.LastLines(ended.Output)),
				Remedy: "Mend it in .assay/tests.yaml on the target branch.",
			}
		}
	}
	w.session = s
	return nil
}

// stage puts the scene's files in place, and runs the suite's build steps on them.
func (w *worker) stage(ctx context.Context, s *Session, next *scene) error {
	if w.session != s {
		if err := w.provision(ctx, s); err != nil {
			return err
		}
	}
	if w.scene != nil && w.scene.name == next.name {
		return nil
	}
	w.scene, w.program = nil, nil
	if err := w.rewrite(next); err != nil {
		return err
	}
	for _, step := range s.Suite.Build {
		if s.description.RunsBuildSteps {
			break
		}
		env := slices.Concat(s.Env, step.Env)
		if equipper, ok := s.Runner.(adapter.Equipper); ok {
			env = equipper.Equip(w.copy, step.Dir, env)
		}
		if forgiver, ok := s.Runner.(adapter.Forgiver); ok && next.edit.File != "" {
			env = forgiver.Forgive(w.copy, env)
		}
		ended, err := w.copy.Run(ctx, process.Spec{Argv: step.Argv, Dir: step.Dir, Env: env, Limits: controlLimits})
		if err != nil {
			return err
		}
		if !ended.OK() {
			return &adapter.BuildError{Output: w.copy.Plain(ended.Output)}
		}
	}
	w.scene, w.clean = next, nil
	return nil
}

func (w *worker) rewrite(next *scene) error {
	for path, original := range w.originals {
		if err := w.copy.Write(path, original); err != nil {
			return err
		}
	}
	w.originals = map[string][]byte{}
	for path, content := range next.files {
		if original, err := os.ReadFile(w.copy.Path(path)); err == nil {
			w.originals[path] = original
		}
		if err := w.copy.Write(path, content); err != nil {
			return err
		}
	}
	for _, path := range next.absent {
		if err := w.copy.Remove(path); err != nil {
			return err
		}
	}
	return nil
}

// build stages a scene and builds its tests.
func (w *worker) build(ctx context.Context, s *Session, next *scene) (err error) {
	if err = w.stage(ctx, s, next); err == nil && w.program == nil {
		w.clean = nil
		if w.program, err = s.Runner.Build(ctx, w.copy, next.edit); err != nil {
			w.program = nil
		}
	}
	if isBuildError(err) {
		// A build that failed for want of space says nothing about the code.
		for _, cache := range s.description.Caches {
			err = cmp.Or(home.RequireSpace(cache), err)
		}
	}
	return err
}

// play runs the scene's tests.
func (w *worker) play(ctx context.Context, s *Session, next *scene, request adapter.Request) (adapter.Report, error) {
	if err := w.build(ctx, s, next); err != nil {
		return adapter.Report{}, err
	}
	program := w.program
	if _, once := program.(adapter.Sprint); once {
		w.program = nil
	}
	return w.guard(s, func() (adapter.Report, error) { return program.Run(ctx, request) })
}

// guard undoes what a run does to the copy, so that no run sees another's leavings.
func (w *worker) guard(s *Session, run func() (adapter.Report, error)) (report adapter.Report, err error) {
	if w.clean == nil {
		if w.clean, err = w.copy.Snapshot(); err != nil {
			return report, err
		}
	}
	report, err = run()
	left, tidyErr := w.copy.Tidy(w.clean)
	if len(left.Damaged) > 0 || tidyErr != nil {
		if w.session = nil; w.scene.name == "" && len(left.Damaged) > 0 {
			s.note("The tests rewrite %s. If that is a snapshot, it cannot catch a mistake.", listed(left.Damaged))
		}
	}
	for i := range report.Results {
		report.Results[i].Contained = report.Results[i].Contained && !left.Added && w.session != nil
	}
	return report, err
}
