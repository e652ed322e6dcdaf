package cargotest

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

//go:embed switch.rs
var switchSource string

const (
	switchName = "assay_"
	// switchLibrary lies in the root of a woven copy, where every build that a test or a step starts finds it.
	switchLibrary = "lib" + switchName + ".rlib"
	capacity      = 1 << 16 // as in switch.rs
	mostRounds    = 10
)

func switchFlags(root string) []string {
	return []string{"--extern", switchName + "=" + filepath.Join(root, switchLibrary), "-L", "dependency=" + root}
}

// Switch weaves the mutants into their files and builds until the compiler is
// content. It calls none invalid: a refused one is left to its real edit.
func (r *runner) Switch(ctx context.Context, c *workspace.Copy, sources map[string][]byte, mutants []*model.Mutant) (adapter.Switchboard, error) {
	b := newBoard(r, c, mutants)
	woven := newWeaving(sources, mutants[:min(len(mutants), capacity)])
	if len(woven.strands()) == 0 {
		return b, nil
	}
	library, err := b.compileSwitch(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(b.put(c, switchLibrary, library), startTrace(b.stray)); err != nil {
		return nil, err
	}
	for round := 1; len(woven.strands()) > 0; round++ {
		if err := b.write(c, woven); err != nil {
			return nil, err
		}
		b.first, err = b.build(ctx, c)
		if _, refused := errors.AsType[*adapter.BuildError](err); err != nil && !refused {
			return nil, err
		}
		if round < mostRounds && woven.blame(b.first.complaints) {
			continue
		}
		if err != nil {
			return nil, err
		}
		return b, b.admit(ctx, woven)
	}
	return b, nil
}

// Reading a static in a const fn came with Rust 1.83.
var beforeStaticsInConst = regexp.MustCompile(`\nrelease: 1\.([0-7]\d|8[0-2])\.`)

// compileSwitch builds the switch with the repo's toolchain, once for each copy.
func (b *board) compileSwitch(ctx context.Context, c *workspace.Copy) ([]byte, error) {
	triple := cmp.Or(b.checkoutIn(c).triple, b.host)
	folder := filepath.Join(c.Keep, "cargo", "switch")
	library := filepath.Join(folder, model.Digest(switchSource, b.description.Identity, triple, b.stray)+".rlib")
	if built, err := os.ReadFile(library); err == nil {
		return built, nil
	}
	source := filepath.Join(folder, "switch.rs")
	if err := errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o755), os.WriteFile(source, []byte(switchSource), 0o600)); err != nil {
		return nil, err
	}
	argv := slices.Concat([]string{cmp.Or(process.Getenv(b.Env, "RUSTC"), "rustc")}, b.cargo[1:], []string{
		source, "--crate-name", switchName, "--crate-type=rlib", "--edition=2021", "--cap-lints=allow", "-O", "--target", triple, "--out-dir", folder,
	})
	if !beforeStaticsInConst.MatchString(b.description.Identity) {
		argv = append(argv, "--cfg=statics_in_const")
	}
	env := slices.Concat(b.Env, []string{"ASSAY_VARIABLE=" + b.variable, "ASSAY_STRAY=" + b.stray})
	if ended, err := c.Run(ctx, process.Spec{Argv: argv, Dir: b.Suite.Dir, Env: env}); err != nil && ctx.Err() == nil {
		return nil, &adapter.BuildError{Output: err.Error()}
	} else if !ended.OK() || err != nil {
		return nil, cmp.Or[error](err, &adapter.BuildError{Output: ended.Output})
	}
	if err := os.Rename(filepath.Join(folder, switchLibrary), library); err != nil {
		return nil, err
	}
	return os.ReadFile(library)
}

func (b *board) write(c *workspace.Copy, woven weaving) error {
	for name, file := range woven {
		if err := file.weave(); err != nil {
			return err
		}
		if err := b.put(c, name, file.Text); err != nil {
			return err
		}
	}
	return nil
}

// put leaves a file that has not changed alone, and so the crates that have already been built.
func (b *board) put(c *workspace.Copy, name string, content []byte) error {
	if bytes.Equal(b.Woven[name], content) {
		return nil
	}
	b.Woven[name] = content
	return c.Write(name, content)
}

// A build is what came of compiling a woven copy.
type build struct {
	artifacts  []artifact
	launches   []*launch
	complaints []complaint
}

// build compiles a woven copy's tests, those in its docs too. A doc test
// that does not build gives complaints and no error, since rustdoc can still run the others.
func (b *board) build(ctx context.Context, c *workspace.Copy) (made build, err error) {
	log := buildLog{patient: true}
	err = b.compile(ctx, c, wovenEdit, &log)
	for _, refusal := range log.refusals {
		made.complaints = append(made.complaints, refusal.complaint(c, b.checkoutIn(c).workspace))
	}
	if err != nil || len(made.complaints) > 0 {
		return made, cmp.Or[error](err, &adapter.BuildError{Output: log.complaints.String()})
	}
	made.artifacts = log.artifacts
	recorded, err := b.launches(ctx, c, wovenEdit, log.artifacts)
	for _, l := range recorded {
		kept, refused := []*launch{l}, []complaint(nil)
		if l.docs {
			if kept, refused, err = b.keepExamples(ctx, c, l); err != nil {
				break
			}
		}
		made.launches, made.complaints = append(made.launches, kept...), append(made.complaints, refused...)
	}
	return made, err
}

// wovenEdit stands for all of a weaving's edits.
var wovenEdit = adapter.Edit{File: switchLibrary}

// admit holds the woven mutants, but for those that the build runs: in a macro, a build script or a constant.
func (b *board) admit(ctx context.Context, woven weaving) error {
	ranInBuild, err := readTrace(b.stray)
	if err != nil {
		return err
	}
	for _, s := range woven.strands() {
		_, ran := ranInBuild[s.Number]
		if mayRun := b.mayExpectRefusal.Load() && strings.Contains(s.Host().Template, "on_const"); !ran && !mayRun {
			b.Numbers[s.ID] = s.Number
		}
	}
	b.built.Store(b.home, b.first.launches)
	b.portable, err = b.isPortable(ctx)
	return err
}
