package extract

import (
	"regexp"
	"strings"
	"sync"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

type justGrammar struct{ assignment, recipe, parameter, dependency, directory, include, shebang *regexp.Regexp }

var justSyntax = sync.OnceValue(func() justGrammar {
	const name, quoted = `[A-Za-z_][\w-]*`, `"[^"]*"|'[^']*'`
	const value = `(?:` + quoted + `|\([^)]*\)|[^\s:]+)`
	return justGrammar{
		assignment: regexp.MustCompile(`^(export +|alias +)?(` + name + `) *:= *(` + quoted + `|.*?) *(?:#.*)?$`),
		recipe:     regexp.MustCompile(`^@?(` + name + `)((?: +[+*$]*` + name + `(?:=` + value + `)?)*) *:([^=#][^#]*)?(?:#.*)?$`),
		parameter:  regexp.MustCompile(`([+*$]*)(` + name + `)(?:=(` + value + `))?`),
		dependency: regexp.MustCompile(`\((` + name + `)[^)]*\)|(` + name + `)`),
		directory:  regexp.MustCompile(`^\[working-directory[:(] *(` + quoted + `)`),
		include:    regexp.MustCompile(`^import\?? +(` + quoted + `)`),
		shebang:    regexp.MustCompile(`^#!.*\b(ba|z|da)?sh\b`),
	}
})

func parseJustfile(text string) (model.Fact, error) {
	grammar, file := justSyntax(), &model.TaskFile{}
	var recipe *model.Task
	dir, forWindows := "", false // from the attributes above a recipe
	for number, line := range LogicalLines(text) {
		trimmed := strings.TrimSpace(line)
		switch {
		case trimmed == "":
			continue
		case line[0] == ' ' || line[0] == '\t':
			if recipe != nil {
				recipe.Actions = append(recipe.Actions, model.Action{Shell: trimmed, Line: number})
			}
			continue
		}
		recipe, forWindows = nil, forWindows || trimmed == "[windows]"
		if match := grammar.directory.FindStringSubmatch(trimmed); match != nil {
			dir = justLiteral(match[1])
		} else if match := grammar.include.FindStringSubmatch(trimmed); match != nil {
			file.Includes = append(file.Includes, justLiteral(match[1]))
		} else if match := grammar.assignment.FindStringSubmatch(trimmed); match != nil {
			if strings.HasPrefix(match[1], "alias") {
				file.Tasks = append(file.Tasks, model.Task{Name: match[2], Line: number, Needs: []string{match[3]}})
			} else {
				file.Variables = append(file.Variables, model.Variable{Name: match[2], Value: justLiteral(match[3]), Exported: match[1] != ""})
			}
		} else if match := grammar.recipe.FindStringSubmatch(trimmed); match != nil {
			if !forWindows {
				file.Tasks = append(file.Tasks, grammar.header(match, number, dir))
				recipe = &file.Tasks[len(file.Tasks)-1]
			}
			dir, forWindows = "", false
		}
	}
	for i := range file.Tasks {
		grammar.finish(&file.Tasks[i])
	}
	return model.Fact{Tasks: file}, nil
}

func (g justGrammar) header(match []string, line int, dir string) model.Task {
	task := model.Task{Name: match[1], Line: line, Dir: dir}
	for _, parameter := range g.parameter.FindAllStringSubmatch(match[2], -1) {
		variable := model.Variable{Name: parameter[2], Exported: strings.Contains(parameter[1], "$")}
		if parameter[3] != "" || !strings.Contains(parameter[1], "*") {
			variable.Value = justLiteral(parameter[3])
		}
		task.Variables = append(task.Variables, variable)
	}
	for _, dependency := range g.dependency.FindAllStringSubmatch(match[3], -1) {
		task.Needs = append(task.Needs, dependency[1]+dependency[2])
	}
	return task
}

// finish joins a shebang recipe into the one script that it is. Other recipes run line by line.
func (g justGrammar) finish(task *model.Task) {
	var lines []string
	for i, action := range task.Actions {
		lines = append(lines, action.Shell)
		task.Actions[i].Shell = strings.TrimLeft(action.Shell, "@-")
	}
	switch {
	case len(lines) == 0 || !strings.HasPrefix(lines[0], "#!"):
	case g.shebang.MatchString(lines[0]):
		task.Actions = []model.Action{{Shell: strings.Join(lines, "\n"), Line: task.Actions[0].Line}}
	default:
		task.Actions, task.Opaque = nil, true
	}
}

// justLiteral returns a quoted string's text. Any other expression is unknown.
func justLiteral(expression string) string {
	if len(expression) >= 2 && strings.ContainsAny(expression[:1], `"'`) && strings.IndexByte(expression[1:], expression[0]) == len(expression)-2 {
		return expression[1 : len(expression)-1]
	}
	return shell.Unknown
}
