package follow

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
)

// Expanding variables and globs, and picking members, count against the bounds on following, at these rates.
const (
	membersForACall   = 50
	matchesForACall   = 10
	variablesForACall = 500
	bytesForACall     = 4_000
)

// A request is what a call asks of a task runner.
type request struct {
	names     []string
	arguments []string
	overrides []model.Variable
	filters   []string
	fans      bool
}

func requestOf(args *arguments, use compiler.Use) request {
	tool := args.tool
	r := request{filters: args.values(tool.Filter, use)}
	dashes := slices.Index(args.words, "--")
	if dashes >= 0 {
		r.arguments = args.words[dashes+1:]
	}
	var operands []string
	for _, i := range args.operands[args.verbWords:] {
		if dashes < 0 || i < dashes {
			operands = append(operands, args.words[i])
		}
	}
	first := 0 // the operand that names the task
	if use.Takes.Value == compiler.TakesMember && len(operands) > 1 {
		if r.filters, first = operands[:1], 1; operands[1] == "run" {
			first = 2
		}
	}
	switch targets := args.values(tool.Targets, use); {
	case use.Task != "":
		r.names = []string{use.Task}
	case len(targets) > 0:
		r.names = append(strings.Split(strings.Join(targets, ","), ","), operands...)
	case use.Takes.Value == compiler.TakesTasks:
		for _, operand := range operands {
			if variable, assigns := extract.MakeAssignment(operand); assigns {
				r.overrides = append(r.overrides, variable)
			} else {
				r.names = append(r.names, operand)
			}
		}
	case len(operands) > first:
		r.names = []string{operands[first]}
		if after := args.words[args.operandIndex(first)+1:]; !tool.Anywhere && slices.Index(after, "--") != 0 {
			r.arguments = after
		}
	}
	r.fans = use.Fans || len(r.filters) > 0 || len(args.own(tool.Every, use)) > 0
	return r
}

// runTasks follows the tasks that a call asks for, and reports whether any exists.
func (f *Follower) runTasks(p *peeling, args *arguments, use compiler.Use) bool {
	asked, reader := requestOf(args, use), use.Reader.Value
	p.Tasks = asked.names
	dirs := []string{p.Dir}
	if asked.fans {
		dirs = f.members(p.Dir, reader, asked.filters)
	}
	in := p.frame
	if use.Selects && !f.rules.TaskFiles[reader].Appends {
		in.launcher = slices.Concat(in.launcher, p.Argv[:1+args.operandIndex(0)])
	}
	in.provided = in.provided || f.rules.TaskFiles[reader].Provides
	var calls, missing []*model.Invocation
	if f.rules.TaskFiles[reader].Graph != nil && len(dirs) > 0 {
		calls, dirs = f.graph(p, reader, in).run(dirs, asked), nil
	}
	for _, dir := range dirs {
		set := f.taskSet(taskSetKey{dir, reader, cmp.Or(args.values(args.tool.File, use)...)})
		run := f.start(set, p.Env, asked.overrides)
		for _, name := range set.expand(asked.names) {
			if call := run.task(name, asked.arguments, in); call != nil {
				if calls = append(calls, call); asked.fans {
					call.Traits = []string{model.TraitMember}
				}
			} else if !asked.fans {
				missing = append(missing, unknown(dir))
			}
		}
		if run.make != nil {
			f.followed += run.make.Work() / bytesForACall
		}
	}
	if len(calls) > 0 {
		p.Role, p.Calls = model.RoleTask, slices.Concat(calls, missing)
	}
	return len(calls) > 0
}

// expand turns patterns, as in test:* or /^test:/, into names. No name means make's default goal.
func (s *taskSet) expand(patterns []string) (names []string) {
	if len(patterns) == 0 && s.format == extract.Make {
		return []string{s.defaultGoal()}
	}
	for _, pattern := range patterns {
		matches := func(name string) bool {
			matched, _ := path.Match(strings.ReplaceAll(pattern, "**", "*"), name)
			return matched
		}
		if len(pattern) > 2 && pattern[0] == '/' && pattern[len(pattern)-1] == '/' {
			regex, err := regexp.Compile(pattern[1 : len(pattern)-1])
			matches = func(name string) bool { return err == nil && regex.MatchString(name) }
		} else if !strings.Contains(pattern, "*") {
			names = append(names, pattern)
			continue
		}
		names = append(names, slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return !matches(name) })...)
	}
	return names
}
