// Package mutate plans the mistakes to plant in changed code, and accounts for
// the changed code that gets none.
package mutate

import (
	"slices"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
)

// An Input is one file in two versions. Either may be nil.
type Input struct {
	Path     string
	Language *language.Language
	Old, New []byte
}

// A Plan is what is to be tried in one file.
type Plan struct {
	Mutants []*model.Mutant
	// Regions are the stretches of changed code. Each needs a decided mutant.
	Regions []Region
	// Reason says why there is no region.
	Reason string
	// Unparsed lists the first lines of the changed code that the grammar could not read.
	Unparsed []int
}

// A Region is changed code within one function, or between two.
type Region struct {
	ID      string
	Line    int
	Mutants []*model.Mutant
	// Reason says why there is no mutant.
	Reason string
	// Declares says that only a signature changed. If its old form no longer
	// builds, the compiler guards the change and no test is due.
	Declares bool
}

// A Planner plans the files of one change. It sees them all first, so that it
// can tell a function that moved from a new one.
type Planner struct {
	aridCalls []string
	files     map[string]versions
	added     map[string]int // for each function's digest, how many more the new versions hold than the old
}

type versions struct {
	old, head *outline
	generated bool
}

// NewPlanner takes the user's own arid calls, as globs over a call's callee.
func NewPlanner(aridCalls []string) *Planner {
	return &Planner{aridCalls: aridCalls, files: map[string]versions{}, added: map[string]int{}}
}

// Add reads one file.
func (p *Planner) Add(in Input) error {
	program, err := in.Language.Program()
	if err != nil {
		return err
	}
	const headerSize = 4 << 10
	var file versions
	for _, generated := range program.Generated {
		file.generated = file.generated || generated.Match(in.New[:min(len(in.New), headerSize)])
	}
	if !file.generated {
		if file.old, err = parse(program, in.Old, p.aridCalls); err != nil {
			return err
		}
		if file.head, err = parse(program, in.New, p.aridCalls); err != nil {
			return err
		}
		for _, span := range file.old.topFunctions() {
			p.added[file.old.digest(span)]--
		}
		for _, span := range file.head.topFunctions() {
			p.added[file.head.digest(span)]++
		}
	}
	p.files[in.Path] = file
	return nil
}

// topFunctions returns the named functions that lie in no other, in order.
func (o *outline) topFunctions() []model.Span {
	var spans []model.Span
	o.functions.link()
	for _, item := range o.functions.items {
		_, named := item.value.captures["name"]
		if named && item.value.callable && (len(spans) == 0 || !spans[len(spans)-1].Contains(item.span)) {
			spans = append(spans, item.span)
		}
	}
	return spans
}

func (o *outline) digest(function model.Span) string {
	return model.Digest(o.functionAt(function).name, o.normal(function, comment))
}

// Plan plans a file that was added earlier.
func (p *Planner) Plan(path string) Plan {
	file := p.files[path]
	if file.generated {
		return Plan{Reason: "generated code"}
	}
	d := &draft{path: path, old: file.old, head: file.head, all: file.head.mutants(path), ids: file.head.lineIDs(path), sparse: map[model.Span]bool{}}
	identify(d.all, d.ids)
	oldNames, oldDigests := map[string]bool{}, map[string]bool{}
	for _, span := range d.old.topFunctions() {
		oldNames[d.old.functionAt(span).name], oldDigests[d.old.digest(span)] = true, true
	}
	for _, span := range d.head.topFunctions() {
		digest := d.head.digest(span)
		if !oldDigests[digest] && oldNames[d.head.functionAt(span).name] {
			d.edited = append(d.edited, span)
			continue
		}
		d.settled = append(d.settled, span)
		if moved := p.added[digest] <= 0; !oldDigests[digest] && !moved {
			d.cover(span)
		}
	}
	for _, h := range hunksBetween(d.old, d.head) {
		d.account(h)
	}
	slices.SortStableFunc(d.Mutants, func(a, b *model.Mutant) int { return a.Start - b.Start })
	slices.SortFunc(d.Regions, func(a, b Region) int { return a.Line - b.Line })
	switch {
	case len(d.Regions) > 0:
	case d.old.normal(model.Span{End: len(d.old.source)}, comment) == d.head.normal(model.Span{End: len(d.head.source)}, comment):
		d.Reason = "only comments or layout changed"
	default:
		d.Reason = "only declarations, messages, logging or moved or removed functions changed"
	}
	return d.Plan
}
