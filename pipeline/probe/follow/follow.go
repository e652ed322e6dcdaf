// Package follow works out what a command really runs, through launchers, task
// runners and scripts, without running anything.
package follow

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/ingest"
)

// Bounds on following, since tasks can call each other without end. Past one, a call is unknown.
const (
	maxDepth      = 24
	maxForCommand = 5_000
	maxInAll      = 100_000
	maxMatches    = 50_000 // the paths that one call's globs stand for
)

// A Follower reads the commands of one snapshot. It is not for concurrent use.
type Follower struct {
	rules     *compiler.Rules
	files     *ingest.Snapshot
	evaluator func(dir string) *compiler.Evaluator

	taskSets   map[taskSetKey]*taskSet
	workspaces map[taskSetKey][]string
	untested   map[[2]string]bool
	followed   int
	limit      int
}

// New returns a Follower. evaluator gives the rules' view of a directory.
func New(rules *compiler.Rules, files *ingest.Snapshot, evaluator func(dir string) *compiler.Evaluator) *Follower {
	return &Follower{
		rules: rules, files: files, evaluator: evaluator,
		taskSets: map[taskSetKey]*taskSet{}, workspaces: map[taskSetKey][]string{}, untested: map[[2]string]bool{},
	}
}

// A frame is what a call inherits from the calls that lead to it.
type frame struct {
	launcher    []string
	meter       []string
	provided    bool // the project's own tools are on PATH
	conditional bool
	active      []string // the tasks and scripts under way
}

// Script follows shell text that runs in dir.
func (f *Follower) Script(dir, text string) []*model.Invocation {
	f.limit = min(f.followed+maxForCommand, maxInAll)
	return f.script(text, shell.Setting{Dir: dir}, frame{})
}

// Call follows one call of a script that has been read.
func (f *Follower) Call(call shell.Call) *model.Invocation {
	f.limit = min(f.followed+maxForCommand, maxInAll)
	if f.spent(frame{}) {
		return unknown(call.Dir)
	}
	return f.call(call, &frame{})
}

// Renew starts the count of all calls again, so that one kind of evidence cannot starve the next.
func (f *Follower) Renew() { f.followed = 0 }

// Untested reports whether a directory has code of a family, and no test.
func (f *Follower) Untested(dir, family string) bool {
	key, condition := [2]string{dir, family}, f.rules.Families[family].Untested
	if _, known := f.untested[key]; !known {
		f.untested[key] = condition.Value != "" && dir != shell.Unknown && f.evaluator(dir).Holds(condition)
	}
	return f.untested[key]
}

func (f *Follower) script(text string, at shell.Setting, in frame) (invocations []*model.Invocation) {
	at.Exists = f.files.Exists
	calls, err := shell.Read(text, at)
	if err != nil {
		if at.Script != "" {
			f.files.Skip(at.Script, fmt.Sprint("cannot be read as shell: ", err))
		}
		return []*model.Invocation{unknown(at.Dir)}
	}
	for _, call := range calls {
		if f.spent(in) {
			return append(invocations, unknown(at.Dir))
		}
		invocations = append(invocations, f.call(call, &in))
	}
	return invocations
}

func (f *Follower) spent(in frame) bool {
	f.followed++
	return f.followed > f.limit || len(in.active) > maxDepth || f.files.Err() != nil
}

// unknown stands for work that reading cannot see into.
func unknown(dir string) *model.Invocation {
	return &model.Invocation{Dir: dir, Role: model.RoleUnknown, Traits: []string{model.TraitUncertain}}
}

// A peeling is a call on its way through launchers to the program that does the work.
type peeling struct {
	*model.Invocation
	frame
	kept []string // the words of a launcher that stay, as in python -m
}

func (p *peeling) mark(trait string, holds bool) {
	if holds && !p.Has(trait) {
		p.Traits = append(p.Traits, trait)
	}
}

