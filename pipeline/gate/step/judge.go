package step

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/run/process"
)

func (r *run) record(ended ending) {
	r.step.ExitCode, r.step.Output = ended.ExitCode, ended.Output
	if ended.Exceeded != "" {
		r.step.Fail(model.Failure{Class: catalog.Timeout, Message: fmt.Sprintf("it was stopped at its limit of %s", ended.Exceeded), Command: r.Command()})
	}
}

func (r *run) judgeBuild(build model.Command, ended ending) {
	if r.record(ended); !ended.OK() && r.step.OK {
		failures := r.found(r.runner.Errors, catalog.Build, ended.log)
		if len(failures) == 0 {
			failures = []model.Failure{r.unexplained(catalog.Build, ended)}
		}
		for i := range failures {
			failures[i].Command = inDir(build.Dir, text(build.Argv))
		}
		r.step.Fail(failures...)
	}
}

func (r *run) judge(ctx context.Context, ended ending) {
	switch r.record(ended); {
	case !r.step.OK:
	case r.Kind == catalog.Test:
		r.judgeTests(ctx, ended)
	case ended.ExitCode == exitNotFound:
		r.lacks(r.plain[0])
	case r.Kind == KindFix: // what it could not fix, the linter's own step reports
	case !ended.OK() || r.linter.Lists:
		r.step.Fail(r.found(r.tool.Failures, r.Kind, ended.log)...)
		if r.step.OK && !ended.OK() {
			class := r.Kind
			if class == catalog.Format { // the formatter itself has failed
				class = catalog.Unknown
			}
			r.step.Fail(r.unexplained(class, ended))
		}
	}
}

// unexplained is a failure that no report or pattern names.
func (r *run) unexplained(class string, ended ending) model.Failure {
	failure := model.Failure{Class: class, Command: r.Command(), Message: fmt.Sprintf("`%s` exited with code %d", path.Base(r.step.Cmd[0]), ended.ExitCode)}
	if r.IsTargeted() { // alone it would lack its list of files
		failure.Command = r.Suite.Declared
	}
	if last := process.LastLines(ended.Output); last != "" {
		failure.Message += ": " + r.project.brief(last[strings.LastIndexByte(last, '\n')+1:])
	}
	failure.File, failure.Line = r.locate("", "", ended.Output)
	return failure
}

const mostFailures = 500

func (r *run) finish() {
	scrub, step := process.Scrubber(r.env), r.step
	step.Duration, step.Output = time.Since(r.started).Milliseconds(), scrub(step.Output)
	step.Failures = step.Failures[:min(len(step.Failures), mostFailures)]
	classes := map[string]string{}
	for i := range step.Failures {
		failure := &step.Failures[i]
		if _, known := classes[failure.File]; !known {
			classes[failure.File] = r.classOfFile(failure.File)
		}
		failure.Message, failure.Class = scrub(failure.Message), cmp.Or(classes[failure.File], failure.Class)
	}
}

func (r *run) classOfFile(file string) string {
	if _, own := r.project.Files.Entry(file); own {
		content, _ := os.ReadFile(filepath.Join(r.Root, file)) // one that is gone has no class
		for _, class := range r.project.Catalog.Classes {
			if class.File.Matches(string(content)) {
				return class.ID
			}
		}
	}
	return ""
}
