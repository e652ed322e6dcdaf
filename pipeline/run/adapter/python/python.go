// Package python drives pytest, unittest and Django's test command. It runs the
// repository's own command, and a shim inside it selects and reports the tests.
package python

import (
	"context"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/manifest"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// The adapters.
var (
	Pytest   = kind(dialect{needs: "pytest", shim: "pytest", plugin: "assay_shim.for_pytest"})
	Unittest = kind(dialect{needs: "unittest", shim: "unittest"})
	Django   = kind(dialect{needs: "django", shim: "unittest", adjust: forDjango})
)

// A dialect is what sets one runner apart.
type dialect struct {
	needs  string // the package that it cannot run without
	shim   string // the part of the shim that serves it
	plugin string
	adjust func(argv []string) []string
}

const pyproject = "pyproject.toml"

func kind(d dialect) adapter.Kind {
	return adapter.Kind{Open: d.open, Manifest: pyproject, ReadManifest: func(content []byte) (string, []string) {
		file := manifest.ReaderOf(pyproject)(content)
		return file.Project, file.Names()
	}}
}

type runner struct {
	dialect
	*venv.Environment
	adapter.Setup
}

func (d dialect) open(ctx context.Context, setup adapter.Setup) (adapter.Runner, error) {
	environment, err := venv.Find(ctx, setup)
	if err != nil {
		return nil, err
	}
	if err := environment.Require(d.needs); err != nil {
		return nil, err
	}
	plain := &runner{d, environment, setup}
	// A build step would copy or compile the woven files, and could do so without the switch.
	if isPython(setup.Suite.Argv[0]) && len(setup.Suite.Build) == 0 {
		return switcher{plain}, nil
	}
	return plain, nil
}

func (r *runner) Describe() adapter.Description {
	identity := r.Identity()
	for _, name := range venv.Known().Identity {
		identity += " " + process.Getenv(r.Env, name)
	}
	return adapter.Description{Identity: identity, Borrowed: r.Folders(), SwitchesAlone: true, Opaque: !isPython(r.Suite.Argv[0])}
}

func (r *runner) Furnish(ctx context.Context, c *workspace.Copy) error {
	if err := r.Verify(ctx, c); err != nil {
		return err
	}
	return r.Lend(ctx, c)
}

func (r *runner) Equip(c *workspace.Copy, _ string, env []string) []string { return r.Activate(c, env) }

func (r *runner) Build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	if err := r.Compile(ctx, c, edit.File); err != nil {
		return nil, err
	}
	return &program{runner: r, copy: c, control: edit.File == ""}, nil
}
