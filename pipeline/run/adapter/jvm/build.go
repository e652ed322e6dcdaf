package jvm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

func (r *runner) Build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	r.mu.Lock()
	first := !r.sprinted[c.Commit] && edit == adapter.Edit{}
	r.sprinted[c.Commit] = true
	r.mu.Unlock()
	if first {
		return sprint{r, c}, nil
	}
	return r.build(ctx, c, edit)
}

func (r *runner) build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	r.mu.Lock()
	stale, builtBefore := r.stale[c]
	l := r.layouts[c.Commit]
	r.mu.Unlock()

	orders := records{{"mode", "build"}}
	observes := !builtBefore && edit == adapter.Edit{}
	if observes {
		orders.add("mode", "observe")
	}
	if builtBefore {
		stale = slices.Concat(stale, l.affectedBy(edit.File))
		slices.Sort(stale)
		stale = slices.Compact(stale)
		r.markStale(c, stale)
		orders.addEach("part", stale)
	} else {
		orders.add("mode", "all")
	}
	if err := removeProducts(c, l, stale, builtBefore); err != nil {
		return nil, err
	}
	ledger, err := r.compile(ctx, c, orders, edit)
	if err != nil {
		return nil, err
	}
	if l == nil {
		l = r.learnLayout(c, ledger)
	}
	affected := l.affectedBy(edit.File)
	r.markStale(c, affected)
	p := &program{runner: r, copy: c, layout: l, edit: edit, affected: affected}
	if observes {
		p.built = ledger
	}
	return p, nil
}

func (r *runner) learnLayout(c *workspace.Copy, ledger records) *layout {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.layouts[c.Commit] = layoutOf(ledger, c.Root)
	return r.layouts[c.Commit]
}

// forgetBuild has the copy's next build start from nothing.
func (r *runner) forgetBuild(c *workspace.Copy) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.stale, c)
}

func (r *runner) markStale(c *workspace.Copy, parts []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stale[c] = parts
}

// removeProducts leaves nothing for timestamps to decide. They cannot tell, for
// one, that a class holds a constant that was compiled in from the edited file.
func removeProducts(c *workspace.Copy, l *layout, stale []string, builtBefore bool) error {
	if l == nil {
		return nil
	}
	root, err := os.OpenRoot(c.Root)
	if err != nil {
		return err
	}
	for part, products := range l.products {
		for _, product := range products {
			if !builtBefore || slices.Contains(stale, part) {
				err = errors.Join(err, root.RemoveAll(product))
			}
		}
	}
	return errors.Join(err, root.Close())
}

func (r *runner) compile(ctx context.Context, c *workspace.Copy, orders records, edit adapter.Edit) (records, error) {
	var limits process.Limits
	if edit.File != "" {
		limits.Wall = r.patience()
		orders.add("mode", "lenient")
		orders.add("strict", r.known.StrictOptions)
	}
	ledger, ended, err := r.start(ctx, c, orders, edit, limits)
	switch {
	case err != nil:
		return nil, err
	case ended.Exceeded == process.WallTime:
		return nil, &adapter.BuildError{Output: "The build did not end."}
	case !ledger.ended():
		return nil, r.problem(fmt.Sprintf("%s did not start, or did not come to its end: %s", r.name, process.LastLines(ended.Output)))
	case !ended.OK():
		return nil, &adapter.BuildError{Output: ended.Output}
	}
	r.learnPace(ended.Usage.Wall)
	return ledger, nil
}

func (r *runner) learnPace(build time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.slowestBuild = max(r.slowestBuild, build)
}

// patience bounds a mutant's build, which runs the mutant if that is in an annotation processor or a plugin.
func (r *runner) patience() time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	return process.Patience(r.slowestBuild)
}

// Survey answers from the control's build.
func (r *runner) Survey(_ context.Context, c *workspace.Copy, files []string) (map[string]string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	reasons := map[string]string{}
	for _, file := range files {
		if len(r.layouts[c.Commit].compilers[file]) == 0 {
			reasons[file] = "the test command does not compile it as main code"
		}
	}
	return reasons, nil
}
