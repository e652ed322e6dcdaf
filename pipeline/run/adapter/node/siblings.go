package node

import (
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay-gate/assay/evidence/source"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/node/modules"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// siblings builds the workspace packages that a suite imports in their built
// form, where none of the suite's own steps does.
type siblings struct {
	deciding sync.Once
	dirs     []string // each after those that it needs
	err      error
	// current holds, for each copy, how many of dirs are built from unedited code.
	current sync.Map
}

func (s *siblings) forget(c *workspace.Copy) { s.current.Delete(c) }

// build brings the copy's built packages up to date with its files. The first call is the control's.
func (s *siblings) build(ctx context.Context, p *program, edited string) error {
	s.deciding.Do(func() { s.err = s.decide(ctx, p) })
	if s.err != nil {
		return s.err
	}
	return s.rebuild(ctx, p, edited)
}

// decide builds nothing if the tests pass without it, as they do where an alias leads them to the sources.
func (s *siblings) decide(ctx context.Context, p *program) error {
	var unbuilt []string
	for _, sibling := range modules.Owner(p.copy.Root, p.suite.Dir).Siblings() {
		if sibling.AwaitsBuild() {
			unbuilt = append(unbuilt, sibling.Dir)
		}
	}
	if len(unbuilt) == 0 {
		return nil
	}
	report, err := p.experiment(ctx, true)
	if _, unresolved := errors.AsType[*adapter.BuildError](err); unresolved || len(report.Failures(nil)) > 0 {
		s.dirs, err = unbuilt, nil
	}
	return err
}

func (s *siblings) rebuild(ctx context.Context, p *program, edited string) error {
	unedited := len(s.dirs)
	if owner := modules.Owner(p.copy.Root, path.Dir(edited)).Dir; edited != "" && owner != modules.Owner(p.copy.Root, p.suite.Dir).Dir {
		unedited = max(slices.Index(s.dirs, owner), 0) // any of them may bundle a package that has no build
	}
	stored, _ := s.current.Load(p.copy)
	current, _ := stored.(int)
	from := min(current, unedited)
	s.current.Store(p.copy, from)
	for _, dir := range s.dirs[from:] {
		ended, err := p.copy.Run(ctx, process.Spec{Argv: known().Build, Dir: dir, Env: p.env, Limits: patient("")})
		if err != nil {
			return err
		}
		if !ended.OK() {
			return &adapter.BuildError{Output: p.copy.Plain(ended.Output)}
		}
	}
	s.current.Store(p.copy, unedited)
	return nil
}

// addProducts builds the packages from files, and adds what that makes to them, so that no other copy has to build.
func (s *siblings) addProducts(ctx context.Context, p *program, files map[string][]byte) error {
	if len(s.dirs) == 0 {
		return nil
	}
	for file, content := range files {
		if err := p.copy.Write(file, content); err != nil {
			return err
		}
	}
	s.forget(p.copy)
	defer s.forget(p.copy)
	if err := s.rebuild(ctx, p, ""); err != nil {
		return err
	}
	list := append([]string{"--literal-pathspecs", "ls-files", "-z", "--others", "--exclude=node_modules", "--"}, s.dirs...)
	products, err := source.Output(p.copy.Git(ctx, list...))
	for product := range strings.FieldsFuncSeq(string(products), func(r rune) bool { return r == 0 }) {
		if content, notAFile := os.ReadFile(p.copy.Path(product)); notAFile == nil {
			files[product] = content
		}
	}
	return err
}

// patient ends only a run that would never end.
func patient(string) process.Limits { return process.Limits{Wall: time.Hour} }

// experiment runs the tests for the adapter's own information, and clears up after them.
func (p *program) experiment(ctx context.Context, stopEarly bool) (adapter.Report, error) {
	clean, err := p.copy.Snapshot()
	if err != nil {
		return adapter.Report{}, err
	}
	report, err := p.Run(ctx, adapter.Request{StopEarly: stopEarly, Limits: patient})
	_, untidy := p.copy.Tidy(clean)
	return report, errors.Join(err, untidy)
}
