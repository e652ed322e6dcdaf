package cargotest

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

func (r *runner) Build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	var log buildLog
	err := r.compile(ctx, c, edit, &log)
	if refusal, ok := errors.AsType[*adapter.BuildError](err); ok && edit.File != "" && log.refusedExpansion(c.Path(edit.File)) {
		unit, _ := fromRoot(c, log.refused)
		return badExpansion{adapter.Test{Unit: unit}, refusal}, nil
	} else if err != nil {
		return nil, err
	}
	launches, err := r.launches(ctx, c, edit, log.artifacts)
	return &program{runner: r, copy: c, edit: edit, launches: launches}, err
}

// launches returns the processes that run the tests which have just been built.
func (r *runner) launches(ctx context.Context, c *workspace.Copy, edit adapter.Edit, artifacts []artifact) (_ []*launch, err error) {
	if r.nextest {
		return r.nextestLaunch(ctx, c, edit)
	}
	state := r.checkoutIn(c)
	if state.launches == nil {
		state.launches, err = r.record(ctx, c, edit, artifacts)
	}
	return state.launches, err
}

// A badExpansion is the fate of tests that use a mutated macro and no longer
// compile. The macro ran and gave a wrong answer, so they have failed to load.
type badExpansion struct {
	user    adapter.Test
	refusal *adapter.BuildError
}

func (b badExpansion) Run(_ context.Context, request adapter.Request) (adapter.Report, error) {
	if b.user.Among(request.Skip) {
		return adapter.Report{}, b.refusal
	}
	return adapter.Report{Results: []adapter.Result{{Test: b.user, Status: adapter.Failed, Output: b.refusal.Output}}}, nil
}

// longestMutantBuild ends a build in which a mutated macro or build script never returns.
const longestMutantBuild = 20 * time.Minute

// compile builds all that the command would run. It always builds the same
// packages, because another choice could give their dependencies other features.
func (r *runner) compile(ctx context.Context, c *workspace.Copy, edit adapter.Edit, log *buildLog) error {
	state := r.checkoutIn(c)
	if !state.built {
		if err := errors.Join(r.seed(ctx, c), touchUntracked(ctx, c)); err != nil {
			return err
		}
		state.built = true
	}
	building, stop := context.WithCancel(ctx)
	defer stop()
	spec := process.Spec{
		Argv: r.testCommand("--no-run", "--message-format=json"), Dir: r.Suite.Dir, Env: r.environment(c, edit, r.Env),
		Stdout: &process.Lines{Each: log.read},
	}
	if r.docOnly { // cargo refuses --no-run here
		spec.Argv, spec.Env = r.testCommand("--message-format=json"), append(spec.Env, "RUSTDOC=true")
	}
	if edit.File != "" {
		log.stop, spec.Limits.Wall = stop, longestMutantBuild
	}
	ended, err := c.Run(building, spec)
	if ended.OK() {
		r.lastBuilt.Store(c)
	}
	state.triple = cmp.Or(tripleOf(c, log.artifacts), state.triple)
	switch stopped := building.Err() != nil && ctx.Err() == nil; {
	case stopped, err == nil && !ended.OK() && log.complaints.Len() > 0:
		return &adapter.BuildError{Output: log.complaints.String()}
	case err != nil || ended.OK():
		return err
	case ended.Exceeded != "" && edit.File != "":
		return &adapter.BuildError{Output: "The build passed its limit of " + string(ended.Exceeded) + "."}
	case ended.ExitCode < 0 || strings.Contains(ended.Output, "(signal: 9, SIGKILL"):
		return &model.Problem{Cause: "the Rust compiler was killed", Remedy: "Free some memory, or lower --jobs, then run Assay again."}
	case !log.finished && state.workspace != "":
		return &model.Problem{
			Cause:  "cargo cannot get as far as compiling: " + process.LastLines(ended.Output),
			Remedy: "Run `cargo fetch` in " + state.workspace + " until it passes, and commit any change to Cargo.lock.",
		}
	}
	return &adapter.BuildError{Output: ended.Output}
}

// tripleOf returns the platform that the tests are built for, if the command names one.
func tripleOf(c *workspace.Copy, artifacts []artifact) string {
	for _, a := range artifacts {
		// A binary lies in PROFILE/deps, or in TRIPLE/PROFILE/deps.
		below, _ := filepath.Rel(targetFolder(c), a.Executable)
		if parts := strings.Split(below, "/"); a.Profile.Test && len(parts) > 3 && parts[1] != "build" {
			return parts[0]
		}
	}
	return ""
}

func (r *runner) testCommand(extra ...string) []string {
	return slices.Concat(r.cargo, []string{"test"}, r.build, extra)
}

// touchUntracked renews the files that were carried into the copy with their old
// timestamps. Cargo would otherwise keep what it built from another version of them.
func touchUntracked(ctx context.Context, c *workspace.Copy) error {
	out, err := source.Output(c.Git(ctx, "ls-files", "-z", "--others"))
	for name := range strings.SplitSeq(string(out), "\x00") {
		if info, err := os.Lstat(c.Path(name)); err == nil && info.Mode().IsRegular() {
			if err := os.Chtimes(c.Path(name), time.Time{}, time.Now()); err != nil {
				return err
			}
		}
	}
	return err
}

// emptyTargetTemp clears CARGO_TARGET_TMPDIR, which would carry one run's files into the next.
func emptyTargetTemp(c *workspace.Copy) error {
	folder := filepath.Join(targetFolder(c), "tmp")
	if err := workspace.RemoveAll(folder); err != nil {
		return err
	}
	return os.MkdirAll(folder, 0o755)
}
