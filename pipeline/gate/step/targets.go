package step

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
)

const preCommitFile = ".pre-commit-config.yaml"

// aim settles what a linter runs on. The first source that says anything wins.
func (j *Job) aim() {
	p, linter := j.project, j.linter
	var runs [][]string
	given, from := p.given(j.ID, j.Dir)
	hooks := p.hooks(linter)
	if j.Dir != "." {
		hooks = nil
	}
	switch hooked, tox, script := j.fromHooks(hooks), j.fromTox(), p.script(linter, j.Dir); {
	case from != "":
		runs, j.targetsFrom = [][]string{given}, from
	case linter.OwnTargets.Value != "" && p.In(j.Dir).Holds(linter.OwnTargets):
		runs, j.targetsFrom = [][]string{nil}, linter.ID+" configuration"
	case hooked != nil:
		runs, j.targetsFrom = hooked, "pre-commit "+hooks[0].Get("id").String()+" hook"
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

// GateTable returns the gate's settings in a pyproject.toml, or nil.
func GateTable(pyproject *model.Fact) *model.Value {
	return cmp.Or(pyproject.Data.Get("tool", "assay", "gate"), pyproject.Data.Get("tool", "sdetkit", "gate"))
}

// given returns the arguments that a flag or a setting has for a step, and where they are from.
func (p *Project) given(id, dir string) (args []string, from string) {
	name, _, _ := strings.Cut(id, ":")
	if args, found := p.Args[name]; found {
		return args, "command line"
	}
	for _, key := range []string{id, name} {
		if args, found := p.Plan.Settings.Gate.Args[key]; found {
			return args, "tests.yaml"
		}
	}
	if value := GateTable(p.Files.Fact(path.Join(dir, "pyproject.toml"), extract.TOML)).Get(p.Catalog.Python.Settings[name]); value != nil {
		return texts(value), "pyproject.toml"
	}
	return nil, ""
}

func texts(list *model.Value) (words []string) {
	for _, item := range list.List() {
		words = append(words, item.String())
	}
	return words
}

// A hook is one entry of the pre-commit configuration.
type hook struct {
	*model.Value
	top *model.Value
	pin string // the tool's version, as "==1.2", if the hook's revision names one
}

var hookVersion = regexp.MustCompile(`^\s*rev:\s*["']?(?:v?|\w+["']?\s*#\s*frozen:\s*v?)(\d+\.[\d.]+)["']?\s*(?:#.*)?$`)

func (p *Project) hooks(linter catalog.Linter) (hooks []hook) {
	if len(linter.Hooks) == 0 {
		return nil
	}
	top := p.Files.Fact(preCommitFile, extract.YAML).Data
	for _, repo := range top.Get("repos").List() {
		for _, entry := range repo.Get("hooks").List() {
			if !slices.Contains(linter.Hooks, entry.Get("id").String()) || slices.Equal(texts(entry.Get("stages")), []string{"manual"}) {
				continue
			}
			found := hook{Value: entry, top: top}
			// A frozen revision keeps its version in a comment.
			lines := strings.Split(p.Files.Fact(preCommitFile, extract.Text).Text, "\n")
			if rev := repo.Get("rev"); rev != nil && rev.Line > 0 && rev.Line <= len(lines) {
				if version := hookVersion.FindStringSubmatch(lines[rev.Line-1]); version != nil {
					found.pin = "==" + version[1]
				}
			}
			hooks = append(hooks, found)
		}
	}
	return hooks
}

// fromHooks returns each hook's arguments and files. A hook that only names the tool says nothing.
func (j *Job) fromHooks(hooks []hook) (runs [][]string) {
	for _, h := range hooks {
		args := slices.DeleteFunc(texts(h.Get("args")), j.tool.Drop.Matches)
		if h.Get("args") == nil {
			args = j.words(j.linter.HookArgs)
		}
		narrows := cmp.Or(h.Get("files"), h.Get("exclude"), h.top.Get("files"), h.top.Get("exclude")) != nil
		switch files := j.project.filesOf(h, j.linter.HookFiles); {
		case h.Get("pass_filenames").String() == "false":
			runs = append(runs, args)
		case len(files) > 0 && (narrows || len(args) > 0 || j.linter.HookAdds == ""):
			runs = append(runs, slices.Concat(args, j.words(j.linter.HookAdds), files))
		}
	}
	return runs
}

// filesOf is empty if one of the hook's patterns needs more than RE2 has.
func (p *Project) filesOf(h hook, kind catalog.Pattern) (files []string) {
	var wanted, unwanted []*regexp.Regexp
	for _, level := range []*model.Value{h.top, h.Value} {
		keep, badKeep := regexp.Compile(compact(level.Get("files").String()))
		drop, badDrop := regexp.Compile(cmp.Or(compact(level.Get("exclude").String()), "^$"))
		if badKeep != nil || badDrop != nil {
			return nil
		}
		wanted, unwanted = append(wanted, keep), append(unwanted, drop)
	}
	for entry := range p.Files.All() {
		fits := func(pattern *regexp.Regexp) bool { return pattern.MatchString(entry.Path) }
		if kind.Matches(entry.Path) && fits(wanted[0]) && fits(wanted[1]) && !slices.ContainsFunc(unwanted, fits) {
			files = append(files, asOperand(entry.Path))
		}
	}
	return files
}

var verboseFiller = regexp.MustCompile(`(?m)(\\.)|\s+|#.*$`)

// compact rewrites a pattern in Python's verbose mode, which RE2 lacks.
func compact(pattern string) string {
	if rest, verbose := strings.CutPrefix(strings.TrimSpace(pattern), "(?x)"); verbose {
		return verboseFiller.ReplaceAllString(rest, "$1")
	}
	return pattern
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

// asOperand keeps a file's name from being read as an option.
func asOperand(file string) string {
	if strings.HasPrefix(file, "-") {
		return "./" + file
	}
	return file
}

// CheckGateTables refuses a setting in pyproject.toml that would otherwise be passed over unseen.
func (p *Project) CheckGateTables() error {
	known := slices.Compact(slices.Sorted(maps.Values(p.Catalog.Python.Settings)))
	for _, dir := range p.Dirs() {
		file := path.Join(dir, "pyproject.toml")
		for key, value := range GateTable(p.Files.Fact(file, extract.TOML)).Pairs() {
			at := yamlfile.Position{File: file, Line: value.Line, Column: 1}
			switch {
			case slices.Contains(p.Catalog.Python.ForeignSettings, key):
			case !slices.Contains(known, key):
				return at.Errorf("the gate has no setting %q; %s", key, yamlfile.Suggest(key, known))
			case value.Kind != model.KindList:
				return at.Errorf("%s must be a list of strings", key)
			}
		}
	}
	return nil
}
