package node

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

const (
	titleSeparator = " › "
	// rootInTitles stands for the copy's path, so that a test has one name in every copy.
	rootInTitles = "<root>"
)

type program struct {
	*runner
	copy      *workspace.Copy
	isControl bool
}

// An event is one line from a reporter.
type event struct {
	test
	Status       adapter.Status `json:"status"`
	Milliseconds float64        `json:"ms"`
	Output       string         `json:"output"`
}

// The statuses that only an event has.
const (
	left    adapter.Status = "left"
	refused adapter.Status = "refused"
)

func (p *program) Run(ctx context.Context, request adapter.Request) (report adapter.Report, err error) {
	chosen := selection{
		Events: filepath.Join(p.copy.Scratch, "events.jsonl"), Only: p.spell(request.Only), Skip: p.spell(request.Skip), StopEarly: request.StopEarly,
		Borrowed: p.description.Borrowed,
	}
	requestFile := filepath.Join(p.copy.Scratch, "request.json")
	encoded, err := json.Marshal(chosen)
	if err := errors.Join(err, os.WriteFile(requestFile, encoded, 0o600), os.WriteFile(chosen.Events, nil, 0o600)); err != nil {
		return report, err
	}
	ended, err := p.copy.Run(ctx, process.Spec{
		Argv: slices.Concat(p.program, p.arguments(p.copy, p.line, chosen)), Dir: p.suite.Dir,
		Env: append(p.scriptEnv(p.copy), "ASSAY_REQUEST="+requestFile), Limits: request.Limits(""),
	})
	if err != nil {
		return report, err
	}
	events, err := os.ReadFile(chosen.Events)
	if err != nil {
		return report, err
	}
	ended.Output = p.copy.Plain(ended.Output)
	results, err := p.read(events, ended)
	report.Add("", ended, results, adapter.Test{})
	report.Results = slices.DeleteFunc(report.Results, func(result adapter.Result) bool {
		return request.Only != nil && result.Name != "" && !result.Among(request.Only)
	})
	return report, err
}

func (p *program) read(events []byte, ended process.Result) (results []adapter.Result, err error) {
	for line := range bytes.Lines(events) {
		var e event
		if json.Unmarshal(line, &e) != nil {
			continue // the process was killed as it wrote
		}
		result := adapter.Result{
			Test: p.identify(e.test), Status: e.Status, Output: p.copy.Plain(e.Output), Duration: time.Duration(e.Milliseconds * float64(time.Millisecond)),
		}
		switch e.Status {
		case refused:
			return nil, &adapter.BuildError{Output: result.Output}
		case left:
			if ended.Exceeded != "" || p.alwaysLeaves(result.Test) {
				continue
			}
			result.Status, result.Output = adapter.Failed, result.Output+"\n"+ended.Output
		}
		results = append(results, result)
	}
	// A test's own failure says more than its file's.
	slices.SortStableFunc(results, func(a, b adapter.Result) int { return cmp.Compare(min(len(b.Name), 1), min(len(a.Name), 1)) })
	return results, nil
}

// alwaysLeaves tells a suite that ends with process.exit by design from one that a mutant cut short.
func (p *program) alwaysLeaves(t adapter.Test) bool {
	if p.isControl && t.Name == "" {
		p.leavers.Store(t, true)
	}
	_, known := p.leavers.Load(t)
	return known
}

func (p *program) identify(t test) adapter.Test {
	return adapter.Test{
		Unit: strings.TrimPrefix(t.File, p.copy.Root+"/"),
		Name: strings.ReplaceAll(strings.Join(t.Titles, titleSeparator), p.copy.Root, rootInTitles),
	}
}

// spell undoes identify.
func (p *program) spell(tests []adapter.Test) (spelt []test) {
	for _, t := range tests {
		one := test{File: t.Unit}
		if filepath.IsLocal(t.Unit) {
			one.File = p.copy.Path(t.Unit)
		}
		if t.Name != "" {
			one.Titles = strings.Split(strings.ReplaceAll(t.Name, rootInTitles, p.copy.Root), titleSeparator)
		}
		spelt = append(spelt, one)
	}
	return spelt
}
