package extract

import (
	"iter"
	"strings"
)

// LogicalLines yields each line with its number, joined with those that a final backslash continues it on.
func LogicalLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var parts []string
		number := 0
		last := strings.Count(text, "\n") + 1
		for line := range strings.SplitSeq(text, "\n") {
			number++
			if len(parts) > 0 {
				line = strings.TrimLeft(line, " \t")
			}
			start, continued := strings.CutSuffix(line, `\`)
			if parts = append(parts, start); continued && number < last {
				continue
			}
			if !yield(number-len(parts)+1, strings.Join(parts, " ")) {
				return
			}
			parts = parts[:0]
		}
	}
}
