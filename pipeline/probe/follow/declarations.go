package follow

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

func (f *Follower) tasksInText(text string, declares map[string]compiler.Regex) *model.TaskFile {
	const mostTasks = 1_000
	file := &model.TaskFile{}
	for _, name := range slices.Sorted(maps.Keys(declares)) {
		regex := f.rules.Regexp(declares[name])
		for _, match := range regex.FindAllStringSubmatchIndex(text, mostTasks) {
			file.Tasks = append(file.Tasks, model.Task{
				Name: string(regex.ExpandString(nil, name, text, match)), Line: 1 + strings.Count(text[:match[0]], "\n"), Opaque: true,
			})
		}
	}
	return file
}

// A dataReader finds tasks in JSON, TOML, YAML or INI.
type dataReader struct {
	compiler.TaskKeys
	placeholder *regexp.Regexp
}

func (d dataReader) tasks(data *model.Value, at []string) *model.TaskFile {
	file := &model.TaskFile{Variables: d.variables(data)}
	for name, body := range data.Get(at...).Pairs() {
		task := model.Task{
			Name: name, Line: body.Line, Actions: d.actions(body), Dir: body.Get(d.Dir).String(), Variables: d.variables(body),
		}
		for _, key := range d.Needs {
			for _, need := range d.actions(body.Get(key)) {
				task.Needs = append(task.Needs, cmp.Or(need.Task, need.Shell))
			}
		}
		task.Opaque = body.Kind == model.KindMap && len(task.Actions)+len(task.Needs) == 0
		file.Tasks = append(file.Tasks, task)
	}
	return file
}

func (d dataReader) actions(body *model.Value) (actions []model.Action) {
	for _, item := range body.List() {
		if item.Kind == model.KindText {
			actions = append(actions, model.Action{Shell: item.Text})
		}
		for key, value := range item.Pairs() {
			switch {
			case slices.Contains(d.Commands, key):
				actions = append(actions, d.actions(value)...)
			case slices.Contains(d.Words, key):
				actions = append(actions, model.Action{Shell: spell(value, d.quote)})
			case slices.Contains(d.Calls, key):
				actions = append(actions, model.Action{Task: value.Text})
			}
		}
	}
	return actions
}

func (d dataReader) variables(table *model.Value) (variables []model.Variable) {
	for _, key := range []string{d.Variables, d.Env} {
		for name, value := range table.Get(key).Pairs() {
			variable := model.Variable{Name: name, Value: value.Text, Exported: key == d.Env}
			if value.Kind == model.KindMap || value.Kind == model.KindList {
				variable.Value = shell.Unknown
			}
			variables = append(variables, variable)
		}
	}
	return variables
}

// quote leaves a placeholder bare, since it may stand for several words or none.
func (d dataReader) quote(word string) string {
	if word != "" && d.placeholder.FindString(word) == word {
		return word
	}
	return shell.Quote(word)
}

// ShellText returns a command that is written either as text or as a list of its words.
func ShellText(command *model.Value) string { return spell(command, shell.Quote) }

func spell(command *model.Value, quote func(string) string) string {
	var words []string
	for _, word := range command.Items {
		words = append(words, quote(word.Text))
	}
	return command.Text + strings.Join(words, " ")
}
