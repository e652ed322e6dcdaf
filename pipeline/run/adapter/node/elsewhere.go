package node

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/node/modules"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

func (r *runner) LoadsElsewhere(ctx context.Context, c *workspace.Copy, file string, carried []string) error {
	owner, own := modules.Owner(c.Root, path.Dir(file)), modules.Owner(c.Root, r.suite.Dir)
	if slices.ContainsFunc(append(own.Siblings(), own), func(p modules.Package) bool { return p.HoldsCopyOf(owner) }) {
		return &model.Problem{
			Cause:  fmt.Sprintf("the tests in %s load an installed copy of %s, so no mistake in %s can reach them", own.Dir, owner.Dir, file),
			Remedy: "Depend on that package through a link: `workspace:` without `injected`, or `link:`.",
		}
	}
	stale := staleProducts(c, owner, file, carried)
	if len(stale) == 0 {
		return nil
	}
	if needed, err := (&program{runner: r, copy: c}).needs(ctx, stale); err != nil || !needed {
		return err
	}
	return &model.Problem{
		Cause:  fmt.Sprintf("the tests load %s, which nothing rebuilds, so no mistake in %s can reach them", stale[0], file),
		Remedy: "Build before the tests: add a `pretest` script, or put the build in the command in .assay/tests.yaml.",
	}
}

// staleProducts returns the scripts that look built from file, unless one has been built since it was edited.
func staleProducts(c *workspace.Copy, owner modules.Package, file string, carried []string) (products []string) {
	scripts, _ := doublestar.Glob(os.DirFS(c.Path(owner.Dir)), "**/*.{js,mjs,cjs}", doublestar.WithNoFollow(), doublestar.WithFilesOnly())
	for _, script := range scripts {
		script = path.Join(owner.Dir, script)
		isIgnored := slices.ContainsFunc(carried, func(brought string) bool { return model.Below(script, brought) })
		if looksBuiltFrom(script, file, owner, isIgnored) {
			if !isOlder(c.Path(script), c.Path(file)) {
				return nil
			}
			products = append(products, script)
		}
	}
	return products
}

func isOlder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && first.ModTime().Before(second.ModTime())
}

// looksBuiltFrom reports whether script may be file's compiled twin, or a bundle that holds it.
func looksBuiltFrom(script, file string, owner modules.Package, isIgnored bool) bool {
	if script == file || strings.Contains(script, "node_modules/") || !known().SourceFile.MatchString(file) && !owner.HasBuild() {
		return false
	}
	stem := strings.TrimSuffix(file, path.Ext(file))
	switch isEntry := slices.Contains(owner.Entries(), script); {
	case strings.TrimSuffix(script, path.Ext(script)) == stem:
		return true
	case known().OutputFolder.MatchString(strings.TrimPrefix(script, commonFolder(script, file))):
		return isEntry || isIgnored || strings.HasPrefix(path.Base(script), path.Base(stem)+".")
	default:
		return isEntry && isIgnored
	}
}

// commonFolder returns the start that two paths share, with its slash.
func commonFolder(a, b string) string {
	folder, _ := path.Split(a)
	for !strings.HasPrefix(b, folder) {
		folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
	}
	return folder
}

// needs reports whether fewer tests pass without these files.
func (p *program) needs(ctx context.Context, files []string) (needed bool, err error) {
	with, err := p.experiment(ctx, false)
	if err != nil {
		return false, err
	}
	const aside = ".aside"
	for _, file := range files {
		if err := os.Rename(p.copy.Path(file), p.copy.Path(file+aside)); err != nil {
			return false, err
		}
		defer func() { err = errors.Join(err, os.Rename(p.copy.Path(file+aside), p.copy.Path(file))) }()
	}
	without, err := p.experiment(ctx, false)
	if _, unresolved := errors.AsType[*adapter.BuildError](err); unresolved {
		return true, nil
	}
	return without.Count(adapter.Passed) < with.Count(adapter.Passed), err
}
