package yamlfile

import (
	"strings"

	"go.yaml.in/yaml/v4"
)

// A String is text that remembers where it was written. At.Line is 0 if it was left out.
type String struct {
	Value string
	At    Position

	body Position // where the text itself starts: past a quote, or below a block's header
}

// Literal returns text that comes from no file, such as an argument. Errors call it by name.
func Literal(name, text string) String {
	start := Position{name, 1, 1}
	return String{Value: text, At: start, body: start}
}

func (s String) String() string { return s.Value }

// Within turns a line and column of the text, counted from 1, into a place in
// the file. It is exact for text on one line and for a literal block (|).
func (s String) Within(line, column int) Position {
	return Position{s.body.File, s.body.Line + line - 1, s.body.Column + column - 1}
}

// Values drops the positions.
func Values(texts []String) []string {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = text.Value
	}
	return values
}

func (d *decoder) text(node *yaml.Node) String {
	text := String{Value: node.Value, At: d.at(node), body: d.at(node)}
	switch {
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		text.body.Line++
		if lines := d.lines(); node.Line < len(lines) {
			first := lines[node.Line]
			text.body.Column = len(first) - len(strings.TrimLeft(first, " ")) + 1
		}
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		text.body.Column++
	}
	return text
}

// Strings is a list whose brackets may be left out around a single item.
type Strings []String
