package cargotest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A launch is one test process, exactly as cargo starts it. Build scripts, [env],
// library paths and runners all go into that, so it is recorded and not worked out.
type launch struct {
	command // its Dir is from the repo's root
	// unit is the root file of a binary's target. For doc tests it only tells one run of rustdoc from another.
	unit string
	docs bool
	// example is set where the process is one doc test that rustdoc has built.
	example *example
}

// key names the process in a report's usage.
func (l *launch) key() string {
	if l.example != nil {
		return l.example.String()
	}
	return l.unit
}

// whole names all that the process runs.
func (l *launch) whole() adapter.Test {
	if l.example != nil {
		return l.example.Test
	}
	return adapter.Test{Unit: l.unit}
}

// record has cargo run the built tests with stand-ins in place of them and of rustdoc.
func (r *runner) record(ctx context.Context, c *workspace.Copy, edit adapter.Edit, artifacts []artifact) ([]*launch, error) {
	triple := cmp.Or(r.checkoutIn(c).triple, r.host)
	ownRunner, err := r.ownRunner(ctx, c, edit)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp(c.Scratch, "records")
	if err != nil {
		return nil, err
	}
	// Cargo splits a runner at white space, which the stand-in's own path may hold.
	env := process.WithList(r.environment(c, edit, r.Env), "PATH", process.Getenv(r.Env, "PATH"), standInFolder(c))
	runnerVariable := "CARGO_TARGET_" + strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(triple)) + "_RUNNER"
	ended, err := c.Run(ctx, process.Spec{
		Argv: slices.Concat(r.testCommand("--"), r.harness), Dir: r.Suite.Dir,
		Env: append(env, recordsIn+"="+folder, ownRustdoc+"="+process.Getenv(r.Env, "RUSTDOC"),
			runnerVariable+"="+runnerStandIn+" "+strings.Join(ownRunner, " "), "RUSTDOC="+filepath.Join(standInFolder(c), rustdocStandIn)),
	})
	if err != nil {
		return nil, err
	}
	if !ended.OK() {
		return nil, fmt.Errorf("cargo does not say how it runs the tests: %s", process.LastLines(ended.Output))
	}
	records, err := os.ReadDir(folder)
	launches := []*launch{}
	for _, record := range records {
		l, err := readLaunch(c, filepath.Join(folder, record.Name()), artifacts)
		if err != nil {
			return nil, err
		}
		launches = append(launches, l)
	}
	slices.SortFunc(launches, func(a, b *launch) int { return strings.Compare(a.unit, b.unit) })
	return launches, err
}

func readLaunch(c *workspace.Copy, record string, artifacts []artifact) (*launch, error) {
	content, err := os.ReadFile(record)
	if err != nil {
		return nil, err
	}
	l := &launch{}
	if err := json.Unmarshal(content, &l.command); err != nil {
		return nil, err
	}
	l.Dir, _ = fromRoot(c, l.Dir)
	l.Env = process.Unset(l.Env, recordsIn, lenient)
	if i := slices.IndexFunc(artifacts, func(a artifact) bool { return a.Executable != "" && slices.Contains(l.Argv, a.Executable) }); i >= 0 {
		l.unit, _ = fromRoot(c, artifacts[i].Target.SrcPath)
	} else {
		l.docs, l.unit = true, "the doc tests of "+process.Getenv(l.Env, "CARGO_PKG_NAME")
		// Under any runner, rustdoc runs the tests that it has merged in one process.
		if i := slices.Index(l.Argv, runnerStandIn); i > 0 && !slices.Contains(l.Argv, l.Argv[i-1]+"-arg") {
			l.Argv = slices.Delete(l.Argv, i-1, i+1)
		}
	}
	return l, os.Remove(record)
}

var executableLine = regexp.MustCompile("(?m)^ *Executable `(.*)`$")

// ownRunner returns the runner, if any, that the repo or the user has set for the
// tests' platform. Stable cargo shows that only in its verbose output.
func (r *runner) ownRunner(ctx context.Context, c *workspace.Copy, edit adapter.Edit) ([]string, error) {
	if r.docOnly {
		return nil, nil
	}
	var argv []string
	watch := &process.Lines{Each: func(line []byte) {
		if found := executableLine.FindSubmatch(line); found != nil {
			argv, _ = shell.Split(string(found[1]))
		}
	}}
	_, err := c.Run(ctx, process.Spec{Argv: r.testCommand("--no-run", "--verbose"), Dir: r.Suite.Dir, Env: r.environment(c, edit, r.Env), Watch: watch})
	binary := slices.IndexFunc(argv, func(arg string) bool { return strings.HasPrefix(arg, targetFolder(c)) })
	return argv[:max(binary, 0)], err
}
