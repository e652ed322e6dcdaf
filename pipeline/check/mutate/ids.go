package mutate

import (
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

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
