package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// A graph is one start of an orchestrator, which runs each member's task after those that it depends on.
type graph struct {
	*Follower
	*compiler.Graph
	reader, root string
	env          []string
	in           frame

	dirs  map[string]string // the members, by name
	calls map[job]*model.Invocation
}

// A job is one member's task.
type job struct{ dir, task string }

func (f *Follower) graph(p *peeling, reader string, in frame) *graph {
	root, members := f.workspace(p.Dir, reader)
	g := &graph{
		Follower: f, Graph: f.rules.TaskFiles[reader].Graph, reader: reader, root: root, env: p.Env, in: in,
		dirs: map[string]string{}, calls: map[job]*model.Invocation{},
	}
	g.dirs[g.RootName] = root
	for _, member := range members {
		_, manifest := f.manifests(member, reader)
		g.dirs[manifest.Get("name").String()], g.dirs[f.nameOf(member, reader)] = member, member
	}
	delete(g.dirs, "")
	return g
}

// run gives each job a call that holds all its prerequisites, since its tests may later run alone.
func (g *graph) run(members []string, asked request) (calls []*model.Invocation) {
	add := func(dir, task string) {
		if call := g.withPrerequisites(job{dir, task}, asked.arguments); call != nil {
			calls = append(calls, call)
		}
	}
	for _, task := range asked.names {
		if len(asked.filters) == 0 && g.entry(g.root, g.RootName+g.Separator+task) != nil {
			add(g.root, task)
		}
	}
	for _, member := range members {
		for _, task := range g.taskSet(taskSetKey{dir: member, reader: g.reader}).expand(asked.names) {
			add(member, task)
		}
	}
	return calls
}

func (g *graph) withPrerequisites(j job, arguments []string) *model.Invocation {
	own := g.own(j, arguments)
	if own == nil && g.namesTests(j.task) && g.Infers.Value != "" && g.evaluator(g.root).Holds(g.Infers) {
		own = g.hidden(j)
	}
	if own == nil {
		return nil
	}
	call := &model.Invocation{Dir: j.dir, Role: model.RoleTask, Tasks: []string{j.task}, Traits: []string{model.TraitMember}}
	seen := map[job]bool{j: true}
	var visit func(job)
	visit = func(after job) {
		for _, need := range g.needs(after) {
			if seen[need] || len(seen)%membersForACall == 0 && g.spent(g.in) {
				continue
			}
			seen[need] = true
			visit(need)
			if _, known := g.calls[need]; !known {
				g.calls[need] = g.own(need, nil)
			}
			if g.calls[need] != nil {
				call.Calls = append(call.Calls, g.calls[need])
			}
		}
	}
	visit(j)
	// Only the orchestrator can run a task that needs one which reading cannot see into.
	if g.followed > g.limit || slices.ContainsFunc(call.Calls, func(need *model.Invocation) bool { return need.Role != model.RoleTask }) {
		own = g.hidden(j)
	}
	call.Calls = append(call.Calls, own)
	return call
}

func (g *graph) namesTests(task string) bool {
	trait, known := g.rules.Traits[model.TraitNamesTests]
	return known && g.rules.Regexp(trait).MatchString(task)
}

// hidden stands for a task that a plugin carries out.
func (g *graph) hidden(j job) *model.Invocation {
	call := unknown(j.dir)
	if g.namesTests(j.task) {
		call.Role = model.RoleTest
	}
	return call
}

// entry returns what a directory's settings say of a task.
func (g *graph) entry(dir, task string) *model.Value {
	for _, file := range g.Files {
		for _, table := range g.Tables {
			if found := g.files.Fact(path.Join(dir, file), extract.JSON).Data.Get(table, task); found != nil {
				return found
			}
		}
	}
	return nil
}

func (g *graph) target(j job) *model.Value {
	project, _ := g.manifests(j.dir, g.reader)
	return project.Get("targets", j.task)
}

