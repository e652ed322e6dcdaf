// Package node drives Vitest, Jest, Mocha and `node --test`. A dialect spells
// each runner's command line, and a reporter in shims/ sends back its results.
// The workers in shims/warm run woven mutants without a new start of the runner.
package node

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/node/modules"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// The adapters.
var (
	Vitest = vitest.kind()
	Jest   = jest.kind()
	Mocha  = mocha.kind()
	Test   = nodeTest.kind()
)

//go:embed shims
var shims embed.FS

type runner struct {
	*dialect
	line
	suite       model.Suite
	env         []string
	install     *modules.Install
	description adapter.Description
	siblings    siblings
	rehearsal   rehearsal
	// leavers holds the units that end their own process also without a mutant.
	leavers sync.Map
}

func (d *dialect) kind() adapter.Kind {
	return adapter.Kind{Open: d.open, Manifest: modules.ManifestName, ReadManifest: modules.ReadManifest}
}

func (d *dialect) open(ctx context.Context, setup adapter.Setup) (adapter.Runner, error) {
	version, err := d.nodeVersion(ctx, setup)
	if err != nil {
		return nil, err
	}
	r := &runner{dialect: d, line: d.parse(setup.Suite.Argv), suite: setup.Suite, env: setup.Env}
	if r.install, err = modules.Find(ctx, setup.Installed); err != nil {
		return nil, err
	}
	program, err := r.findProgram(setup.Installed)
	if err != nil {
		return nil, err
	}
	identity := []string{version, program, r.install.Identity()}
	for _, name := range known().Identity {
		identity = append(identity, process.Getenv(r.env, name))
	}
	r.description = adapter.Description{Identity: model.Digest(identity...), Borrowed: r.install.Folders(), Serial: r.serial, Opaque: r.wrapped}
	return r, nil
}

func (d *dialect) nodeVersion(ctx context.Context, setup adapter.Setup) (string, error) {
	if _, err := process.LookPath("node", setup.Installed, setup.Env); err != nil {
		return "", &model.Problem{
			Cause:  "`node` is not on PATH, so the JavaScript tests cannot run",
			Remedy: "Install Node.js (https://nodejs.org), or add its bin folder to PATH.",
		}
	}
	// A version manager chooses by the folder.
	var out strings.Builder
	ended, err := process.Run(ctx, process.Spec{Argv: []string{"node", "--version"}, Dir: setup.Installed, Env: setup.Env, Stdout: &out})
	version, oldest := strings.TrimSpace(out.String()), known().Runners[d.name].OldestNode
	switch {
	case err != nil:
		return "", err
	case !ended.OK():
		return "", &model.Problem{Cause: "`node --version` fails: " + process.LastLines(ended.Output), Remedy: "Mend the Node.js installation until it passes."}
	case semver.Compare(version, oldest) < 0:
		return "", &model.Problem{Cause: fmt.Sprintf("Assay needs Node.js %s or later, and found %s", oldest, version), Remedy: "Put a newer Node.js on PATH."}
	}
	return version, nil
}

// findProgram returns the real file of the suite's program.
func (r *runner) findProgram(installed string) (string, error) {
	if _, err := os.Stat(filepath.Join(installed, ".pnp.cjs")); err == nil {
		return "", &model.Problem{
			Cause:  "Assay cannot borrow a Yarn Plug'n'Play install",
			Remedy: "Run `YARN_NODE_LINKER=node-modules yarn install`, which fills node_modules.",
		}
	}
	found, err := process.LookPath(r.program[0], filepath.Join(installed, r.suite.Dir), modules.WithBins(r.env, installed, r.suite.Dir))
	if err != nil {
		return "", modules.NotInstalled(r.suite, "`"+path.Base(r.program[0])+"` is not installed, so the tests cannot run")
	}
	return filepath.EvalSymlinks(found)
}

func (r *runner) Describe() adapter.Description { return r.description }

func (r *runner) Furnish(_ context.Context, c *workspace.Copy) error {
	r.siblings.forget(c)
	if err := errors.Join(r.install.Lend(c.Root, r.suite.Build...), os.RemoveAll(shimPath(c, "")), os.CopyFS(c.Scratch, shims)); err != nil {
		return err
	}
	return r.install.Verify(c.Root, r.suite)
}

func shimPath(c *workspace.Copy, name string) string { return filepath.Join(c.Scratch, "shims", name) }

func (r *runner) Equip(c *workspace.Copy, dir string, env []string) []string {
	return modules.WithBins(env, c.Root, dir)
}

func (r *runner) Build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	tests := &program{runner: r, copy: c, isControl: edit.File == ""}
	if edit.File != "" && !edit.NotCode {
		if vetted, err := checkSyntax(ctx, c, edit.File); err != nil {
			return nil, err
		} else if !vetted {
			tests.unvetted = edit.File
		}
	}
	return tests, r.siblings.build(ctx, tests, edit.File)
}

// scriptEnv is what a package manager gives the suite's script.
func (r *runner) scriptEnv(c *workspace.Copy) []string {
	own := modules.Owner(c.Root, r.suite.Dir)
	return slices.Concat(r.Equip(c, r.suite.Dir, r.env), own.Variables())
}
