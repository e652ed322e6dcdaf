package gotest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

func (r *runner) Build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	packages, err := r.list(ctx, c)
	if err != nil {
		return nil, err
	}
	chosen, flags := packages.roots, r.vet
	if edit.File != "" {
		// A mutant that only vet objects to must still meet the tests.
		flags = []string{"-vet=off"}
		if !edit.Whole {
			chosen = packages.affectedBy([]string{edit.File})
		}
	}
	binaries, err := r.compile(ctx, c, "plain", chosen, flags)
	if _, refused := errors.AsType[*adapter.BuildError](err); refused && edit.File == "" && !packages.complete {
		return nil, r.blameEnvironment(ctx, c, err)
	}
	built := &program{runner: r, copy: c, binaries: binaries}
	if edit.File == "" {
		built.places = locateTests(c, chosen)
	}
	return built, err
}

// blameEnvironment tells a module that cannot be had from code that is broken.
func (r *runner) blameEnvironment(ctx context.Context, c *workspace.Copy, buildErr error) error {
	ended, err := r.goCommand(ctx, c, nil, "mod", "download")
	if err != nil || ended.OK() {
		return cmp.Or(err, buildErr)
	}
	return &model.Problem{
		Cause:  "the Go modules that the tests need cannot be had: " + strings.TrimSpace(ended.Output),
		Remedy: "Run `go mod download` in " + r.dir + " until it passes, then run Assay again.",
	}
}

// compile builds each package, and its test binary if it has tests.
func (r *runner) compile(ctx context.Context, c *workspace.Copy, shelf string, packages []*goPackage, flags []string) ([]binary, error) {
	// go names a binary after its package's last element, and refuses two of a name.
	var batches [][]string
	var binaries []binary
	taken := map[string]int{}
	folder := func(batch int) string { return filepath.Join(c.Scratch, "go", shelf, fmt.Sprint(batch)) }
	for _, p := range packages {
		batch := taken[p.binaryName()]
		if taken[p.binaryName()]++; batch == len(batches) {
			batches = append(batches, nil)
		}
		batches[batch] = append(batches[batch], p.ImportPath)
		if p.runsTests() {
			binaries = append(binaries, binary{unit: p.dir, path: filepath.Join(folder(batch), p.binaryName())})
		}
	}
	for batch, paths := range batches {
		var complaints bytes.Buffer
		// Without debug information the linker is twice as fast. `go test` omits it too.
		args := slices.Concat([]string{"test", "-c", "-o", folder(batch) + string(os.PathSeparator)}, r.withoutDebugInfo(), flags, paths)
		ended, err := r.goCommand(ctx, c, &complaints, args...)
		if err != nil {
			return nil, err
		}
		if ended.ExitCode < 0 || ended.Exceeded != "" || strings.Contains(ended.Output, "signal: killed") {
			return nil, &model.Problem{Cause: "the Go compiler was killed", Remedy: "Free some memory, or lower --jobs, then run Assay again."}
		}
		if !ended.OK() {
			return nil, &adapter.BuildError{Output: complaints.String()}
		}
	}
	return binaries, nil
}

func (r *runner) goCommand(ctx context.Context, c *workspace.Copy, watch io.Writer, args ...string) (process.Result, error) {
	return c.Run(ctx, process.Spec{Argv: append([]string{r.program}, args...), Dir: r.dir, Env: r.env, Watch: watch})
}
