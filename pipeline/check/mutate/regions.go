package mutate

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

const revertOperator = "revert"

// A draft is a Plan in the making.
type draft struct {
	Plan
	path      string
	old, head *outline
	all       []*model.Mutant
	ids       []string
	settled   []model.Span // functions that are accounted for as wholes: unchanged, moved or new
	edited    []model.Span
	sparse    map[model.Span]bool // the sparse stretches that have their mutant
}

// account gives a hunk's code its mutants, or failing that reverts it.
func (d *draft) account(h hunk) {
	if d.old.normal(h.old, comment) == d.head.normal(h.new, comment) {
		return
	}
	parts := subtract(h.new, d.settled)
	if !slices.ContainsFunc(parts, func(part model.Span) bool { return len(d.within(part)) > 0 }) {
		const ignored = comment | arid | inert
		var removed, added strings.Builder
		for _, part := range subtract(h.old, d.goneFunctions(h.old)) {
			removed.WriteString(d.old.normal(part, ignored))
		}
		for _, part := range parts {
			added.WriteString(d.head.normal(part, ignored))
		}
		const separators = ";, \t\n"
		if strings.Trim(removed.String(), separators) == strings.Trim(added.String(), separators) {
			return
		}
		inSettled := slices.ContainsFunc(d.settled, func(f model.Span) bool { return f.Overlaps(h.new) || f.Start < h.new.Start && h.new.End < f.End })
		if len(d.old.source) > 0 && !inSettled && !d.head.touches(h.new, unparsed) {
			d.revert(h)
			return
		}
	}
	for _, part := range parts {
		for _, function := range d.edited {
			if function.Overlaps(part) {
				d.cover(model.Span{Start: max(part.Start, function.Start), End: min(part.End, function.End)})
			}
		}
		for _, between := range subtract(part, d.edited) {
			d.cover(between)
		}
	}
}

// goneFunctions returns the old functions that touch span and are no longer edited in
// place. What called them shows the change, and their removal needs no test of its own.
func (d *draft) goneFunctions(span model.Span) []model.Span {
	return slices.DeleteFunc(d.old.topFunctions(), func(old model.Span) bool {
		return !old.Overlaps(span) || slices.ContainsFunc(d.edited, func(edited model.Span) bool {
			return d.head.functionAt(edited).name == d.old.functionAt(old).name
		})
	})
}

// within returns the mutants that start in span.
func (d *draft) within(span model.Span) []*model.Mutant {
	from := sort.Search(len(d.all), func(i int) bool { return d.all[i].Start >= span.Start })
	to := sort.Search(len(d.all), func(i int) bool { return d.all[i].Start >= span.End })
	return d.all[from:to]
}

// cover makes a region of changed code.
func (d *draft) cover(span model.Span) {
	var region Region
	for _, m := range d.within(span) {
		stretch, isSparse := d.head.sparse.innermost(m.Span)
		if _, inFunction := d.head.outermostFunction(m.Span); isSparse && !inFunction {
			if d.sparse[stretch] {
				continue
			}
			d.sparse[stretch] = true
		}
		region.Mutants = append(region.Mutants, m)
	}
	const ignored = comment | arid | inert | frame
	if len(region.Mutants) == 0 && (len(d.within(span)) > 0 || !d.head.hasCode(span, ignored)) {
		return
	}
	first := span.Start
	for first < span.End-1 && !d.head.hasCode(model.Span{Start: first, End: first + 1}, ignored) {
		first++
	}
	region.Line = d.head.lineAt(first)
	region.ID = model.Digest("region", d.ids[region.Line], d.head.normal(span, comment))
	if i := slices.IndexFunc(d.head.traits[span.Start:span.End], func(t trait) bool { return t&unparsed != 0 }); i >= 0 {
		d.Unparsed = append(d.Unparsed, d.head.lineAt(span.Start+i))
		region.Reason = fmt.Sprintf("the parser could not read line %d", d.head.lineAt(span.Start+i))
	} else if len(region.Mutants) == 0 {
		region.Reason = "no kind of mistake fits this code"
	}
	d.Regions, d.Mutants = append(d.Regions, region), append(d.Mutants, region.Mutants...)
}

// revert plants the hunk's old lines as the mistake.
func (d *draft) revert(h hunk) {
	line := d.head.lineAt(min(h.new.Start, len(d.head.source)-1))
	replacement := h.old.Of(d.old.source)
	if replacement != "" && !strings.HasSuffix(replacement, "\n") {
		replacement += "\n"
	}
	if h.new.Start > 0 && d.head.source[h.new.Start-1] != '\n' {
		replacement = "\n" + replacement
	}
	m := &model.Mutant{
		ID: model.Digest(d.ids[line], revertOperator, d.old.normal(h.old, comment)), Finding: d.ids[line],
		File: d.path, Line: line, Function: d.head.functionAt(h.new).name, Operator: revertOperator,
		Span: h.new, Original: h.new.Of(d.head.source), Replacement: replacement,
		Hint: "a test that fails on the code as it was before this change",
	}
	d.Mutants = append(d.Mutants, m)
	const declaring = comment | arid | inert | frame
	d.Regions = append(d.Regions, Region{
		ID: model.Digest("region", m.ID), Line: line, Mutants: []*model.Mutant{m},
		Declares: d.head.touches(h.new, frame) && !d.head.hasCode(h.new, declaring) && !d.old.hasCode(h.old, declaring),
	})
}

// subtract returns what is left of span outside the holes, which are in order.
func subtract(span model.Span, holes []model.Span) []model.Span {
	var left []model.Span
	for _, hole := range holes {
		if hole.Overlaps(span) {
			if span.Start < hole.Start {
				left = append(left, model.Span{Start: span.Start, End: hole.Start})
			}
			span.Start = min(hole.End, span.End)
		}
	}
	if span.Len() > 0 {
		left = append(left, span)
	}
	return left
}
