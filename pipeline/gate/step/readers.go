package step

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/results"
)

// observed is what a runner's reports say.
type observed struct {
	results []outcome
	log     string            // what a person would have seen, if the report took its place
	modules map[string]string // where Python loaded each top-level module from
	// finished says that the runner came to its end and found nothing wrong, whatever its exit code.
	finished bool
	blame    map[string]string // how the environment is at fault, by module or plugin
	plugins  map[string]string // the missing plugin, by fixture
}

// An outcome is a test's result, and the module or the fixture whose absence made it fail.
type outcome struct {
	adapter.Result
	missing, fixture string
}

var readers = map[string]func(*observed, []byte) error{
	"junit": standard(results.ReadJUnit), "tap": standard(results.ReadTAP),
	"go": (*observed).readGo, "jest": (*observed).readJest, "mocha": (*observed).readMocha, python: (*observed).readPython,
}

func (o *observed) add(status adapter.Status, file, name, output string) {
	o.results = append(o.results, outcome{Result: adapter.Result{Test: adapter.Test{Name: name}, Status: status, File: file, Output: output}})
}

func standard(read func(io.Reader) ([]adapter.Result, error)) func(*observed, []byte) error {
	return func(o *observed, report []byte) error {
		all, err := read(bytes.NewReader(report))
		for _, result := range all {
			o.results = append(o.results, outcome{Result: result})
		}
		return err
	}
}

// readGo reads `go test -json`. A subtest's failure stands for its parents'.
func (o *observed) readGo(report []byte) error {
	var log strings.Builder
	printed, running := map[adapter.Test][]string{}, map[string]string{}
	failed := func(within adapter.Test) bool {
		return slices.ContainsFunc(o.results, func(other outcome) bool {
			return other.Status == adapter.Failed && other.Unit == within.Unit && (within.Name == "" || strings.HasPrefix(other.Name, within.Name+"/"))
		})
	}
	for line := range bytes.Lines(report) {
		var event struct{ Action, Package, Test, Output string }
		if json.Unmarshal(line, &event) != nil {
			log.Write(line)
			continue
		}
		test := adapter.Test{Unit: event.Package, Name: event.Test}
		status := map[string]adapter.Status{"pass": adapter.Passed, "skip": adapter.Skipped, "fail": adapter.Failed}[event.Action]
		switch {
		case event.Action == "run":
			running[test.Unit] = test.Name
		case event.Action == "build-output", event.Action == "output" && test.Name == "":
			log.WriteString(event.Output)
		case event.Action == "output" && !strings.HasPrefix(strings.TrimSpace(event.Output), "--- ") && !strings.HasPrefix(event.Output, "=== "):
			printed[test] = append(printed[test], event.Output)
		case status == "", status == adapter.Failed && failed(test):
		case test.Name == "" && (status != adapter.Failed || running[test.Unit] == ""):
		default:
			test.Name = cmp.Or(test.Name, running[test.Unit]) // it ended the process
			result := adapter.Result{Test: test, Status: status}
			if running[test.Unit] = ""; status == adapter.Failed {
				result.Output = strings.Join(printed[test], "")
				log.WriteString("--- FAIL: " + test.Name + "\n" + result.Output)
			}
			o.results = append(o.results, outcome{Result: result})
		}
	}
	o.log = log.String()
	return nil
}

// readJest reads the JSON of Jest and Vitest.
func (o *observed) readJest(content []byte) error {
	var report struct {
		TestResults []struct {
			Name, Status, Message string
			AssertionResults      []struct {
				FullName, Status string
				FailureMessages  []string
			}
		}
	}
	err := json.Unmarshal(content, &report)
	o.finished = len(report.TestResults) == 0
	for _, file := range report.TestResults {
		explained := file.Status != "failed"
		for _, test := range file.AssertionResults {
			status := adapter.Status(test.Status)
			if status != adapter.Passed && status != adapter.Failed {
				status = adapter.Skipped
			}
			explained = explained || status == adapter.Failed
			o.add(status, file.Name, strings.TrimSpace(test.FullName), strings.Join(test.FailureMessages, "\n"))
		}
		if !explained {
			o.add(adapter.Failed, file.Name, "", strings.TrimPrefix(strings.TrimSpace(file.Message), "● Test suite failed to run"))
		}
	}
	return err
}

func (o *observed) readMocha(content []byte) error {
	type test struct {
		FullTitle, File string
		Err             struct{ Message, Stack string }
	}
	var report struct{ Passes, Pending, Failures []test }
	err := json.Unmarshal(content, &report)
	for status, tests := range map[adapter.Status][]test{adapter.Passed: report.Passes, adapter.Skipped: report.Pending, adapter.Failed: report.Failures} {
		for _, t := range tests {
			o.add(status, t.File, t.FullTitle, cmp.Or(t.Err.Stack, t.Err.Message))
		}
	}
	for _, t := range report.Failures {
		o.log += t.FullTitle + "\n" + cmp.Or(t.Err.Stack, t.Err.Message) + "\n\n"
	}
	return err
}

// readPython reads the events of shim/assay_gate.py.
func (o *observed) readPython(report []byte) error {
	for line := range bytes.Lines(report) {
		event := struct {
			Status                               adapter.Status
			Name, File, Output, Missing, Fixture string
			Modules                              map[string]string
		}{Modules: o.modules}
		if json.Unmarshal(line, &event) == nil && event.Status != "" {
			o.add(event.Status, event.File, event.Name, event.Output)
			last := &o.results[len(o.results)-1]
			last.missing, last.fixture = event.Missing, event.Fixture
		}
	}
	return nil
}
