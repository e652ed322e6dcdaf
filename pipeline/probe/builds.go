package probe

import (
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// builds lists the compiling and generating that comes before a step, or all of it if the step is nil.
// A task that does nothing else is kept whole, since its runner knows best how to run it.
func (s *survey) builds(calls []*model.Invocation, before *model.Invocation) (commands []model.Command) {
	prepares := func(step *model.Invocation) bool {
		return step.Role == model.RoleBuild || before != nil && step.Role == model.RoleUnknown && len(step.Argv) > 0 && !step.Has(traitNamesTests)
	}
	doesMore := func(step *model.Invocation) bool {
		return step.Has(traitService) || step.Has(model.TraitOutside) || step.Has(traitNamesTests) && step.Role == model.RoleUnknown ||
			step.Role != model.RoleBuild && step.Role != model.RoleUnknown && step.Role != model.RoleQuiet
	}
	for _, call := range calls {
		steps := model.Leaves(call)
		runnable := len(call.Argv) > 0 && !call.Has(model.TraitUncertain) && !call.Has(model.TraitConditional) && !call.Has(model.TraitPiped)
		switch {
		case before != nil && call.Has(model.TraitMember) && call.Dir != before.Dir:
		case runnable && slices.ContainsFunc(steps, prepares) && !slices.ContainsFunc(steps, doesMore):
			command := s.commandOf(call)
			command.Argv = slices.Concat(call.Launcher, command.Argv)
			commands = append(commands, command)
		default:
			commands = append(commands, s.builds(call.Calls, before)...)
		}
		if slices.Contains(steps, before) {
			break
		}
	}
	return commands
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
