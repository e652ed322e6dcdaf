package probe

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// A buildList collects the compiling and generating in a command, as it runs.
type buildList struct {
	*survey
	// prepares says which steps count.
	prepares func(*model.Invocation) bool
	// before holds, for each test step, what has come by then.
	before map[*model.Invocation][]model.Command
}

// setupBuilds lists the part of a setup that is no install.
func (s *survey) setupBuilds(calls []*model.Invocation) []model.Command {
	return buildList{s, isBuild, map[*model.Invocation][]model.Command{}}.add(nil, calls)
}

// testBuilds returns what comes before each test step. An unknown program there may well generate something.
func (s *survey) testBuilds(calls []*model.Invocation) map[*model.Invocation][]model.Command {
	list := buildList{s, func(step *model.Invocation) bool {
		return isBuild(step) || step.Role == model.RoleUnknown && len(step.Argv) > 0
	}, map[*model.Invocation][]model.Command{}}
	list.add(nil, calls)
	return list.before
}

// add keeps a task whole if it does nothing but prepare, since its runner knows best how to run it.
func (b buildList) add(commands []model.Command, calls []*model.Invocation) []model.Command {
	for _, call := range calls {
		steps := model.Leaves(call)
		runnable := len(call.Argv) > 0 && runsAsWritten(call)
		switch {
		case call.Role == model.RoleTest:
			b.before[call] = slices.Clip(commands)
		case call.Has(model.TraitMember): // one member's steps are not for the next
			b.add(slices.Clip(commands), call.Calls)
		case runnable && slices.ContainsFunc(steps, b.prepares) && !slices.ContainsFunc(steps, doesMore):
			command := b.commandOf(call)
			command.Argv = slices.Concat(call.Launcher, command.Argv)
			commands = append(commands, command)
		default:
			commands = b.add(commands, call.Calls)
		}
	}
	return commands
}

// runsAsWritten reports whether a call is sure to run, with known words, and its exit code counts.
func runsAsWritten(call *model.Invocation) bool {
	return !call.Has(model.TraitUncertain) && !call.Has(model.TraitConditional) && !call.Has(model.TraitPiped)
}

// doesMore reports whether a step tests, lints, installs, or reaches outside the copy.
func doesMore(step *model.Invocation) bool {
	return step.Has(traitService) || step.Has(model.TraitOutside) || step.Role == model.RoleUnknown && step.Has(model.TraitNamesTests) ||
		step.Role != model.RoleBuild && step.Role != model.RoleUnknown && step.Role != model.RoleQuiet
}

// commandOf spells a step so that it can run in any copy of the repository.
func (s *survey) commandOf(step *model.Invocation) model.Command {
	toRoot := path.Clean(strings.Repeat("../", len(strings.Split(step.Dir, "/"))))
	if step.Dir == "." {
		toRoot = "."
	}
	command := model.Command{Dir: step.Dir}
	for _, word := range step.Argv {
		command.Argv = append(command.Argv, strings.ReplaceAll(word, shell.Root, toRoot))
	}
	// A known tool in a folder that is not committed, such as .venv/bin, comes from the installed environment.
	if program := step.Argv[0]; strings.Contains(program, "/") && !s.files.Exists(shell.Resolve(step.Dir, program)) {
		if tool := s.rules.Tool(path.Base(program)); tool != nil {
			command.Argv[0] = tool.Names[0]
		}
	}
	for _, pair := range step.Env {
		name, value, _ := strings.Cut(pair, "=")
		if slices.Contains(s.rules.Families[step.Family].RelativeEnv, name) {
			value = strings.ReplaceAll(value, shell.Root, toRoot)
		}
		command.Env = slices.DeleteFunc(command.Env, func(earlier string) bool { return strings.HasPrefix(earlier, name+"=") })
		if name != "PATH" && !strings.Contains(value, shell.Root) && !strings.Contains(value, shell.Unknown) && !strings.HasPrefix(value, "~") {
			command.Env = append(command.Env, name+"="+value)
		}
	}
	return command
}

// linters lists those that a command is sure to run, and whose exit code it obeys.
func (s *survey) linters(calls []*model.Invocation) (commands []model.Command) {
	for _, step := range model.Leaves(calls...) {
		if step.Role == model.RoleLint && runsAsWritten(step) {
			commands = append(commands, s.commandOf(step))
		}
	}
	return commands
}
