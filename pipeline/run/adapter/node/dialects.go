package node

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A dialect is one runner's command line. Each runs one file at a time, because
// the prover fills the cores with copies.
type dialect struct {
	name     string // in rules/runners/node.yaml
	reporter string // in shims/
	// arguments spells one run, after the program.
	arguments func(c *workspace.Copy, l line, s selection, reporter string) []string
	// worker spells the start of a warm worker, or returns nil if none can stand in for this command.
	worker func(*dialect, *workspace.Copy, line) []string
	// wears says that the tests run in the worker's own context.
	wears bool
}

var vitest = &dialect{
	name:     "vitest",
	reporter: "vitest.mjs",
	arguments: func(c *workspace.Copy, l line, s selection, reporter string) []string {
		own := []string{"--run", "--reporter=" + shimPath(c, reporter), "--coverage.enabled=false", "--no-file-parallelism", s.bail()}
		return slices.Concat(s.filesOr(l.files, func(file string) string { return file }), own, s.namesOr(l.names), l.options)
	},
	worker: func(d *dialect, c *workspace.Copy, l line) []string {
		// Vitest keeps transformed modules in the temp folder, which is tidied after each order.
		return slices.Concat([]string{"env", "TMPDIR=" + c.Scratch}, l.program, d.arguments(c, l, selection{}, "warm/vitest.mjs"))
	},
	wears: true,
}

var jest = &dialect{
	name:     "jest",
	reporter: "jest.cjs",
	arguments: func(c *workspace.Copy, l line, s selection, reporter string) []string {
		// Jest ends a worker that a test leaves busy. Without workers, --forceExit does.
		own := []string{
			"--reporters=" + shimPath(c, reporter), "--cacheDirectory=" + filepath.Join(c.Keep, "jest"), "--ci", "--runInBand", "--forceExit",
			"--coverage=false", "--watch=false", "--watchAll=false", "--watchman=false", s.bail(),
		}
		return slices.Concat(s.filesOr(l.files, exactly), own, s.namesOr(l.names), l.options)
	},
	worker: func(d *dialect, c *workspace.Copy, l line) []string {
		return slices.Concat(l.program, d.arguments(c, l, selection{}, "warm/jest.cjs"))
	},
}

var mocha = &dialect{
	name:     "mocha",
	reporter: "mocha.cjs",
	arguments: func(c *workspace.Copy, l line, s selection, reporter string) []string {
		bail := "--no-bail"
		if s.StopEarly {
			bail = "--bail"
		}
		return slices.Concat(l.files, []string{"--reporter=" + shimPath(c, reporter), "--no-watch", "--no-parallel", "--retries=0", bail}, l.options)
	},
	worker: func(d *dialect, c *workspace.Copy, l line) []string {
		return slices.Concat(l.program, []string{"--require=" + shimPath(c, "warm/mocha.cjs")}, d.arguments(c, l, selection{}, d.reporter))
	},
	wears: true,
}

var nodeTest = &dialect{
	name:     "node-test",
	reporter: "node-test.cjs",
	arguments: func(c *workspace.Copy, l line, s selection, reporter string) []string {
		own := []string{"--test", "--test-concurrency=1", "--test-reporter=" + shimPath(c, reporter), "--require=" + shimPath(c, "node-test-child.cjs")}
		// A pattern is matched with one title at a time, and a subtest runs only if its parent does.
		if titles := slices.Concat(s.titles()...); len(titles) > 0 {
			l.names = nil
			for _, title := range titles {
				l.names = append(l.names, "--test-name-pattern="+exactly(title))
			}
		}
		// From Node 21 a path is a glob, and nothing escapes one in every version.
		if files := s.filesOr(nil, func(file string) string { return file }); files != nil && !strings.ContainsAny(strings.Join(files, ""), "*?[]{}()") {
			l.files = files
		}
		return slices.Concat(own, l.names, l.options, l.files)
	},
	worker: func(_ *dialect, c *workspace.Copy, l line) []string {
		// Node passes its own options on to each file's process, but not those of its test runner.
		if l.wrapped || len(l.names) > 0 || slices.ContainsFunc(l.options, runnerOption.MatchString) {
			return nil
		}
		return slices.Concat(l.program, []string{"--require=" + shimPath(c, "node-test-child.cjs")}, l.options, []string{"--", shimPath(c, "warm/node-test.cjs")})
	},
}

var runnerOption = regexp.MustCompile(`^--(test-|experimental-test-isolation)`)

func exactly(text string) string { return "^" + regexp.QuoteMeta(text) + "$" }
