package follow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// A run is one start of a task runner.
type run struct {
	*Follower
	set  *taskSet
	env  []string
	make *extract.MakeVariables
	done map[string]bool // a prerequisite runs once
}

func (f *Follower) start(set *taskSet, env []string, overrides []model.Variable) *run {
	r := &run{Follower: f, set: set, env: env, done: map[string]bool{}}
	if set.format == extract.Make {
		r.make = set.makeVariables(env, overrides)
	}
	return r
}

// task returns nil if there is no such task.
func (r *run) task(name string, arguments []string, in frame) *model.Invocation {
	task, stem := r.set.find(name)
	if task == nil {
		return nil
	}
	call := &model.Invocation{Dir: r.set.dir, Role: model.RoleTask, Tasks: []string{name}, Env: r.env, Launcher: in.launcher}
	if len(r.set.Call) > 0 && r.set.file == "" {
		call.Argv = append(slices.Clip(r.set.Call), name)
	}
	id := task.file + "\x00" + r.set.dir + "\x00" + name
	r.followed += len(r.set.variables) / variablesForACall
	if task.Opaque || slices.Contains(in.active, id) || r.spent(in) {
		call.Calls = []*model.Invocation{unknown(r.set.dir)}
		return call
	}
	in, r.done[name] = in.entering(id), true
	expand, env := r.templating(task, name, stem, arguments)
	add := func(more *model.Invocation) {
		if more != nil {
			call.Calls = append(call.Calls, more)
		}
	}
	for _, need := range task.needs(expand, stem) {
		add(r.prerequisite(need, in))
	}
	if r.set.Before != "" {
		add(r.task(r.set.Before+name, nil, in))
	}
	at := shell.Setting{Dir: shell.Resolve(r.set.dir, cmp.Or(expand(task.Dir), ".")), Env: env, Args: arguments}
	for i, action := range task.Actions {
		text := strings.TrimLeft(expand(action.Shell), "@+- \t")
		if r.set.Appends && i == len(task.Actions)-1 && len(arguments) > 0 {
			text += " " + shell.Join(arguments)
		}
		switch words := r.set.callByName(text); {
		case action.Task != "":
			add(cmp.Or(r.task(expand(action.Task), nil, in), unknown(at.Dir)))
		case len(words) > 0 && words[0] != name:
			add(r.task(words[0], words[1:], in))
		default:
			call.Calls = append(call.Calls, r.script(text, at, in)...)
		}
	}
	if r.set.After != "" {
		add(r.task(r.set.After+name, nil, in))
	}
	return call
}

func (r *run) prerequisite(name string, in frame) *model.Invocation {
	if r.done[name] {
		return nil
	}
	isFile := r.make != nil && r.files.Exists(shell.Resolve(r.set.dir, name))
	if isFile && r.set.tasks[name] == nil {
		return nil
	}
	return cmp.Or(r.task(name, nil, in), unknown(r.set.dir))
}

// templating returns what expands a task's text, and the task's environment.
func (r *run) templating(task *task, name, stem string, arguments []string) (func(string) string, []string) {
	if r.make != nil {
		variables := r.make.Clone()
		needs := task.needs(variables.Expand, stem)
		automatic := []model.Variable{
			{Name: "@", Operator: "=", Value: name}, {Name: "*", Operator: "=", Value: stem},
			{Name: "<", Operator: "=", Value: cmp.Or(needs...)}, {Name: "^", Operator: "=", Value: strings.Join(needs, " ")},
		}
		for _, variable := range slices.Concat(automatic, task.Variables) {
			variables.Assign(variable)
		}
		return variables.Expand, slices.Concat(r.env, variables.Environment())
	}
	values, env := map[string]string{}, slices.Clone(r.env)
	expand := func(text string) string { return r.fill(text, values, arguments) }
	for _, variable := range slices.Concat(r.set.variables, task.Variables) {
		if values[variable.Name] = expand(variable.Value); variable.Exported {
			env = append(env, variable.Name+"="+values[variable.Name])
		}
	}
	return expand, env
}

func (r *run) fill(text string, values map[string]string, arguments []string) string {
	if r.set.Placeholder.Value == "" || !strings.Contains(text, "{") {
		return text
	}
	placeholder, size := r.rules.Regexp(r.set.Placeholder), 0
	return placeholder.ReplaceAllStringFunc(text, func(reference string) string {
		match := append(placeholder.FindStringSubmatch(reference), "", "")
		value, defined := values[match[1]]
		switch size += len(value); {
		case slices.Contains(r.set.Arguments, match[1]):
			return cmp.Or(shell.Join(arguments), match[2])
		case defined && size <= shell.MaxScript:
			return value
		}
		return cmp.Or(r.set.Values[match[1]], shell.Unknown)
	})
}
