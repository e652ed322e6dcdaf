package gotest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A goPackage is what `go list` says of one package.
type goPackage struct {
	ImportPath, Dir, ForTest                     string
	DepOnly, Incomplete                          bool
	GoFiles, CgoFiles, TestGoFiles, XTestGoFiles []string
	IgnoredGoFiles, Imports                      []string
	Module                                       *struct{ Path, Dir string }

	dir, moduleDir string // from the repo's root
}

const listedFields = "ImportPath,Dir,ForTest,DepOnly,Incomplete,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles,IgnoredGoFiles,Imports,Module"

func (p *goPackage) testFiles() []string { return slices.Concat(p.TestGoFiles, p.XTestGoFiles) }

// runsTests is false for a package that the suite only imports.
func (p *goPackage) runsTests() bool { return len(p.testFiles()) > 0 && !p.DepOnly }

// binaryName is the name that the go command gives the package's test binary.
func (p *goPackage) binaryName() string {
	name := p.ImportPath
	if prefix, major, ok := module.SplitPathVersion(name); ok && strings.HasPrefix(major, "/") {
		name = prefix
	}
	return path.Base(name) + ".test"
}

// A graph holds a suite's packages and all that they import.
type graph struct {
	roots       []*goPackage          // those that the command names
	owners      map[string]*goPackage // by the path of each compiled file in the repo
	constrained map[string]bool       // the files that build constraints leave out
	importers   map[string][]string
	complete    bool // every import was found
}

func (r *runner) list(ctx context.Context, c *workspace.Copy) (*graph, error) {
	r.listing.Lock()
	defer r.listing.Unlock()
	if known := r.packages[c.Commit]; known != nil {
		return known, nil
	}
	var out bytes.Buffer
	argv := slices.Concat([]string{r.program, "list", "-e", "-deps", "-test", "-json=" + listedFields}, r.build, r.patterns)
	ended, err := c.Run(ctx, process.Spec{Argv: argv, Dir: r.dir, Env: r.env, Stdout: &out})
	if err != nil {
		return nil, err
	}
	if !ended.OK() {
		return nil, r.blameEnvironment(ctx, c, &adapter.BuildError{Output: ended.Output})
	}
	g := &graph{owners: map[string]*goPackage{}, constrained: map[string]bool{}, importers: map[string][]string{}, complete: true}
	for decoder := json.NewDecoder(&out); decoder.More(); {
		p := &goPackage{}
		if err := decoder.Decode(p); err != nil {
			return nil, fmt.Errorf("cannot read the output of `go list`: %w", err)
		}
		g.add(p, c.Root)
	}
	if g.complete {
		r.packages[c.Commit] = g
	}
	return g, nil
}

func (g *graph) add(p *goPackage, root string) {
	g.complete = g.complete && !p.Incomplete
	// A package that is rebuilt for a test is listed again, as "path [other.test]".
	for _, imported := range p.Imports {
		g.importers[imported] = append(g.importers[imported], p.ImportPath)
	}
	if original, _, rebuilt := strings.Cut(p.ImportPath, " ["); rebuilt {
		g.importers[original] = append(g.importers[original], p.ImportPath)
		return
	}
	if generatedMain := len(p.GoFiles) == 1 && filepath.IsAbs(p.GoFiles[0]); generatedMain {
		return
	}
	p.dir, _ = filepath.Rel(root, p.Dir)
	if !p.DepOnly {
		g.roots = append(g.roots, p)
	}
	if !filepath.IsLocal(p.dir) {
		return
	}
	if p.Module != nil {
		p.moduleDir, _ = filepath.Rel(root, p.Module.Dir)
	}
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		g.owners[path.Join(p.dir, name)] = p
	}
	for _, name := range p.IgnoredGoFiles {
		g.constrained[path.Join(p.dir, name)] = true
	}
}

// affectedBy returns the files' own packages, then those whose tests import one
// of them or can start a process, which might build and run any code at all.
func (g *graph) affectedBy(files []string) []*goPackage {
	var affected []*goPackage
	pending := []string{"os/exec"}
	for _, file := range files {
		if p := g.owners[file]; p != nil && !slices.Contains(affected, p) {
			affected, pending = append(affected, p), append(pending, p.ImportPath)
		}
	}
	reached := map[string]bool{}
	for len(pending) > 0 {
		next := pending[0]
		// The fuzzing engine, which every test binary has, starts only the binary itself.
		if pending = pending[1:]; !reached[next] && next != "internal/fuzz" {
			reached[next], pending = true, append(pending, g.importers[next]...)
		}
	}
	for _, p := range g.roots {
		if reached[p.ImportPath+".test"] && !slices.Contains(affected, p) {
			affected = append(affected, p)
		}
	}
	// A package that the command does not name is built through its importers.
	return slices.DeleteFunc(affected, func(p *goPackage) bool { return p.DepOnly })
}
