package recipe

import (
	"context"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/results"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A bench is what one copy's builds have left since its checkout.
type bench struct {
	configured map[string]bool // the steps that run once, and have passed
	built      bool            // a build has passed
	edited     string          // the file of the last build's edit
	finished   time.Time       // when the last build ended
}

func (r *runner) Build(ctx context.Context, c *workspace.Copy, edit adapter.Edit) (adapter.Program, error) {
	r.mu.Lock()
	b, limits := r.benches[c], process.Limits{Wall: time.Hour}
	if edit.File != "" && b.built {
		// The build runs a mutant that lies in a macro or a generator.
		limits.Wall = process.Patience(r.slowestBuild)
	}
	r.mu.Unlock()
	if err := r.outdate(c, b, edit.File); err != nil {
		return nil, err
	}
	started := time.Now()
	defer func() { b.edited, b.finished = edit.File, time.Now() }()
	for _, step := range r.steps(c, b, edit) {
		as, line := edit, shell.Join(step.Argv)
		if b.configured[step.Dir+"\x00"+line] {
			continue
		} else if matches(r.Once, line) {
			as = adapter.Edit{} // a lenient compiler would answer its questions differently
		}
		switch ended, err := r.run(ctx, c, step, as, limits); {
		case err != nil:
			return nil, err
		case ended.Exceeded != "":
			return nil, &adapter.BuildError{Output: "The build did not end."}
		case !ended.OK() && as.File == "" && matches(r.Missing, ended.Output):
			return nil, r.lacks("`"+line+"` cannot get what the tests need", ended)
		case !ended.OK():
			return nil, &adapter.BuildError{Output: results.FromFirstError(ended.Output)}
		}
		b.configured[step.Dir+"\x00"+line] = matches(r.Once, line)
	}
	b.built = true
	r.mu.Lock()
	defer r.mu.Unlock()
	r.slowestBuild = max(r.slowestBuild, time.Since(started))
	return &program{runner: r, copy: c, edit: edit}, nil
}

// steps returns the suite's own build steps, after those of the recipe that configure and before its others.
func (r *runner) steps(c *workspace.Copy, b *bench, edit adapter.Edit) []model.Command {
	steps := slices.Clone(r.Suite.Build)
	for _, step := range r.recipe.Build {
		done := func(own model.Command) bool { return matches(step.Unless, shell.Join(own.Argv)) }
		// A step for one file would refuse the canary whether or not the tests load it.
		ofOneFile := slices.Contains(placeholder.FindAllString(step.Run.Value, -1), "{file}")
		if slices.ContainsFunc(r.Suite.Build, done) || ofOneFile && (edit.File == "" || edit.Canary || edit.NotCode) {
			continue
		}
		var options []text
		if !b.built {
			options = append(options, step.First)
		}
		if edit.File != "" {
			options = append(options, step.Edited)
		}
		v := r.values(c, edit)
		command, at := model.Command{Dir: r.Suite.Dir, Argv: withOptions(v.words(step.Run), v.words(options...))}, len(steps)
		if matches(r.Once, shell.Join(command.Argv)) {
			at = 0
		}
		steps = slices.Insert(steps, at, command)
	}
	return steps
}

// outdate makes the file that was edited, and the one that was put back, newer
// than all that the last build wrote, by the clock that the build tool reads.
func (r *runner) outdate(c *workspace.Copy, b *bench, file string) error {
	const kernelTick = 15 * time.Millisecond
	if b.finished.IsZero() || len(r.recipe.Build)+len(r.Suite.Build) == 0 {
		return nil
	}
	due := b.finished
	if slices.Contains(r.CoarseClock, runtime.GOOS) {
		due = due.Truncate(time.Second).Add(time.Second)
	}
	time.Sleep(time.Until(due.Add(kernelTick)))
	for _, name := range []string{b.edited, file} {
		if name == "" {
			continue
		}
		// A write takes its time from the file system's clock, which no product can be behind.
		content, err := os.ReadFile(c.Path(name))
		if err == nil {
			err = c.Write(name, content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
