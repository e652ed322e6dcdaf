package mutate

import (
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

func isWord(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// hasCode reports whether span holds more than punctuation and bytes with the ignored traits.
func (o *outline) hasCode(span model.Span, ignored trait) bool {
	for i := span.Start; i < span.End; i++ {
		if c := o.source[i]; o.traits[i]&ignored == 0 && !isSpace(c) && !strings.ContainsRune("{}()[],;:", rune(c)) {
			return true
		}
	}
	return false
}

// touches reports whether any byte of span has the trait.
func (o *outline) touches(span model.Span, t trait) bool {
	for _, traits := range o.traits[span.Start:span.End] {
		if traits&t != 0 {
			return true
		}
	}
	return false
}

// normal returns span's text without its layout and the bytes with the ignored
// traits. Two spans with the same normal text do the same thing.
func (o *outline) normal(span model.Span, ignored trait) string {
	var out []byte
	gap, lineStart, firstOnLine := false, span.Start, span.Start == 0 || o.source[span.Start-1] == '\n'
	for i := span.Start; i < span.End; i++ {
		c := o.source[i]
		switch {
		case c == '\r' && i+1 < len(o.source) && o.source[i+1] == '\n':
		case o.traits[i]&ignored != 0, isSpace(c) && o.traits[i]&literal == 0:
			gap = true
			if c == '\n' {
				lineStart, firstOnLine = i+1, true
			}
		default:
			if firstOnLine && o.program.IndentationMatters && o.opensStatement(i) {
				out = append(append(out, '\n'), o.source[lineStart:i]...)
			} else if gap && len(out) > 0 && isWord(out[len(out)-1]) && isWord(c) {
				out = append(out, ' ')
			}
			out, gap, firstOnLine = append(out, c), false, false
		}
	}
	return string(out)
}

// testText returns the tests that lie among the code, without their layout.
func (o *outline) testText() string {
	var out []byte
	for i, c := range o.source {
		if o.traits[i]&test != 0 && !isSpace(c) {
			out = append(out, c)
		}
	}
	return string(out)
}

// opensStatement is false on a continuation line, whose indentation is free.
func (o *outline) opensStatement(offset int) bool {
	statement, inside := o.statements.innermost(model.Span{Start: offset, End: offset + 1})
	return !inside || statement.Start == offset
}

// names returns the words of span's code, apart from members. If among is set, a word must have one of those traits.
func (o *outline) names(span model.Span, among trait) map[string]bool {
	found := map[string]bool{}
	for start := span.Start; start < span.End; start++ {
		end := start
		for end < span.End && isWord(o.source[end]) {
			end++
		}
		isMember := start > 0 && o.source[start-1] == '.'
		if traits := o.traits[start]; end > start && !isMember && traits&(comment|literal) == 0 && (among == 0 || traits&among != 0) {
			found[string(o.source[start:end])] = true
		}
		start = end
	}
	return found
}
