// Package reported drives any test command that writes a JUnit or TAP report.
// It cannot select tests, so every run is the whole command.
package reported

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/node/modules"
	"github.com/assay-gate/assay/pipeline/run/adapter/python/venv"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// Kind is the adapter.
var Kind = adapter.Kind{Open: open}

type runner struct {
	adapter.Setup
	node   *modules.Install
	python *venv.Environment // nil unless the suite may use one
}

func open(ctx context.Context, setup adapter.Setup) (_ adapter.Runner, err error) {
	if glob := setup.Suite.Report.Path; path.IsAbs(glob) || !filepath.IsLocal(path.Join(setup.Suite.Dir, glob)) {
		return nil, &model.Problem{
			Cause:  "the report " + glob + " lies outside the repository, where private copies would share it",
			Remedy: "In .assay/tests.yaml, have the command write it below the package's root.",
		}
	}
	r := &runner{Setup: setup}
	if r.node, err = modules.Find(ctx, setup.Installed); err != nil {
		return nil, err
	}
	if venv.Wanted(setup) {
		if r.python, err = venv.Find(ctx, setup); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *runner) Describe() adapter.Description {
	d := adapter.Description{Opaque: true, Borrowed: r.node.Folders(), Identity: r.node.Identity()}
	if r.python != nil {
		d.Borrowed, d.Identity = append(d.Borrowed, r.python.Folders()...), d.Identity+r.python.Identity()
	}
	// A program that is named by a path is the commit's, or was borrowed.
	if found, err := process.LookPath(r.Suite.Argv[0], "/", r.Env); err == nil {
		d.Identity += found + model.Stamp(os.Stat(found))
	}
	return d
}

func (r *runner) Furnish(ctx context.Context, c *workspace.Copy) error {
	mayBe := func(family string) bool { return cmp.Or(r.Suite.Family, family) == family }
	err := r.node.Lend(c.Root)
	if err == nil && mayBe("js") && len(r.node.Folders()) > 0 {
		err = r.node.Verify(c.Root, r.Suite)
	}
	if err != nil || r.python == nil {
		return err
	}
	if mayBe("python") {
		err = r.python.Verify(ctx, c)
	}
	return cmp.Or(err, r.python.Lend(ctx, c))
}

func (r *runner) Equip(c *workspace.Copy, dir string, env []string) []string {
	if r.python != nil {
		env = r.python.Activate(c, env)
	}
	return modules.WithBins(env, c.Root, dir)
}

func (r *runner) Build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	if r.python != nil {
		if err := r.python.Compile(ctx, c, edit.File); err != nil {
			return nil, err
		}
	}
	return &program{runner: r, copy: c, control: edit.File == ""}, nil
}

func (r *runner) LoadsElsewhere(ctx context.Context, c *workspace.Copy, file string, carried []string) error {
	if r.python == nil {
		return nil
	}
	return r.python.LoadsElsewhere(ctx, c, file, carried)
}
