package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

func (f *Follower) runShell(p *peeling, args *arguments) {
	operands := args.words[args.operandIndex(0):]
	inline := func(o option) bool {
		return o.from < args.operandIndex(0) && !strings.HasPrefix(o.name, "--") && strings.Contains(o.name, "c")
	}
	switch {
	case len(operands) == 0:
	case slices.ContainsFunc(args.options, inline):
		p.Role = model.RoleShell
		p.Calls = f.script(operands[0], shell.Setting{Dir: p.Dir, Env: p.Env, Args: operands[min(2, len(operands)):]}, p.entering("-c"))
	case !f.scriptFile(p, operands, true) && p.Tool == "source":
		p.Role = model.RoleQuiet
	}
}

func (in frame) entering(name string) frame {
	in.active = append(slices.Clip(in.active), name)
	return in
}

// scriptFile follows a committed shell script. Unless a shell was named, its first line or its name must say that it is one.
func (f *Follower) scriptFile(p *peeling, argv []string, byShell bool) bool {
	file := shell.Resolve(p.Dir, argv[0])
	if _, committed := f.files.Entry(file); !committed || slices.Contains(p.active, file) {
		return false
	}
	fact := f.files.Fact(file, "text")
	if fact.Unexamined != "" || !byShell && !f.isShell(file, fact.Text) {
		return false
	}
	p.Role, p.Tool = model.RoleShell, cmp.Or(p.Tool, path.Base(file))
	p.Calls = f.script(fact.Text, shell.Setting{Dir: p.Dir, Script: file, Args: argv[1:], Env: p.Env}, p.entering(file))
	return true
}

func (f *Follower) isShell(file, text string) bool {
	first, _, _ := strings.Cut(text, "\n")
	interpreter, declared := strings.CutPrefix(first, "#!")
	if !declared {
		return path.Ext(file) == ".sh"
	}
	return slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool {
		tool := f.rules.Tool(path.Base(word))
		return tool != nil && tool.Role.Value == model.RoleShell
	})
}
