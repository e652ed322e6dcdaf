package gotest

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A binary holds one package's tests.
type binary struct {
	unit string // the package's folder
	path string
}

// A program runs test binaries in one copy.
type program struct {
	*runner
	copy     *workspace.Copy
	binaries []binary
	places   map[adapter.Test]place // where each test is written; known for the control
	// extraEnv gives a binary's own variable, by its place in binaries.
	extraEnv func(index int) string
}

func (p *program) Run(ctx context.Context, request adapter.Request) (adapter.Report, error) {
	type run struct {
		ended process.Result
		log   *testLog
	}
	runs := make([]run, len(p.binaries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range p.binaries {
		flags, wanted := p.selection(b.unit, request)
		if !wanted {
			continue
		}
		start := func() (err error) {
			runs[i].log = &testLog{unit: b.unit}
			runs[i].ended, err = p.copy.Run(ctx, process.Spec{
				Argv: slices.Concat(p.wrapper, []string{b.path}, flags), Dir: b.unit, Env: p.environment(i),
				Limits: request.Limits(b.unit), Watch: &process.Lines{Each: runs[i].log.read},
			})
			return err
		}
		if !request.StopEarly && !p.serial {
			group.Go(start)
		} else if err := start(); err != nil {
			return adapter.Report{}, err
		} else if ended := runs[i].ended; request.StopEarly && !ended.OK() && (ended.Exceeded == "" || runs[i].log.failed) {
			break
		}
	}
	err := group.Wait()
	var report adapter.Report
	for _, run := range runs {
		if run.log != nil {
			report.Add(run.log.unit, run.ended, run.log.results(run.ended), run.log.running())
		}
	}
	for i, result := range report.Results {
		report.Results[i].File, report.Results[i].Line = p.places[result.Test].file, p.places[result.Test].line
	}
	return report, err
}

type place struct {
	file string
	line int
}

func locateTests(c *workspace.Copy, packages []*goPackage) map[adapter.Test]place {
	places := map[adapter.Test]place{}
	for _, p := range packages {
		for _, name := range p.testFiles() {
			file, number := path.Join(p.dir, name), 0
			source, _ := os.ReadFile(c.Path(file))
			for line := range bytes.Lines(source) {
				number++
				if rest, declares := bytes.CutPrefix(line, []byte("func ")); declares {
					function, _, _ := bytes.Cut(rest, []byte("("))
					places[adapter.Test{Unit: p.dir, Name: string(function)}] = place{file, number}
				}
			}
		}
	}
	return places
}

// environment is what the go command gives a test binary.
func (p *program) environment(index int) []string {
	env := append(process.WithList(p.env, "PATH", filepath.Join(p.goroot, "bin"), process.Getenv(p.env, "PATH")),
		// The race detector otherwise sleeps for a second at each exit.
		"GORACE=atexit_sleep_ms=0 "+process.Getenv(p.env, "GORACE"))
	if p.extraEnv != nil {
		env = append(env, p.extraEnv(index))
	}
	return env
}

// selection returns the binary's flags, unless none of its tests is wanted.
func (p *program) selection(unit string, request adapter.Request) (flags []string, wanted bool) {
	whole := adapter.Test{Unit: unit}
	only := namesIn(unit, request.Only)
	all := request.Only == nil || whole.Among(request.Only)
	if whole.Among(request.Skip) || !all && only == "" {
		return nil, false
	}
	flags = []string{"-test.paniconexit0", "-test.timeout=10m", "-test.v=test2json"}
	const longestPattern = 64 << 10 // Linux refuses an argument past 128 KiB
	if p.run != "" {
		flags = append(flags, "-test.run="+p.run)
	} else if !all && len(only) < longestPattern {
		flags = append(flags, "-test.run="+only)
	}
	if skip := strings.Trim(p.skip+"|"+namesIn(unit, request.Skip), "|"); skip != "" {
		flags = append(flags, "-test.skip="+skip)
	}
	if request.StopEarly {
		flags = append(flags, "-test.failfast")
	}
	return append(flags, p.test...), true
}

// namesIn returns a pattern for the unit's tests among these, or "" if there are none.
func namesIn(unit string, tests []adapter.Test) string {
	var names []string
	for _, test := range tests {
		if test.Unit == unit && test.Name != "" {
			names = append(names, regexp.QuoteMeta(test.Name))
		}
	}
	if names == nil {
		return ""
	}
	return "^(" + strings.Join(names, "|") + ")$"
}
