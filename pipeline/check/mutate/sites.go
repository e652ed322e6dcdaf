package mutate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/syntax"
)

// mutants returns every mistake that the operators can make in the file, in source order.
func (o *outline) mutants(path string) []*model.Mutant {
	operator := func(match syntax.Match) *language.Operator { return o.program.Rules[match.Pattern].Operator }
	slices.SortStableFunc(o.sites, func(a, b syntax.Match) int { return operator(a).Rank - operator(b).Rank })
	type claim struct {
		operator string
		focus    model.Span
	}
	claimed := map[claim]bool{}
	var mutants []*model.Mutant
	for _, match := range o.sites {
		rule := operator(match)
		site, _ := match.Find("site")
		focus, hasPart := match.Find("part")
		if !hasPart {
			focus = site
		}
		if claimed[claim{rule.ID, focus}] || o.spares(rule.ID, focus) || o.touches(site, unparsed) {
			continue
		}
		function := o.functionAt(site)
		captures := o.captures(match, function, site, focus)
		replacement, applies := rule.Replace(captures)
		original := site.Of(o.source)
		if !applies || replacement == original {
			continue
		}
		claimed[claim{rule.ID, focus}] = true
		mutant := &model.Mutant{
			File: path, Line: o.lineAt(site.Start), Function: function.name, Operator: rule.ID,
			Span: site, Original: original, Replacement: replacement, Hint: rule.Hint(captures), Tripwire: o.tripwire(site),
		}
		mutant.Hosts, mutant.Gauge = o.hostsAround(site), o.gaugeOf(mutant)
		mutants = append(mutants, mutant)
	}
	slices.SortStableFunc(mutants, func(a, b *model.Mutant) int { return cmp.Compare(a.Start, b.Start) })
	return mutants
}

func (o *outline) spares(operator string, span model.Span) bool {
	if _, spared := o.spared[sparing{operator: operator}].innermost(span); spared {
		return true
	}
	return o.touches(span, arid|comment) && !o.hasCode(span, arid|comment)
}

func (o *outline) captures(match syntax.Match, function *function, site, part model.Span) language.Captures {
	return func(name string) (string, bool) {
		span, found := match.Find(name)
		switch {
		case found:
		case name == "before":
			span, found = model.Span{Start: site.Start, End: part.Start}, true
		case name == "after":
			span, found = model.Span{Start: part.End, End: site.End}, true
		default:
			span, found = function.captures[name]
		}
		return span.Of(o.source), found
	}
}

// lineIDs returns an id for each line, the first at index 1. It is made of the
// file, the function, the statement, the line and its occurrence, all without
// layout: so it outlives edits elsewhere, and lapses with an edit to the statement.
func (o *outline) lineIDs(path string) []string {
	ids := make([]string, len(o.starts)+2)
	digests, seen := map[model.Span]string{}, map[string]int{}
	for line := 1; line < len(ids); line++ {
		span := o.lines(line, line)
		text := strings.TrimSpace(o.normal(span, comment))
		for span.Len() > 0 && (isSpace(o.source[span.Start]) || o.traits[span.Start]&comment != 0) {
			span.Start++
		}
		first := model.Span{Start: span.Start, End: min(span.Start+1, span.End)}
		statement, _ := o.statements.innermost(first)
		// A statement around a closure does not change with every edit inside it.
		if function, inside := o.functions.innermost(first); inside && !function.Contains(statement) {
			statement = model.Span{}
		}
		if digests[statement] == "" {
			digests[statement] = model.Digest(o.normal(statement, comment))
		}
		key := model.Digest(path, o.functionAt(first).name, digests[statement], text)
		ids[line] = model.Digest(key, strconv.Itoa(seen[key]))
		seen[key]++
	}
	return ids
}

// identify gives each mutant its own id and that of its line.
func identify(mutants []*model.Mutant, lineIDs []string) {
	seen := map[string]int{}
	for _, m := range mutants {
		m.Finding = lineIDs[m.Line]
		key := m.Finding + m.Operator
		m.ID = model.Digest(key, strconv.Itoa(seen[key]))
		seen[key]++
	}
}

// DiffOf shows a mutant as the lines that it changes, without their common indentation.
func DiffOf(m *model.Mutant, source []byte) *model.Diff {
	const context = 120 // bounds a minified line
	start, end := m.Start, m.End
	for start > 0 && source[start-1] != '\n' && m.Start-start < context {
		start--
	}
	for wholeLines := m.Operator == Revert; !wholeLines && end < len(source) && source[end] != '\n' && end-m.End < context; {
		end++
	}
	before, after := string(source[start:m.Start]), string(source[m.End:end])
	whole := before + m.Original + m.Replacement
	indent := whole[:len(whole)-len(strings.TrimLeft(whole, " \t"))]
	split := func(text string) []string {
		lines := []string{}
		for line := range strings.Lines(strings.ToValidUTF8(text, "\uFFFD")) {
			lines = append(lines, strings.TrimRight(strings.TrimPrefix(line, indent), "\r\n"))
		}
		return lines
	}
	return &model.Diff{Removed: split(before + m.Original + after), Added: split(before + m.Replacement + after)}
}
