package cargotest

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A program runs the test binaries, and then rustdoc, in one copy.
type program struct {
	*runner
	*checkout
	copy *workspace.Copy
	edit adapter.Edit
}

func (p *program) Run(ctx context.Context, request adapter.Request) (adapter.Report, error) {
	var report adapter.Report
	if err := emptyTargetTemp(p.copy); err != nil {
		return report, err
	}
	for _, l := range p.inOrder() {
		args, wanted := p.selection(l, request)
		if !wanted {
			continue
		}
		var log testLog
		ended, err := p.copy.Run(ctx, process.Spec{
			Argv: slices.Concat(l.Argv, args), Dir: l.Dir, Env: p.environment(p.copy, p.edit, l.Env),
			Limits: request.Limits(l.unit), Watch: &process.Lines{Each: log.read},
		})
		if err != nil {
			return report, err
		}
		results := log.results(ended)
		if l.docs {
			results = nameExamples(results, p.workspace)
		} else {
			results = nameTests(results, l.unit, log.started, ended)
		}
		report.Add(l.unit, ended, results, adapter.Test{Unit: l.unit})
		if request.StopEarly && (ended.Exceeded != "" || slices.ContainsFunc(report.Failures(request.Skip), func(failure adapter.Result) bool {
			return request.Only == nil || failure.Among(request.Only)
		})) {
			break
		}
	}
	return report, nil
}

// inOrder puts the edited package's binaries first, and the doc tests, which are compiled as they run, last.
func (p *program) inOrder() []*launch {
	rank := func(l *launch) int {
		switch {
		case l.docs:
			return 2
		case strings.HasPrefix(p.edit.File, l.Dir+"/"):
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(p.launches), func(a, b *launch) int { return rank(a) - rank(b) })
}

// selection returns the arguments that pick a process's tests, unless none of them is wanted.
func (p *program) selection(l *launch, request adapter.Request) (args []string, wanted bool) {
	whole := adapter.Test{Unit: l.unit}
	if whole.Among(request.Skip) || slices.Contains(request.Skip, adapter.Test{Unit: l.unit, Name: ownHarness}) {
		return nil, false
	}
	all := request.Only == nil || whole.Among(request.Only)
	var only, skip []string
	if l.docs {
		only = p.exampleFilters(request.Only)
	} else {
		only, skip = namesIn(l.unit, request.Only), namesIn(l.unit, request.Skip)
	}
	switch {
	case !all && only == nil:
		return nil, false
	case p.filtered || slices.Contains(only, ownHarness) || all && skip == nil:
		return nil, true
	case l.docs:
		return []string{"--test-args", strings.Join(only, " ")}, true
	case !all:
		args = only
	}
	for _, name := range skip {
		args = append(args, "--skip", name)
	}
	return append(args, "--exact"), true
}

func namesIn(unit string, tests []adapter.Test) (names []string) {
	for _, test := range tests {
		if _, isExample := exampleItem(test.Name); test.Unit == unit && test.Name != "" && !isExample {
			names = append(names, test.Name)
		}
	}
	return names
}

// exampleFilters returns words that pick these doc tests, and maybe more. Rustdoc
// splits its filters at white space, so it cannot be given a whole name.
func (p *program) exampleFilters(tests []adapter.Test) (words []string) {
	for _, test := range tests {
		switch item, isExample := exampleItem(test.Name); {
		case item != "":
			words = append(words, item)
		case isExample || test.Name == "":
			words = append(words, path.Base(test.Unit))
		}
	}
	return words
}
