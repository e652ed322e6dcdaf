package recipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/protocol"
	"github.com/assay-gate/assay/pipeline/run/adapter/results"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

type program struct {
	*runner
	copy *workspace.Copy
	edit adapter.Edit
}

// An account is what one start of the runner left.
type account struct {
	ended   process.Result
	results []adapter.Result
	unread  error        // why there is no whole report
	crashed bool         // the project's code ended the runner's process
	running adapter.Test // what to blame for that
	judged  bool         // a test that only judges the code's style has failed
}

func loadedList(c *workspace.Copy) string { return protocol.FolderOf(c).Path("loaded") }

func (p *program) Run(ctx context.Context, request adapter.Request) (report adapter.Report, err error) {
	if slices.ContainsFunc(request.Only, func(test adapter.Test) bool { return test.Name == "" }) {
		request.Only = nil
	}
	seen, err := p.start(ctx, request)
	// Results must never hang on a guess at how the runner spells a name, or on where a style check stopped it.
	if err == nil && seen.ended.Exceeded == "" && !seen.fails() && (!seen.covers(request) || seen.judged && request.StopEarly) {
		request.Only, request.StopEarly = nil, false
		seen, err = p.start(ctx, request)
	}
	switch isControl := p.edit.File == ""; {
	case err != nil:
		return report, err
	case seen.ended.Exceeded != "", seen.fails():
	case seen.unread != nil && seen.ended.OK() && isControl:
		return report, &model.Problem{
			Cause:  fmt.Sprintf("`%s` passed, but its results cannot be read: %v", p.Suite.Written, seen.unread),
			Remedy: "In .assay/tests.yaml, name a command that leads to a known runner, or one that writes a JUnit or TAP report.",
		}
	case seen.crashed:
		seen.ended.ExitCode, seen.ended.Output = 1, "The process ended before the tests did.\n"+seen.ended.Output
	case seen.judged:
		seen.ended.ExitCode = 0
	case !isControl && (seen.unread != nil || !seen.ended.OK()):
		return report, adapter.Objection(seen.ended.Output, seen.unread == nil && len(seen.results) > 0)
	}
	report.Add("", seen.ended, seen.results, seen.running)
	// A test that is set aside has failed, which explains nothing about a crash after it.
	if seen.crashed && seen.fails() && seen.ended.Exceeded == "" && len(report.Failures(request.Skip)) == 0 {
		report.Results = append(report.Results, adapter.Result{Test: seen.running, Status: adapter.Failed, Output: seen.ended.Output})
	}
	return report, nil
}

func (a account) fails() bool { return len(adapter.Report{Results: a.results}.Failures(nil)) > 0 }

func (a account) covers(request adapter.Request) bool {
	return a.crashed || !slices.ContainsFunc(request.Only, func(test adapter.Test) bool {
		return !slices.ContainsFunc(a.results, func(result adapter.Result) bool { return result.Test == test })
	})
}

func (p *program) start(ctx context.Context, request adapter.Request) (seen account, err error) {
	folder, v := protocol.FolderOf(p.copy), p.values(p.copy, p.edit)
	err = cmp.Or(workspace.RemoveAll(string(folder)), os.MkdirAll(string(folder), 0o700), os.WriteFile(folder.Path("choice"), choice(request), 0o600))
	for _, stale := range p.reports(v) {
		err = errors.Join(err, os.Remove(stale))
	}
	if err != nil {
		return seen, err
	}
	options := p.selection(v, request)
	argv := slices.Concat(v.words(p.Starts), withOptions(p.command, v.words(options...)))
	env := []string{folder.Variable(), "ASSAY_ROOT=" + p.copy.Root}
	if p.edit.Canary {
		env = append(env, "ASSAY_LOADED="+loadedList(p.copy))
	}
	// Without a program in the copy's own folders, the one on PATH is meant.
	if own := filepath.Join(p.Bins, argv[0]); p.Bins != "" {
		if _, err := process.LookPath(own, p.copy.Path(p.Suite.Dir), nil); err == nil {
			argv[0] = own
		}
	}
	if seen.ended, err = p.run(ctx, p.copy, model.Command{Dir: p.Suite.Dir, Argv: argv, Env: env}, p.edit, request.Limits("")); err != nil {
		return seen, err
	}
	p.read(&seen, v)
	return seen, nil
}

