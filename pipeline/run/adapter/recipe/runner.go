package recipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

type runner struct {
	*recipe
	adapter.Setup
	command []string // the suite's own, with its launcher
	folder  string   // where it builds, if its options say

	mu           sync.Mutex
	benches      map[*workspace.Copy]*bench
	slowestBuild time.Duration
}

func open(known *recipe, setup adapter.Setup) (adapter.Runner, error) {
	r := &runner{recipe: known, Setup: setup, benches: map[*workspace.Copy]*bench{}}
	r.command = slices.Concat(setup.Suite.Launcher, r.withoutDropped(setup.Suite.Argv))
	if r.folder = folderOf(r.command, r.Folder); filepath.IsAbs(r.folder) {
		return nil, &model.Problem{
			Cause:  "the build folder " + r.folder + " lies outside the repository, where private copies would share it",
			Remedy: "In .assay/tests.yaml, give a command that builds below the package's root.",
		}
	}
	for _, program := range r.Programs {
		if _, err := process.LookPath(program, "/", setup.Env); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// installed returns those of the paths that the installed tree has, in the suite's folder or one above it.
func (r *runner) installed(globs []string) (found []string) {
	for _, dir := range model.Upwards(r.Suite.Dir) {
		for _, glob := range globs {
			names, _ := fs.Glob(os.DirFS(filepath.Join(r.Installed, dir)), glob)
			for _, name := range names {
				found = append(found, path.Join(dir, name))
			}
		}
	}
	return found
}

func (r *runner) Describe() adapter.Description {
	d := adapter.Description{RunsBuildSteps: true}
	for _, cache := range r.Caches {
		d.Caches = append(d.Caches, expand(cache, r.Setup.Env))
	}
	for _, lent := range r.installed(slices.Concat(r.Copies, r.Links)) {
		d.Borrowed = append(d.Borrowed, filepath.Join(r.Installed, lent))
	}
	// A build folder knows the checkout by its absolute path.
	for _, mark := range r.installed(r.Products) {
		d.Borrowed = append(d.Borrowed, filepath.Join(r.Installed, path.Dir(mark)))
	}
	var facts []string
	for _, name := range slices.Concat(r.Programs, r.Identity) {
		name = expand(name, r.Setup.Env)
		program, _ := process.LookPath(name, "/", r.Setup.Env)
		facts = append(facts, name, program, model.Stamp(os.Stat(program)))
		for _, file := range r.installed([]string{name}) {
			file = filepath.Join(r.Installed, file)
			facts = append(facts, file, model.Stamp(os.Stat(file)))
		}
	}
	d.Identity = model.Digest(facts...)
	return d
}

func (r *runner) Furnish(ctx context.Context, c *workspace.Copy) error {
	r.mu.Lock()
	r.benches[c] = &bench{configured: map[string]bool{}}
	r.mu.Unlock()
	c.Volatile = r.Volatile
	if err := cmp.Or(r.copyShims(shimsOf(c)), r.lend(c)); err != nil {
		return err
	}
	for _, step := range r.Ready {
		if _, err := os.Stat(c.Path(path.Join(r.Suite.Dir, step.If))); err != nil || step.For.Value != "" && !matches(step.For, strings.Join(r.command, " ")) {
			continue
		}
		const patience = 30 * time.Minute
		command := model.Command{Dir: r.Suite.Dir, Argv: r.values(c, adapter.Edit{}).words(step.Run)}
		ended, err := r.run(ctx, c, command, adapter.Edit{}, process.Limits{Wall: patience})
		if err != nil {
			return err
		}
		if !ended.OK() {
			return r.lacks(step.Lacks, ended)
		}
	}
	return nil
}

// copyShims makes each one executable, since embedded files have no mode.
func (r *runner) copyShims(folder string) error {
	err := cmp.Or(workspace.RemoveAll(folder), os.CopyFS(folder, r.shims))
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		err = errors.Join(err, os.Chmod(filepath.Join(folder, entry.Name()), 0o700))
	}
	return err
}

func (r *runner) lend(c *workspace.Copy) error {
	err := c.CarryFrom(r.Installed, r.installed(r.Copies))
	root, failed := os.OpenRoot(c.Root)
	if failed != nil {
		return failed
	}
	for _, lent := range r.installed(r.Links) {
		if _, absent := root.Lstat(lent); absent != nil {
			err = errors.Join(err, root.MkdirAll(path.Dir(lent), 0o755), root.Symlink(filepath.Join(r.Installed, lent), lent))
		}
	}
	for to, shim := range r.Places {
		content, unread := fs.ReadFile(r.shims, shim)
		err = errors.Join(err, unread, c.Write(path.Join(r.Suite.Dir, to), content))
	}
	return errors.Join(err, root.Close())
}

func (r *runner) lacks(what string, ended process.Result) error {
	return &model.Problem{
		Cause:  what + ": " + process.LastLines(ended.Output),
		Remedy: "Run `" + cmp.Or(r.Suite.Setup, r.Suite.Declared) + "` until it passes, then run Assay again.",
	}
}

func (r *runner) run(ctx context.Context, c *workspace.Copy, command model.Command, edit adapter.Edit, limits process.Limits) (process.Result, error) {
	env := slices.Concat(r.environment(c, edit), command.Env)
	ended, err := c.Run(ctx, process.Spec{Argv: command.Argv, Dir: command.Dir, Env: env, Limits: limits})
	ended.Output = c.Plain(ended.Output)
	return ended, err
}

// LoadsElsewhere reads what the shim saw loaded in the canary's run. A twin has the file's path, or its name and text.
func (r *runner) LoadsElsewhere(_ context.Context, c *workspace.Copy, file string, _ []string) error {
	loaded, _ := os.ReadFile(loadedList(c)) // a runner without a shim leaves none
	original, _ := os.ReadFile(filepath.Join(r.Installed, file))
	below := "/" + strings.TrimPrefix(file, r.Suite.Dir+"/")
	for other := range strings.SplitSeq(string(loaded), "\n") {
		if path.Base(other) != path.Base(file) || other == c.Path(file) {
			continue
		}
		samePath := strings.HasSuffix(other, below) && !strings.HasPrefix(other, c.Root+"/")
		if twin, err := os.ReadFile(other); samePath || err == nil && string(twin) == string(original) {
			return &model.Problem{
				Cause:  fmt.Sprintf("the tests load %s in place of %s", c.Plain(other), file),
				Remedy: "Have the tests load the project by a path from their own folder, or remove that copy.",
			}
		}
	}
	return nil
}
