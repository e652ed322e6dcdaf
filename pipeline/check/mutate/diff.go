package mutate

import (
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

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
