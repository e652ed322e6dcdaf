package step

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/results"
)

// judgeTests lets the exit code decide whether the tests failed, and their report say which.
func (r *run) judgeTests(ctx context.Context, ended ending) {
	reported := r.readReport(ended)
	if r.seen.log != "" {
		ended.log += r.seen.log
		ended.Output = strings.TrimSpace(ended.Output + "\n" + r.seen.log[max(0, len(r.seen.log)-32<<10):])
		r.step.Output = ended.Output
	}
	if cause := r.otherCopy(r.seen.modules); cause != "" {
		r.step.CannotRun(cause, r.SetupCommand())
		return
	}
	var failures []model.Failure
	var counts model.TestCounts
	unmet := ""
	for _, result := range r.seen.results {
		switch cause := cmp.Or(r.blamedImport(result), r.blamedFixture(ctx, result)); {
		case result.Status == adapter.Passed:
			counts.Passed++
		case result.Status == adapter.Skipped:
			counts.Skipped++
		case cause != "":
			unmet = cmp.Or(unmet, cause)
		case !ended.OK() || r.Suite.Report != nil:
			counts.Failed++
			failures = append(failures, r.failureOf(result))
		}
	}
	if !reported {
		counts.Passed, reported = r.countPassed(ended.log)
	}
	if !ended.OK() && len(failures) == 0 && unmet == "" {
		failures = r.found(r.tool.Failures, catalog.Test, ended.log)
		counts.Failed = len(failures)
	}
	if reported || counts.Failed > 0 {
		r.step.Tests = &counts
	}
	empty := reported && counts.Passed == 0 || r.runner.None.Matches(ended.log) && counts.Passed == 0
	switch errors := r.compileErrors(ended); {
	case len(failures)+len(errors) > 0:
		r.step.Fail(append(errors, failures...)...)
	case unmet != "" && !ended.OK():
		r.step.CannotRun(unmet, r.setupFor(ctx, slices.Sorted(maps.Keys(r.seen.blame)))...)
	case empty && (ended.OK() || r.seen.finished), !reported && r.Suite.Report != nil && ended.OK():
		r.step.CannotRun("no test was executed")
	case !ended.OK():
		r.step.Fail(r.unexplained(catalog.Unknown, ended))
	}
}

func (r *run) compileErrors(ended ending) []model.Failure {
	if ended.OK() || r.step.Tests != nil && r.step.Tests.Failed > 0 {
		return nil
	}
	errors := r.found(r.runner.Errors, catalog.Build, ended.log)
	for i := range errors {
		errors[i].Command = r.Command()
	}
	return errors
}

func (r *run) blamedImport(result outcome) string {
	if result.missing == "" {
		return ""
	}
	if _, asked := r.seen.blame[result.missing]; !asked {
		r.seen.blame[result.missing] = r.whyMissing(result.missing)
	}
	return r.seen.blame[result.missing]
}

func (r *run) blamedFixture(ctx context.Context, result outcome) string {
	plugin, asked := r.seen.plugins[result.fixture]
	if !asked && result.fixture != "" {
		plugin = r.pluginFor(ctx, result.fixture)
		r.seen.plugins[result.fixture] = plugin
	}
	if plugin == "" {
		return ""
	}
	r.seen.blame[plugin] = "the fixture " + result.fixture + " comes from " + plugin + ", which the project declares and the Python environment lacks"
	return r.seen.blame[plugin]
}

// readReport reads what the runner wrote during this run. A report that is absent or broken counts nothing.
func (r *run) readReport(ended ending) bool {
	report := r.runner.Report
	r.seen = observed{modules: map[string]string{}, blame: map[string]string{}, plugins: map[string]string{}, finished: ended.ExitCode == report.NoTests}
	read := readers[report.Format]
	switch {
	case read == nil:
		return false
	case report.Path == "":
		return read(&r.seen, ended.stdout) == nil
	}
	folder, glob := filepath.Join(r.Root, r.Dir), report.Path
	if name, private := strings.CutPrefix(glob, "{scratch}/"); private {
		folder, glob = r.scratch, name
	} else {
		folder, glob = doublestar.SplitPattern(path.Join(escapeGlob.Replace(folder), glob))
	}
	reported := false
	for _, file := range results.Find(folder, glob) {
		// A file's time comes from a coarser clock than ours.
		if info, err := os.Stat(file); err == nil && info.ModTime().After(r.started.Add(-20*time.Millisecond)) {
			content, err := os.ReadFile(file)
			reported = err == nil && len(bytes.TrimSpace(content)) > 0 && read(&r.seen, content) == nil || reported
		}
	}
	return reported || report.Optional && ended.OK()
}

var escapeGlob = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// countPassed adds up the numbers that the runner's pattern captures, or else counts its matches.
func (r *run) countPassed(log string) (passed int, reported bool) {
	for _, match := range r.runner.Passed.Regexp().FindAllStringSubmatch(log, -1) {
		number, err := strconv.Atoi(cmp.Or(match[1:]...))
		if err != nil {
			number = 1
		}
		passed, reported = passed+number, true
	}
	return passed, reported
}

func (r *run) failureOf(result outcome) model.Failure {
	failure := model.Failure{Class: catalog.Test}
	if result.missing != "" {
		failure.Class = catalog.Dependency
	}
	file := result.File
	if file != "" {
		file = r.relative(file)
	}
	failure.File, failure.Line = r.locate(file, result.Unit, result.Output)
	failure.Message = strings.TrimSuffix(cmp.Or(result.Name, "loading "+cmp.Or(file, failure.File, result.Unit, "the tests"))+": "+r.project.brief(r.unrooted(result.Output)), ": ")
	failure.Command = r.reproduce(result.Test, cmp.Or(file, failure.File))
	return failure
}
