package shell

import (
	"path"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxWord bounds a word, which a script could double again and again.
const maxWord = 16 << 10

// An expansion turns parsed words into fields as a shell would, with Unknown
// for whatever takes running a program.
type expansion struct {
	state *state

	fields       []string
	globs        []string
	variable     bool
	quotedSyntax bool

	field   strings.Builder
	started bool // the field counts even if it is empty
	isGlob  bool
}

func (e *expansion) addAll(words []*syntax.Word) {
	for _, word := range words {
		e.parts(word.Parts, false)
		e.endField()
	}
}

// single expands a word where the shell does not split it, as in an assignment.
func (e *expansion) single(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	inner := expansion{state: e.state}
	inner.parts(word.Parts, true)
	inner.endField()
	e.variable = e.variable || inner.variable
	return strings.Join(inner.fields, " ")
}

func (e *expansion) write(text string) {
	if e.field.Len()+len(text) > maxWord || len(e.fields) > maxWord {
		text = Unknown
	}
	e.field.WriteString(text)
	e.started = true
}

func (e *expansion) endField() {
	if e.started && len(e.fields) <= maxWord {
		e.fields = append(e.fields, e.field.String())
		if e.isGlob {
			e.globs = append(e.globs, e.field.String())
		}
	}
	e.field.Reset()
	e.started, e.isGlob = false, false
}

func (e *expansion) parts(parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			e.literal(part.Value, quoted)
		case *syntax.SglQuoted:
			e.quotedSyntax = e.quotedSyntax || strings.ContainsAny(part.Value, operators)
			e.write(part.Value)
		case *syntax.DblQuoted:
			e.started = e.started || len(part.Parts) == 0
			e.parts(part.Parts, true)
		case *syntax.ParamExp:
			e.variable = true
			if part.Param != nil && part.Param.Value == "@" && part.Exp == nil {
				e.arguments()
			} else {
				e.value(e.parameter(part), quoted)
			}
		case *syntax.CmdSubst:
			e.variable = true
			e.value(e.output(part.Stmts), quoted)
		default:
			e.variable = true
			e.write(Unknown)
		}
	}
}

const operators = "|;&<>(){}"

func (e *expansion) literal(text string, quoted bool) {
	e.quotedSyntax = e.quotedSyntax || quoted && strings.ContainsAny(text, operators)
	for {
		plain, rest, escaped := strings.Cut(text, `\`)
		e.isGlob = e.isGlob || !quoted && strings.ContainsAny(plain, "*?")
		e.write(plain)
		switch {
		case !escaped || rest == "":
			return
		case quoted && !strings.ContainsAny(rest[:1], "$`\"\\"):
			e.write(`\` + rest[:1])
		default:
			e.write(rest[:1])
		}
		text = rest[1:]
	}
}

func (e *expansion) arguments() {
	for i, argument := range e.state.args {
		if i > 0 {
			e.endField()
		}
		e.write(argument)
	}
}

func (e *expansion) value(text string, quoted bool) {
	if quoted {
		e.write(text)
		return
	}
	for i, field := range strings.Fields(text) {
		if i > 0 || text[0] == ' ' {
			e.endField()
		}
		e.write(field)
	}
}

// parameter takes a variable that the script does not set to be empty, as it is in a plain environment.
func (e *expansion) parameter(p *syntax.ParamExp) string {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Repl != nil {
		return Unknown
	}
	name := p.Param.Value
	value := e.state.variables[name]
	switch position, err := strconv.Atoi(name); {
	case name == "0" || name == "BASH_SOURCE":
		value = path.Join(Root, e.state.script)
	case err == nil && position > 0 && position <= len(e.state.args):
		value = e.state.args[position-1]
	case name == "@" || name == "*":
		value = strings.Join(e.state.args, " ")
	case name == "#":
		value = strconv.Itoa(len(e.state.args))
	case name == "PWD":
		value = path.Join(Root, e.state.dir)
	case name == "HOME":
		value = "~"
	case name == "?" || name == "!" || name == "$":
		value = Unknown
	}
	if p.Exp == nil {
		return value
	}
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if value == "" {
			return e.single(p.Exp.Word)
		}
		return value
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		if value == "" {
			return ""
		}
		return e.single(p.Exp.Word)
	}
	return Unknown
}

// output knows the few substitutions by which scripts find their own place.
func (e *expansion) output(statements []*syntax.Stmt) string {
	inner := reader{state: e.state.clone()}
	inner.statements(statements, circumstances{})
	if len(inner.calls) != 1 {
		return Unknown
	}
	switch call := inner.calls[0]; {
	case call.Argv[0] == "pwd":
		return path.Join(Root, call.Dir)
	case call.Argv[0] == "dirname":
		return path.Dir(call.Argv[len(call.Argv)-1])
	case call.Argv[0] == "realpath" || call.Argv[0] == "readlink":
		return path.Join(Root, Resolve(call.Dir, call.Argv[len(call.Argv)-1]))
	case strings.Join(call.Argv, " ") == "git rev-parse --show-toplevel":
		return Root
	}
	return Unknown
}
