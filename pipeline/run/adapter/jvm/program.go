package jvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/results"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A program runs one build's tests. A test's Unit is its module's folder, and its
// Name is CLASS#METHOD, which all its cases share: each tool spells their parameters in its own way.
type program struct {
	*runner
	copy     *workspace.Copy
	layout   *layout
	edit     adapter.Edit
	affected []string // the parts that the edit can reach
	built    records  // the ledger of a whole build of the commit, if it is one
}

// A testClass is the least that the build tool is asked to select.
type testClass struct{ part, name string }

func (p *program) Run(ctx context.Context, request adapter.Request) (adapter.Report, error) {
	report, err := p.run(ctx, request, true)
	named := slices.ContainsFunc(request.Only, func(test adapter.Test) bool { return test.Name != "" })
	if err == nil && named && len(report.Results) == 0 && report.Exceeded == "" {
		// A suite class or a feature file reports its tests under names that select nothing.
		return p.run(ctx, request, false)
	}
	return report, err
}

func (p *program) run(ctx context.Context, request adapter.Request, byClass bool) (report adapter.Report, err error) {
	orders := p.choose(request.Only, byClass)
	orders.add("mode", "test")
	var seen *observation
	if p.built != nil && request.Only == nil {
		orders.add("mode", "observe")
		seen = &observation{root: p.copy.Root, ledger: p.built}
	}
	// Tests cannot be skipped, so one that is set aside must not end the run.
	carryOn := !request.StopEarly || len(request.Skip) > 0
	if carryOn {
		orders.add("mode", "carry-on")
	}
	for {
		ledger, ended, err := p.start(ctx, p.copy, orders, p.edit, request.Limits(""))
		if err != nil {
			return report, err
		}
		// A test in the tool's own JVM can end it with any exit code.
		if !ledger.ended() && ended.OK() {
			ended.ExitCode = 1
		}
		found, err := p.collect(ledger, ended, seen)
		report.Add("", ended, found, adapter.Test{})
		started, leftOut := progress(ledger)
		if err != nil || !carryOn || !leftOut || report.Exceeded != "" {
			return report, cmp.Or(err, p.keep(ctx, p.copy, seen))
		}
		orders.addEach("done", started)
	}
}

// progress returns the steps that were started, and whether failing tests kept another from starting.
func progress(ledger records) (started []string, leftOut bool) {
	for _, fields := range ledger.of("started", 1) {
		started = append(started, fields[0])
	}
	waiting := slices.ContainsFunc(ledger.of("tests", 3), func(fields []string) bool { return !slices.Contains(started, fields[1]) })
	return started, waiting && len(ledger.of("tests-failed", 2)) > 0
}

// choose returns the orders that select these tests, or all that the edit can affect.
func (p *program) choose(only []adapter.Test, byClass bool) (orders records) {
	if len(only) == 0 || slices.Contains(only, adapter.Test{}) {
		if p.edit.File == "" || p.edit.Whole {
			orders.add("mode", "all")
		}
		orders.addEach("part", p.affected)
		return orders
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for part, unit := range p.layout.folders {
		var classes records
		whole := false
		for _, test := range only {
			if test.Unit != unit {
				continue
			}
			class, _, _ := strings.Cut(test.Name, "#")
			whole = whole || class == "" || !byClass
			for _, step := range p.steps[testClass{part, class}] {
				own, outermost := pathsOf(class)
				classes = append(classes, []string{"class", step, outermost}, []string{"class", step, own})
			}
		}
		if whole {
			orders.add("part", part)
		} else if len(classes) > 0 {
			orders = slices.Concat(orders, records{{"part", part}, {"narrow", part}}, classes)
		}
	}
	return orders
}

// collect reads the results, and adds a failure of its module for each step that
// failed in some other way. It also tells seen, unless that is nil.
func (p *program) collect(ledger records, ended process.Result, seen *observation) (all []adapter.Result, err error) {
	failing, failed := map[string]bool{}, map[adapter.Test]bool{}
	if seen != nil {
		seen.ledger = slices.Concat(seen.ledger, ledger)
	}
	cutShort := !ledger.ended() || len(ledger.of("failed", 2))+len(ledger.of("tests-failed", 2)) > 0
	for _, fields := range ledger.of("tests", 3) {
		part, step := fields[0], fields[1]
		found, err := readReports(fields[2])
		if err != nil && !cutShort {
			return nil, err
		}
		found = append(found, recordedResults(ledger, step)...)
		for i, result := range found {
			p.remember(testClass{part, result.Unit}, step)
			found[i] = p.place(result, p.layout.folders[part])
			if result.Status != adapter.Failed {
				all = append(all, found[i])
			} else if test := found[i].Test; !failed[test] {
				all, failing[part], failed[test] = append(all, found[i]), true, true
			}
		}
		if seen != nil && len(found) > 0 {
			seen.addLaunch(part, step, fields[2]+".jvm", found)
		}
	}
	unexplained := slices.DeleteFunc(ledger.of("tests-failed", 2), func(fields []string) bool { return failing[fields[0]] })
	for _, fields := range slices.Concat(unexplained, ledger.of("failed", 2)) {
		if ended.Exceeded == "" {
			all = append(all, adapter.Result{Test: adapter.Test{Unit: p.layout.folders[fields[0]]}, Status: adapter.Failed, Output: p.copy.Plain(fields[1])})
		}
	}
	return all, nil
}

func (p *program) remember(class testClass, step string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.Contains(p.steps[class], step) {
		p.steps[class] = append(p.steps[class], step)
	}
}

// place moves a result's class from its Unit to its Name, and says where the test is written.
func (p *program) place(result adapter.Result, unit string) adapter.Result {
	class, method := result.Unit, result.Name
	result.Test = adapter.Test{Unit: unit, Name: class}
	if method != "" && method != class {
		result.Name += "#" + method[:strings.IndexAny(method+"(", "([")]
	}
	result.File = p.layout.sourceOf(unit, class)
	if _, frame, found := strings.Cut(result.Output, "("+filepath.Base(result.File)+":"); found {
		line, _, _ := strings.Cut(frame, ")")
		result.Line, _ = strconv.Atoi(line)
	}
	return result
}

func recordedResults(ledger records, step string) (all []adapter.Result) {
	for _, fields := range ledger.of("result", 6) {
		if fields[0] == step {
			took, _ := time.ParseDuration(fields[4])
			test := adapter.Test{Unit: fields[1], Name: fields[2]}
			all = append(all, adapter.Result{Test: test, Status: adapter.Status(fields[3]), Duration: took, Output: fields[5]})
		}
	}
	return all
}

// readReports returns the results in the order in which their classes ran.
func readReports(folder string) (all []adapter.Result, err error) {
	entries, _ := os.ReadDir(folder) // a step without tests makes none
	written := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			written[entry.Name()] = info.ModTime()
		}
	}
	slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return written[a.Name()].Compare(written[b.Name()]) })
	for _, entry := range entries {
		if isReport, _ := filepath.Match("TEST-*.xml", entry.Name()); !isReport {
			continue
		}
		found, err := results.ReadFile("junit", filepath.Join(folder, entry.Name()))
		if all = append(all, found...); err != nil {
			return all, fmt.Errorf("cannot read the test report %w", err)
		}
	}
	return all, nil
}
