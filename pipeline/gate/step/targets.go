package step

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
)

// aim settles what a linter runs on. The first source that says anything wins.
func (j *Job) aim() {
	p, linter := j.project, j.linter
	var runs [][]string
	given, from := p.given(j.ID, j.Dir)
	hooks := p.hooks(linter)
	if j.Dir != "." {
		hooks = nil
	}
	hooked, hookID, unusable := j.fromHooks(hooks)
	switch tox, script := j.fromTox(), p.script(linter, j.Dir); {
	case from != "":
		runs, j.targetsFrom, j.given = [][]string{given}, from, true
	case linter.OwnTargets.Value != "" && p.In(j.Dir).Holds(linter.OwnTargets):
		runs, j.targetsFrom = [][]string{nil}, linter.ID+" configuration"
	case hooked != nil:
		runs, j.targetsFrom, j.unusable = hooked, "pre-commit "+hookID+" hook", unusable
	case tox != nil:
		runs, j.targetsFrom = tox, "tox.ini"
	case script != nil:
		runs, j.targetsFrom = [][]string{script}, "package.json"
	default:
		runs, j.targetsFrom = [][]string{p.In(j.Dir).Words(linter.Targets)}, "default"
	}
	after := j.words(linter.After)
	if p.invokes(linter.Strict.Invoked, j.Dir) {
		after = append(after, j.words(linter.Strict.Adds)...)
	}
	for _, targets := range runs {
		j.targets, j.plain = targets, slices.Concat(j.words(linter.Run), targets, after)
		j.commands = append(j.commands, j.plain)
	}
	j.packages = []string{linter.Package}
	for _, hook := range hooks {
		j.packages = slices.Concat([]string{linter.Package + hook.pin}, texts(hook.Get("additional_dependencies")))
	}
}

func texts(list *model.Value) (words []string) {
	for _, item := range list.List() {
		words = append(words, item.String())
	}
	return words
}

var (
	toxFactors = regexp.MustCompile(`^[\w!{},.-]+:\s+`)
	toxDefault = regexp.MustCompile(`\{(?:posargs:?([^{}]*)|tty:[^{}]*)\}`)
	toxWords   = strings.NewReplacer("{toxinidir}", ".", "{tox_root}", ".", "{/}", "/", "{envpython}", "python", "{env_python}", "python")
)

// fromTox returns the arguments of every command in tox.ini that runs the linter.
func (j *Job) fromTox() (runs [][]string) {
	if !j.linter.Tox {
		return nil
	}
	for _, section := range j.project.Files.Fact(path.Join(j.Dir, "tox.ini"), extract.INI).Data.Pairs() {
		for _, line := range texts(section.Get("commands")) {
			line = toxDefault.ReplaceAllString(toxWords.Replace(toxFactors.ReplaceAllString(line, "")), "$1")
			argv, _ := shell.Split(strings.TrimPrefix(line, "python -m "))
			same := func(args []string) bool { return slices.Equal(args, argv[1:]) }
			if len(argv) > 0 && argv[0] == j.linter.ID && !strings.Contains(line, "{") && !slices.Contains(argv, "--version") && !slices.ContainsFunc(runs, same) {
				runs = append(runs, argv[1:])
			}
		}
	}
	return runs
}

// script returns the arguments that the package's scripts give the linter, less those that write. It is nil if none runs it.
func (p *Project) script(linter catalog.Linter, dir string) []string {
	if linter.Script == nil {
		return nil
	}
	program := strings.Fields(linter.Run)[0]
	var found []string
	for _, script := range p.Files.Fact(path.Join(dir, "package.json"), extract.JSON).Data.Get("scripts").Pairs() {
		if !strings.Contains(script.String(), program) {
			continue
		}
		calls, _ := shell.Read(script.String(), shell.Setting{Dir: dir}) // a script that cannot be read runs no linter
		for _, call := range calls {
			if len(call.Argv) == 0 || call.Argv[0] != program || call.Variable || call.Piped || call.Dir != dir {
				continue
			}
			text := strings.Join(call.Argv[1:], " ")
			if *linter.Script != "" && !linter.Script.Matches(text) {
				continue
			}
			args := append([]string{}, slices.DeleteFunc(call.Argv[1:], linter.Drop.Matches)...)
			if !p.Catalog.Rewrites.Matches(" " + text) {
				return args
			} else if found == nil {
				found = args
			}
		}
	}
	return found
}