// call may change the frame for the rest of its script, as activating a virtualenv does.
func (f *Follower) call(call shell.Call, in *frame) *model.Invocation {
	p := &peeling{frame: *in, Invocation: &model.Invocation{Dir: call.Dir, Argv: call.Argv, Env: call.Env, Role: model.RoleLaunch}}
	p.conditional = p.conditional || call.Conditional
	for hops := 0; p.Role == model.RoleLaunch; hops++ {
		if p.Role = model.RoleUnknown; hops < maxDepth {
			f.identify(p)
		}
	}
	in.provided = in.provided || p.Tool == "source" && strings.HasSuffix(p.Argv[len(p.Argv)-1], "/activate")
	p.Argv, p.Launcher, p.Meter = slices.Concat(p.kept, p.Argv), p.launcher, p.meter
	p.Text = strings.Join(p.Argv, " ")

	p.mark(model.TraitVariable, call.Variable)
	p.mark(model.TraitPiped, call.Piped)
	p.mark(model.TraitCaseArm, call.CaseArm)
	p.mark(model.TraitQuotedSyntax, call.QuotedSyntax)
	p.mark(model.TraitConditional, p.conditional)
	p.mark(model.TraitUncertain, strings.Contains(p.Dir+p.Text+strings.Join(p.launcher, ""), shell.Unknown))
	p.mark(model.TraitOutside, slices.ContainsFunc(call.Writes, func(file string) bool { return strings.HasPrefix(file, "~") }))
	p.mark(model.TraitUntested, p.Role == model.RoleTest && !strings.Contains(p.Text, "../") && f.Untested(p.Dir, p.Family))
	f.markMatching(p, f.rules.Traits, p.Text)
	if p.Role == model.RoleTest || p.Role == model.RoleBuild || p.Role == model.RoleUnknown {
		p.Argv = f.matchGlobs(p.Dir, p.Argv, call.Globs)
	}
	return p.Invocation
}

func (f *Follower) markMatching(p *peeling, traits map[string]compiler.Regex, text string) {
	for _, trait := range slices.Sorted(maps.Keys(traits)) {
		p.mark(trait, f.rules.Regexp(traits[trait]).MatchString(text))
	}
}

// identify settles what the first word does. It leaves the role at launch if another program follows.
func (f *Follower) identify(p *peeling) {
	program := p.Argv[0]
	tool := f.rules.Tool(path.Base(program))
	if (tool == nil || !tool.Committed) && strings.Contains(program, "/") && f.scriptFile(p, p.Argv, false) {
		return
	}
	if p.Tool, p.Verb = path.Base(program), ""; tool == nil {
		return
	}
	args := scan(tool, p.Argv[1:])
	use := args.match(f.rules)
	p.Tool, p.Verb, p.Family, p.Runner = tool.Names[0], args.verb, cmp.Or(tool.Family, p.Family), use.Runner
	p.provided = p.provided || tool.Project && strings.Contains(program, "/")
	p.mark(model.TraitBare, tool.Project && !p.provided)
	f.markMatching(p, tool.Traits, args.text)
	f.markMatching(p, use.Traits, args.text)

	if dirs := args.take(tool.Dir, use); len(dirs) > 0 {
		p.Dir, p.Argv = shell.Resolve(p.Dir, dirs[0]), append([]string{program}, args.words...)
	}
	if use.Reader.Value != "" && f.runTasks(p, args, use) {
		return
	}
	switch role := cmp.Or(use.Role.Value, model.RoleUnknown); role {
	case model.RoleTask:
	case model.RoleLaunch:
		launch(p, args, use)
	case model.RoleShell:
		f.runShell(p, args)
	default:
		p.Role = role
	}
}

func launch(p *peeling, args *arguments, use compiler.Use) {
	start := args.operandIndex(use.Skip)
	own, rest := p.Argv[:1+start], args.words[start:]
	for len(rest) > 0 && len(use.Becomes) == 0 && strings.Contains(rest[0], "=") && !strings.ContainsAny(rest[0][:1], "-=") {
		p.Env, rest = append(slices.Clip(p.Env), rest[0]), rest[1:]
	}
	if rest = slices.Concat(use.Becomes, rest); len(rest) == 0 {
		return
	}
	if use.OptionsEnv != "" && start > 0 {
		p.Env = append(slices.Clip(p.Env), use.OptionsEnv+"="+strings.Join(own[1:], " "))
	}
	if p.Has(model.TraitMeasured) && p.meter == nil {
		p.meter = own
	}
	if use.Selects {
		p.launcher, p.provided = slices.Concat(p.launcher, own), true
	}
	if p.kept = nil; use.Keeps {
		p.kept = own
	}
	p.Argv, p.Role, p.Tasks = rest, model.RoleLaunch, nil
}

// matchGlobs does for a program what the shell would have done, since it may later run without one.
func (f *Follower) matchGlobs(dir string, argv, globs []string) []string {
	if len(globs) == 0 {
		return argv
	}
	var matched []string
	for _, word := range argv {
		before := len(matched)
		if len(matched) < maxMatches && slices.Contains(globs, word) && !strings.Contains(word, "../") {
			for entry := range f.files.Glob(dir, strings.ReplaceAll(word, "**", "*")) {
				matched = append(matched, strings.TrimPrefix(entry.Path, dir+"/"))
			}
		}
		if len(matched) == before {
			matched = append(matched, word)
		}
	}
	f.followed += len(matched) / matchesForACall
	return matched
}
