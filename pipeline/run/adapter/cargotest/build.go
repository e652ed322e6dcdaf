package cargotest

import (
	"context"
	"encoding/json"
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
	artifacts, err := r.compile(ctx, c, edit)
	if err != nil {
		return nil, err
	}
	if r.nextest {
		return r.nextestProgram(ctx, c, edit)
	}
	state := r.checkoutIn(c)
	if state.launches == nil {
		if state.launches, err = r.record(ctx, c, edit, artifacts); err != nil {
			return nil, err
		}
	}
	return &program{runner: r, copy: c, edit: edit, checkout: state}, nil
}

// An artifact is what cargo says of one compiled target.
type artifact struct {
	ManifestPath string `json:"manifest_path"`
	Target       struct {
		Name    string
		SrcPath string `json:"src_path"`
	}
	Profile    struct{ Test bool }
	Filenames  []string
	Executable string
}

// A buildLog follows cargo's JSON messages.
type buildLog struct {
	artifacts  []artifact
	complaints strings.Builder
	finished   bool // cargo got as far as compiling
	// refuse, if set, is called for a warning that is an error without the cap on lints.
	refuse func()
}

// errorsByDefault are the lints that a mutant can trip and that rustc denies
// unasked. The last is all that stops a constant with an endless loop.
var errorsByDefault = []string{"arithmetic_overflow", "overflowing_literals", "unconditional_panic", "long_running_const_eval"}

func (l *buildLog) read(line []byte) {
	var event struct {
		artifact
		Reason  string
		Message struct {
			Level, Rendered string
			Code            struct{ Code string }
		}
	}
	if json.Unmarshal(line, &event) != nil {
		return // a procedural macro may print anything
	}
	switch message := event.Message; {
	case event.Reason == "compiler-artifact":
		l.artifacts = append(l.artifacts, event.artifact)
	case event.Reason == "build-finished":
		l.finished = true
	case strings.HasPrefix(message.Level, "error"):
		l.complain(message.Rendered)
	case l.refuse != nil && slices.Contains(errorsByDefault, message.Code.Code):
		l.complain(message.Rendered)
		l.refuse()
	}
}

// complain drops repeats: a library is compiled once with its tests and once without.
func (l *buildLog) complain(text string) {
	if !strings.Contains(l.complaints.String(), text) {
		l.complaints.WriteString(text)
	}
}

// longestMutantBuild ends a build in which a mutated macro or build script never returns.
const longestMutantBuild = 20 * time.Minute

// compile builds all that the command would run. It always builds the same
// packages, because another choice could give their dependencies other features.
func (r *runner) compile(ctx context.Context, c *workspace.Copy, edit adapter.Edit) ([]artifact, error) {
	state := r.checkoutIn(c)
	if !state.built {
		if err := touchUntracked(ctx, c); err != nil {
			return nil, err
		}
		state.built = true
	}
	building, stop := context.WithCancel(ctx)
	defer stop()
	var log buildLog
	spec := process.Spec{
		Argv: r.testCommand("--no-run", "--message-format=json"), Dir: r.Suite.Dir, Env: r.environment(c, edit, r.Env),
		Stdout: &process.Lines{Each: log.read},
	}
	if r.docOnly { // cargo refuses --no-run here
		spec.Argv, spec.Env = r.testCommand("--message-format=json"), append(spec.Env, "RUSTDOC=true")
	}
	if edit.File != "" {
		log.refuse, spec.Limits.Wall = stop, longestMutantBuild
	}
	ended, err := c.Run(building, spec)
	switch refused := building.Err() != nil && ctx.Err() == nil; {
	case refused, err == nil && !ended.OK() && log.complaints.Len() > 0:
		return nil, &adapter.BuildError{Output: log.complaints.String()}
	case err != nil || ended.OK():
		return log.artifacts, err
	case ended.Exceeded != "" && edit.File != "":
		return nil, &adapter.BuildError{Output: "The build passed its limit of " + string(ended.Exceeded) + "."}
	case ended.ExitCode < 0 || strings.Contains(ended.Output, "(signal: 9, SIGKILL"):
		return nil, &model.Problem{Cause: "the Rust compiler was killed", Remedy: "Free some memory, or lower --jobs, then run Assay again."}
	case !log.finished && state.workspace != "":
		return nil, &model.Problem{
			Cause:  "cargo cannot get as far as compiling: " + process.LastLines(ended.Output),
			Remedy: "Run `cargo fetch` in " + state.workspace + " until it passes, and commit any change to Cargo.lock.",
		}
	}
	return nil, &adapter.BuildError{Output: ended.Output}
}

func (r *runner) testCommand(extra ...string) []string {
	return slices.Concat(r.cargo, []string{"test"}, r.build, extra)
}

// touchUntracked renews the files that were carried into the copy with their old
// timestamps. Cargo would otherwise keep what it built from another version of them.
func touchUntracked(ctx context.Context, c *workspace.Copy) error {
	out, err := source.Output(source.Command(ctx, c.Root, "ls-files", "-z", "--others"))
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