// selection returns the options for a request, and gives v the tests that they name.
func (p *program) selection(v values, request adapter.Request) []text {
	const mostSelected = 50 // more might not fit in a command or a pattern
	if request.Only == nil || p.Select.Adds.Value == "" || len(request.Only) > mostSelected {
		if request.StopEarly && request.Only == nil && len(request.Skip) == 0 {
			return []text{p.Adds, p.StopEarly}
		}
		return []text{p.Adds}
	}
	var quoted []string
	for _, test := range request.Only {
		name := test.Name
		if part := regexp.MustCompile(p.Select.Part.Value).FindStringSubmatch(name); len(part) > 1 {
			name = part[1]
		}
		v["{names}"], quoted = append(v["{names}"], name), append(quoted, regexp.QuoteMeta(name))
		if unit, err := filepath.Rel(p.Suite.Dir, test.Unit); err == nil && test.Unit != "" && !slices.Contains(v["{units}"], unit) {
			v["{units}"] = append(v["{units}"], unit)
		}
	}
	v["{pattern}"] = []string{strings.Join(quoted, cmp.Or(p.Select.Joins, "|"))}
	return []text{p.Adds, p.Select.Adds}
}

// choice words a request for a shim, in lines that need no library to read.
func choice(request adapter.Request) (lines []byte) {
	for verb, tests := range map[string][]adapter.Test{"only": request.Only, "skip": request.Skip} {
		for _, test := range tests {
			lines = fmt.Appendf(lines, "%s\t%s\t%s\n", verb, test.Unit, test.Name)
		}
	}
	if request.StopEarly {
		lines = append(lines, "stop-early\n"...)
	}
	return lines
}

func (p *program) read(seen *account, v values) {
	if p.Report.Format.Value != events {
		seen.results, seen.unread = p.readReports(v)
		seen.crashed = seen.unread != nil && p.InProcess
	} else if log, err := protocol.FolderOf(p.copy).Read(); err != nil {
		seen.unread, seen.crashed = errors.New("no test framework that Assay knows was started"), p.InProcess
	} else {
		seen.results, seen.running, seen.crashed = log.Results, log.Running, !log.Finished || log.Running != adapter.Test{}
	}
	seen.results = slices.DeleteFunc(seen.results, func(result adapter.Result) bool {
		isJudge := matches(p.Judges, result.Name)
		seen.judged = seen.judged || isJudge && result.Status == adapter.Failed
		return isJudge
	})
	for i, result := range seen.results {
		seen.results[i].Output = p.copy.Plain(result.Output)
		if p.Cases.Value != "" {
			seen.results[i].Function = regexp.MustCompile(p.Cases.Value).ReplaceAllString(result.Name, "")
		}
	}
}

func (p *program) readReports(v values) (all []adapter.Result, err error) {
	if all, err = results.ReadFiles(p.Report.Format.Value, p.reports(v)); err != nil {
		return nil, err // what was cut short shows failures that no test had
	}
	for i := range all {
		if all[i].Unit == all[i].Name { // CTest has no classes, and says the name twice
			all[i].Unit = ""
		}
		results.Place(&all[i], p.copy.Root, p.Suite.Dir)
	}
	return all, nil
}

// reports lists the files that fit the report's glob, which starts at {reports} or else at the suite's folder.
func (p *program) reports(v values) []string {
	glob, own := strings.CutPrefix(p.Report.Path, "{reports}/")
	if own {
		return results.Find(v["{reports}"][0], glob)
	}
	return results.Find(p.copy.Path(p.Suite.Dir), glob)
}