// setting returns one key of a job's settings, from the nearest place that has it.
func (g *graph) setting(j job, keys ...string) *model.Value {
	name := g.nameOf(j.dir, g.reader)
	if j.dir == g.root {
		name = g.RootName
	}
	shared := cmp.Or(g.entry(g.root, name+g.Separator+j.task), g.entry(g.root, j.task))
	return cmp.Or(g.target(j).Get(keys...), g.entry(j.dir, j.task).Get(keys...), shared.Get(keys...))
}

// own follows a job's target, or else its script. It returns nil if the member has neither.
func (g *graph) own(j job, arguments []string) *model.Invocation {
	script := g.start(g.taskSet(taskSetKey{dir: j.dir, reader: g.reader}), g.env, nil)
	target := g.target(j)
	if target == nil || cmp.Or(target.Get("executor"), target.Get("command")) == nil && script.set.tasks[j.task] != nil {
		return script.task(j.task, arguments, g.in)
	}
	executor := g.setting(j, "executor").String()
	commands := cmp.Or(g.setting(j, "command"), g.setting(j, "options", "command"), g.setting(j, "options", "commands"))
	switch _, kind, _ := strings.Cut(executor, ":"); {
	case kind == "run-script":
		return script.task(g.setting(j, "options", "script").String(), arguments, g.in)
	case kind == "noop":
		return &model.Invocation{Dir: j.dir, Role: model.RoleTask}
	case commands == nil || executor != "" && kind != "run-commands" || slices.Contains(g.in.active, j.dir+"\x00"+j.task):
		return g.hidden(j)
	}
	fill := strings.NewReplacer("{projectRoot}", strings.TrimPrefix(j.dir, g.root+"/"), "{workspaceRoot}", ".",
		"{projectName}", g.nameOf(j.dir, g.reader), "{args", shell.Unknown).Replace
	at := shell.Setting{Dir: shell.Resolve(g.root, fill(g.setting(j, "options", "cwd").String())), Env: slices.Clip(g.env)}
	for name, value := range g.setting(j, "options", "env").Pairs() {
		at.Env = append(at.Env, name+"="+value.String())
	}
	call := &model.Invocation{Dir: j.dir, Role: model.RoleTask, Tasks: []string{j.task}}
	for _, command := range commands.List() {
		text := fill(cmp.Or(command.Get("command"), command).String()) + " " + shell.Join(arguments)
		call.Calls = append(call.Calls, g.script(text, at, g.in.entering(j.dir+"\x00"+j.task))...)
	}
	return call
}

// needs reads a job's dependsOn: a task of its own, ^task for the members that it depends on, or another member's by name.
func (g *graph) needs(j job) (jobs []job) {
	for _, need := range g.setting(j, "dependsOn").List() {
		task, linked := strings.CutPrefix(cmp.Or(need.Get("target"), need).String(), "^")
		dirs := []string{j.dir}
		switch name, own, qualified := strings.Cut(task, g.Separator); {
		case linked || need.Get("dependencies").String() == "true" || need.Get("projects").String() == "dependencies":
			dirs = g.linked(j.dir)
		case need.Get("projects") != nil && need.Get("projects").String() != "self":
			dirs = g.named(need.Get("projects"))
		case qualified && g.dirs[name] != "":
			dirs, task = []string{g.dirs[name]}, own
		}
		for _, dir := range dirs {
			jobs = append(jobs, job{dir, task})
		}
	}
	g.followed += len(jobs) / membersForACall
	return jobs
}

// linked lists the members that one depends on.
func (g *graph) linked(member string) (dirs []string) {
	project, manifest := g.manifests(member, g.reader)
	for _, key := range g.Links {
		dirs = slices.Concat(dirs, g.named(project.Get(key)), g.named(manifest.Get(key)))
	}
	return dirs
}

// named returns the members among a map's keys, or a list's items.
func (g *graph) named(names *model.Value) (dirs []string) {
	var labels []string
	for name := range names.Pairs() {
		labels = append(labels, name)
	}
	for _, item := range names.List() {
		labels = append(labels, item.String())
	}
	g.followed += len(labels) / variablesForACall
	for _, label := range labels {
		if dir := g.dirs[label]; dir != "" {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
