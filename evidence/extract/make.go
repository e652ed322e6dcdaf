package extract

import (
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// parseMakefile decides conditionals from the file's own variables, as in an empty environment.
func parseMakefile(text string) (model.Fact, error) {
	p := &makeParser{file: &model.TaskFile{}, variables: NewMakeVariables(".")}
	for number, line := range LogicalLines(text) {
		p.line(number, line)
	}
	if len(p.file.Tasks)+p.actions > maxValues {
		return model.Fact{}, tooMany(maxValues)
	}
	return model.Fact{Tasks: p.file}, nil
}

type makeParser struct {
	file       *model.TaskFile
	variables  *MakeVariables
	conditions []makeCondition
	rule       int      // the tasks from this index on take the next recipe line
	defining   []string // the name and lines of an open define
	actions    int
}

type makeCondition struct{ holds, decided bool }

func (p *makeParser) active() bool {
	return len(p.conditions) == 0 || p.conditions[len(p.conditions)-1].holds
}

func (p *makeParser) line(number int, line string) {
	switch {
	case p.defining != nil && strings.TrimSpace(line) == "endef":
		if p.active() {
			p.assign(model.Variable{Name: p.defining[0], Operator: "=", Value: strings.Join(p.defining[1:], "\n")})
		}
		p.defining = nil
		return
	case p.defining != nil:
		p.defining = append(p.defining, line)
		return
	case strings.HasPrefix(line, "\t") && p.rule < len(p.file.Tasks):
		p.recipe(number, line[1:])
		return
	}
	if comment := indexOutside(line, "#"); comment >= 0 {
		line = line[:comment]
	}
	line = strings.TrimSpace(line)
	directive, rest := cutWord(line)
	switch {
	case line == "" || p.conditional(directive, rest):
	case directive == "define":
		name, _ := cutWord(rest)
		p.defining = []string{name}
	case !p.active():
	case directive == "include" || directive == "-include" || directive == "sinclude":
		p.file.Includes = append(p.file.Includes, rest)
	default:
		p.statement(number, line)
	}
}

func (p *makeParser) conditional(directive, rest string) bool {
	last := len(p.conditions) - 1
	switch {
	case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, directive):
		holds := p.active() && p.holds(directive, rest)
		p.conditions = append(p.conditions, makeCondition{holds, holds || !p.active()})
	case directive == "else" && last >= 0:
		holds := !p.conditions[last].decided && (rest == "" || p.holds(cutWord(rest)))
		p.conditions[last] = makeCondition{holds, holds || p.conditions[last].decided}
	case directive == "endif" && last >= 0:
		p.conditions = p.conditions[:last]
	default:
		return false
	}
	return true
}

func (p *makeParser) holds(directive, operands string) bool {
	if strings.HasSuffix(directive, "def") {
		return (p.variables.Expand("$("+operands+")") != "") == (directive == "ifdef")
	}
	sides := splitArguments(strings.TrimSuffix(strings.TrimPrefix(operands, "("), ")"))
	if len(sides) != 2 {
		sides = append(strings.Fields(strings.NewReplacer(`"`, `'`).Replace(operands)), "", "")
	}
	equal := strings.TrimSpace(p.variables.Expand(sides[0])) == strings.TrimSpace(p.variables.Expand(sides[1]))
	return equal == (directive == "ifeq")
}

func (p *makeParser) statement(number int, line string) {
	p.rule = len(p.file.Tasks)
	if variable, ok := MakeAssignment(line); ok {
		p.assign(variable)
		return
	}
	colon := indexOutside(line, ":")
	if directive, names := cutWord(line); colon < 0 && directive == "export" {
		for _, name := range strings.Fields(names) {
			p.assign(model.Variable{Name: name, Exported: true})
		}
	}
	if colon < 0 {
		return
	}
	task, rest, recipe := model.Task{Line: number}, strings.TrimPrefix(line[colon+1:], ":"), ""
	if semicolon := indexOutside(rest, ";"); semicolon >= 0 {
		rest, recipe = rest[:semicolon], rest[semicolon+1:]
	}
	if variable, ok := MakeAssignment(strings.TrimSpace(rest)); ok {
		task.Variables = []model.Variable{variable}
	} else if indexOutside(rest, ":") < 0 && strings.TrimSpace(rest) != "" {
		task.Needs = []string{rest}
	}
	for _, task.Name = range strings.Fields(p.variables.Expand(line[:colon])) {
		if len(p.file.Tasks) <= maxValues {
			p.file.Tasks = append(p.file.Tasks, task)
		}
	}
	p.recipe(number, recipe)
}

func (p *makeParser) assign(variable model.Variable) {
	p.file.Variables = append(p.file.Variables, variable)
	p.variables.Assign(variable)
}

func (p *makeParser) recipe(number int, text string) {
	if !p.active() || strings.TrimSpace(text) == "" {
		return
	}
	for i := p.rule; i < len(p.file.Tasks) && p.actions <= maxValues; i++ {
		p.file.Tasks[i].Actions = append(p.file.Tasks[i].Actions, model.Action{Shell: text, Line: number})
		p.actions += 1 + len(text)/100
	}
}

// MakeAssignment reads a line such as "export NAME := value".
func MakeAssignment(line string) (variable model.Variable, ok bool) {
	equals := indexOutside(line, "=")
	if equals < 0 {
		return variable, false
	}
	left := strings.TrimRight(line[:equals], ":?+!")
	words := strings.Fields(left)
	if len(words) == 0 || indexOutside(left, ":") >= 0 {
		return variable, false
	}
	return model.Variable{
		Name: words[len(words)-1], Operator: line[len(left) : equals+1],
		Value: strings.TrimSpace(line[equals+1:]), Exported: slices.Contains(words[:len(words)-1], "export"),
	}, true
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexAny(text, " \t(")
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// indexOutside finds the first of chars that is neither escaped nor in brackets.
func indexOutside(text, chars string) int {
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(chars, c) >= 0:
			return i
		case c == '\\':
			i++
		case c == '(' || c == '{':
			depth++
		case (c == ')' || c == '}') && depth > 0:
			depth--
		}
	}
	return -1
}

func splitArguments(text string) (arguments []string) {
	for comma := indexOutside(text, ","); comma >= 0; comma = indexOutside(text, ",") {
		arguments, text = append(arguments, text[:comma]), text[comma+1:]
	}
	return append(arguments, text)
}
