package follow

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// maxIncludes bounds the files that make up one task set.
const maxIncludes = 64

type taskSetKey struct {
	dir, reader string
	file        string // given on the command line
}

// A taskSet is what one task runner would find in one directory.
type taskSet struct {
	taskSetKey
	*compiler.TaskFile
	format    string
	names     []string
	tasks     map[string]*task
	patterns  []*task // make's, as in test-%
	variables []model.Variable
	included  []string
}

type task struct {
	model.Task
	file string
}

// needs lists the prerequisites, for the stem that a pattern rule matched.
func (t *task) needs(expand func(string) string, stem string) (names []string) {
	for need := range strings.FieldsSeq(expand(strings.Join(t.Needs, " "))) {
		if need != "|" {
			names = append(names, strings.Replace(need, "%", stem, 1))
		}
	}
	return names
}

// Task returns where a task is declared, if it exists.
func (f *Follower) Task(dir, reader, name string) (file string, line int, found bool) {
	if f.rules.TaskFiles[reader].Executables {
		entry, _ := f.files.Entry(path.Join(dir, name))
		return entry.Path, 1, entry.Mode == model.ModeExecutable
	}
	if task := f.taskSet(taskSetKey{dir: dir, reader: reader}).tasks[name]; task != nil {
		return task.file, task.Line, true
	}
	return "", 0, false
}

func (f *Follower) taskSet(key taskSetKey) *taskSet {
	if set := f.taskSets[key]; set != nil {
		return set
	}
	set := &taskSet{taskSetKey: key, TaskFile: f.rules.TaskFiles[key.reader], tasks: map[string]*task{}}
	f.taskSets[key] = set
	for _, source := range set.Sources {
		names := source.Files
		if key.file != "" {
			names = []string{key.file}
		}
		for _, name := range names {
			if set.format = source.Format.Value; len(set.tasks) == 0 {
				f.include(set, source, shell.Resolve(key.dir, name))
			}
		}
		if len(set.tasks) > 0 {
			break
		}
	}
	return set
}

func (f *Follower) include(set *taskSet, source compiler.TaskSource, file string) {
	if _, found := f.files.Entry(file); !found || len(set.included) >= maxIncludes || slices.Contains(set.included, file) {
		return
	}
	set.included = append(set.included, file)
	fact := f.files.Fact(file, source.Format.Value)
	content := fact.Tasks
	switch {
	case fact.Data != nil:
		content = dataReader{set.Keys, f.rules.Regexp(set.Placeholder)}.tasks(fact.Data, source.At)
	case content == nil:
		content = f.tasksInText(fact.Text, source.Declares)
	}
	set.variables = append(set.variables, content.Variables...)
	for _, declared := range content.Tasks {
		set.add(declared, file)
	}
	if len(content.Includes) == 0 {
		return
	}
	expand, from := func(text string) string { return text }, path.Dir(file)
	if set.format == extract.Make {
		expand, from = set.makeVariables(nil, nil).Expand, set.dir
	}
	for _, pattern := range strings.Fields(expand(strings.Join(content.Includes, " "))) {
		for entry := range f.files.Glob(".", shell.Resolve(from, pattern)) {
			f.include(set, source, entry.Path)
		}
	}
}

// add merges a repeated declaration, as make does.
func (s *taskSet) add(declared model.Task, file string) {
	known := s.tasks[declared.Name]
	if known == nil {
		known = &task{model.Task{Name: declared.Name, Line: declared.Line}, file}
		s.tasks[declared.Name], s.names = known, append(s.names, declared.Name)
		if s.format == extract.Make && strings.Contains(declared.Name, "%") {
			s.patterns = append(s.patterns, known)
		}
	}
	if len(declared.Actions) > 0 {
		known.Line, known.file = declared.Line, file
	}
	known.Needs = append(known.Needs, declared.Needs...)
	known.Actions = append(known.Actions, declared.Actions...)
	known.Variables = append(known.Variables, declared.Variables...)
	known.Dir, known.Opaque = cmp.Or(declared.Dir, known.Dir), declared.Opaque
}

func (s *taskSet) find(name string) (found *task, stem string) {
	if found = s.tasks[name]; found != nil {
		return found, ""
	}
	for _, pattern := range s.patterns {
		if stem, matches := extract.MakeStem(pattern.Name, name); matches && pattern.Name != "%" {
			return pattern, stem
		}
	}
	return nil, ""
}

// callByName returns the words of a line that starts with a task's name, where the runner allows that.
func (s *taskSet) callByName(line string) []string {
	words := strings.Fields(line)
	if !s.ByName || len(words) == 0 || s.tasks[words[0]] == nil {
		return nil
	}
	if unquoted, err := shell.Split(line); err == nil {
		return unquoted
	}
	return words
}

func (s *taskSet) makeVariables(env []string, overrides []model.Variable) *extract.MakeVariables {
	variables := extract.NewMakeVariables(s.dir)
	for _, pair := range env {
		name, value, _ := strings.Cut(pair, "=")
		variables.Assign(model.Variable{Name: name, Operator: "=", Value: value})
	}
	for _, variable := range overrides {
		variables.Override(variable)
	}
	for _, variable := range s.variables {
		variables.Assign(variable)
	}
	for _, variable := range s.variables {
		if _, inherited := os.LookupEnv(variable.Name); inherited && variable.Operator == "?=" {
			variables.Unexport(variable.Name) // the user's own value wins, and reaches the runner by itself
		}
	}
	return variables
}

func (s *taskSet) defaultGoal() string {
	first := slices.IndexFunc(s.names, func(name string) bool { return !strings.HasPrefix(name, ".") && !strings.Contains(name, "%") })
	if goal := s.makeVariables(nil, nil).Expand("$(.DEFAULT_GOAL)"); goal != "" || first < 0 {
		return goal
	}
	return s.names[first]
}
