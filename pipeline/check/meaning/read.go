package meaning

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// A reading is one version of a file. Two with the same normal and exact text do the same.
type reading struct {
	statements []statement
	normal     string
	exact      []string
}

func (f Format) read(content []byte) (r reading, err error) {
	text := extract.Fact(extract.Text, content).Text
	if strings.ContainsRune(text, utf8.RuneError) {
		return r, errors.New("it is not in UTF-8")
	}
	var inAnyOrder bool
	switch f.Read.Value {
	case extract.JSON, extract.YAML, extract.TOML:
		fact := extract.Fact(f.Read.Value, content)
		if fact.Unexamined != "" {
			return r, errors.New(fact.Unexamined)
		}
		r.statements, inAnyOrder = leaves(nil, "", fact.Data), true
	case "xml":
		r.statements, err = elements(text)
	case "shell":
		r.statements, r.normal, err = commands(text)
		text = string(content) // a shell does not forgive a byte-order mark or a carriage return
	case "pairs":
		// A value may be made from the ones before it.
		r.statements, inAnyOrder = pairs(text, pattern(f.Comment)), !strings.Contains(text, "$")
	case "recipes":
		r.statements, inAnyOrder = recipes(text, pattern(f.Heading), pattern(f.Comment)), true
	case "lines":
		r.statements = lines(text, pattern(f.Comment))
	default:
		return r, f.Read.At.Errorf("there is no reader %q", f.Read)
	}
	ordered := lineless(r.statements)
	if inAnyOrder {
		slices.SortStableFunc(ordered, func(a, b statement) int { return strings.Compare(a.setting, b.setting) })
	}
	r.normal, r.exact = cmp.Or(r.normal, fmt.Sprintf("%#v", ordered)), pattern(f.Exact).FindAllString(text, -1)
	var counted []string
	for _, match := range pattern(f.Counted).FindAllStringSubmatch(text, -1) {
		counted = append(counted, match[1])
	}
	slices.Sort(counted)
	r.exact = append(r.exact, counted...)
	return r, err
}

// leaves adds a statement for each scalar and each empty collection.
func leaves(to []statement, path string, value *model.Value) []statement {
	if value == nil {
		return to
	}
	if len(value.Items) == 0 {
		return append(to, statement{path, fmt.Sprint(value.Kind, " ", value.Text), value.Line})
	}
	for i, item := range value.Items {
		step := "[" + strconv.Itoa(i) + "]"
		if value.Kind == model.KindMap {
			if step = value.Keys[i]; step == "" || strings.ContainsAny(step, `.["`) {
				step = strconv.Quote(step)
			}
			if path != "" {
				step = "." + step
			}
		}
		to = leaves(to, path+step, item)
	}
	return to
}

func elements(text string) (statements []statement, err error) {
	const mostDepth = 100
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for open := []string{}; len(open) <= mostDepth; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return statements, nil
		} else if err != nil {
			return nil, err
		}
		var text string
		switch token := token.(type) {
		case xml.StartElement:
			slices.SortFunc(token.Attr, func(a, b xml.Attr) int { return strings.Compare(a.Name.Local, b.Name.Local) })
			open, text = append(open, token.Name.Local), fmt.Sprintf("%q", token)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if strings.TrimSpace(string(token)) != "" {
				text = string(token)
			}
		case xml.ProcInst, xml.Directive:
			text = fmt.Sprintf("%q", token)
		}
		if text != "" {
			statements = append(statements, statement{strings.Join(open, "."), text, line})
		}
	}
	return nil, errors.New("it is nested too deeply")
}

// commands also returns the whole script in one layout, without comments.
func commands(text string) (statements []statement, normal string, err error) {
	script, err := shell.Parse(text)
	if err != nil {
		return nil, "", err
	}
	printer := syntax.NewPrinter(syntax.SingleLine(true))
	spell := func(node syntax.Node) string {
		var spelt strings.Builder
		err = errors.Join(err, printer.Print(&spelt, node))
		return spelt.String()
	}
	syntax.Walk(script, func(node syntax.Node) bool {
		if command, ok := node.(*syntax.Stmt); ok {
			switch command.Cmd.(type) {
			case *syntax.CallExpr, *syntax.DeclClause, *syntax.TestClause, *syntax.ArithmCmd:
				text := spell(command)
				if len(command.Redirs) > 0 {
					text = "> " + text // what goes to a file is no message
				}
				statements = append(statements, statement{text: text, line: int(command.Pos().Line())})
				return false
			}
		}
		return true
	})
	normal = spell(script)
	return statements, normal, err
}

// pairs gives any other line to the setting before it.
func pairs(text string, comment *regexp.Regexp) (statements []statement) {
	var section string
	for i, line := range strings.Split(text, "\n") {
		name, _, isPair := strings.Cut(line, "=")
		last := len(statements) - 1
		switch {
		case strings.TrimSpace(line) == "" || comment.MatchString(line):
		case line[0] == '[':
			section = strings.Trim(line, "[] \t") + "."
			statements = append(statements, statement{strings.TrimSuffix(section, "."), "", i + 1})
		case last >= 0 && (!isPair || line[0] == ' ' || line[0] == '\t' || strings.HasSuffix(statements[last].text, `\`)):
			statements = append(statements, statement{statements[last].setting, line, i + 1})
		default:
			statements = append(statements, statement{section + strings.TrimSpace(name), line, i + 1})
		}
	}
	return statements
}

var word = regexp.MustCompile(`("(\\.|[^"\\])*"|'[^']*'|\S)+`)

func lines(text string, comment *regexp.Regexp) (statements []statement) {
	for i, line := range strings.Split(text, "\n") {
		if words := word.FindAllString(line, -1); words != nil && !comment.MatchString(line) {
			statements = append(statements, statement{text: strings.Join(words, " "), line: i + 1})
		}
	}
	return statements
}

// recipes returns the indented lines under each heading, and nothing else.
func recipes(text string, heading, comment *regexp.Regexp) (statements []statement) {
	var name string
	for number, line := range extract.LogicalLines(text) {
		switch words := word.FindAllString(line, -1); {
		case words == nil || comment.MatchString(line):
		case line[0] != ' ' && line[0] != '\t':
			name = strings.TrimSpace(string(heading.ExpandString(nil, "$1", line, heading.FindStringSubmatchIndex(line))))
		case name != "":
			statements = append(statements, statement{name, strings.Join(words, " "), number})
		}
	}
	return statements
}
