package venv

import (
	"context"
	"fmt"
	"path"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// Compile returns an *adapter.BuildError if an edited file is Python and does not compile.
func (e *Environment) Compile(ctx context.Context, c *workspace.Copy, file string) error {
	if path.Ext(file) != ".py" {
		return nil
	}
	// A commit or a build step can supply bytecode, which is trusted by its source's size and second alone.
	if err := workspace.RemoveAll(c.Path(path.Join(path.Dir(file), "__pycache__"))); err != nil {
		return err
	}
	const refused = 65
	argv := []string{e.fact("program"), "-I", "-S", "-B", e.Shim(c, "compiles.py"), file}
	switch ended, err := c.Run(ctx, process.Spec{Argv: argv, Env: e.setup.Env}); {
	case err != nil || ended.OK():
		return err
	case ended.ExitCode == refused:
		return &adapter.BuildError{Output: ended.Output}
	default:
		return fmt.Errorf("cannot compile %s: %s", file, process.LastLines(ended.Output))
	}
}
