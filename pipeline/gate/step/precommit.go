package step

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
)

const preCommitFile = ".pre-commit-config.yaml"

// A hook is one run of a linter that the pre-commit configuration asks for.
type hook struct {
	*model.Value
	top *model.Value
	pin string // the tool's version, as "==1.2", if the hook's revision names one

	args       []string
	takesFiles bool
	opaque     bool // it runs the linter in a way that does not show on what
}

var hookVersion = regexp.MustCompile(`^\s*rev:\s*["']?(?:v?|\w+["']?\s*#\s*frozen:\s*v?)(\d+\.[\d.]+)["']?\s*(?:#.*)?$`)

func (p *Project) hooks(linter catalog.Linter) (hooks []hook) {
	if len(linter.Hooks) == 0 {
		return nil
	}
	top := p.Files.Fact(preCommitFile, extract.YAML).Data
	for _, repo := range top.Get("repos").List() {
		for _, entry := range repo.Get("hooks").List() {
			if slices.Equal(texts(entry.Get("stages")), []string{"manual"}) {
				continue
			}
			h := hook{Value: entry, top: top, args: texts(entry.Get("args")), takesFiles: !strings.EqualFold(entry.Get("pass_filenames").String(), "false")}
			named := slices.Contains(linter.Hooks, entry.Get("id").String())
			if named && repo.Get("repo").String() != "local" {
				if h.pin = p.pinOf(repo.Get("rev")); entry.Get("args") == nil {
					h.args = strings.Fields(linter.HookArgs)
				}
			}
			if entry.Get("entry") != nil {
				hooks = append(hooks, p.runsIn(h, linter, named)...)
			} else if named {
				hooks = append(hooks, h)
			}
		}
	}
	return hooks
}

// pinOf reads the line itself, since a frozen revision keeps its version in a comment.
func (p *Project) pinOf(rev *model.Value) string {
	lines := strings.Split(p.Files.Fact(preCommitFile, extract.Text).Text, "\n")
	if rev != nil && rev.Line > 0 && rev.Line <= len(lines) {
		if version := hookVersion.FindStringSubmatch(lines[rev.Line-1]); version != nil {
			return "==" + version[1]
		}
	}
	return ""
}

// runsIn finds the linter in a hook's own command. One that is only named for it is taken to wrap it.
func (p *Project) runsIn(h hook, linter catalog.Linter, named bool) (runs []hook) {
	start, _, _ := strings.Cut(linter.Run, " -")
	program, verb, _ := strings.Cut(start, " ")
	entry, _ := shell.Split(h.Get("entry").String())
	calls := []shell.Call{{Dir: ".", Argv: slices.Concat(entry, h.args)}}
	if argv := p.launched(calls[0].Argv); len(argv) > 2 && p.isShell(argv[0]) && strings.HasPrefix(argv[1], "-") && strings.HasSuffix(argv[1], "c") {
		calls, _ = shell.Read(argv[2], shell.Setting{Dir: "."}) // a script that cannot be read shows no linter
		h.takesFiles = false
	}
	for _, call := range calls {
		argv := p.launched(call.Argv)
		if len(argv) == 0 || path.Base(argv[0]) != program {
			continue
		}
		if h.args = argv[1:]; verb != "" {
			if first := cmp.Or(h.args...); first != verb {
				named = named && (first == "" || strings.HasPrefix(first, "-"))
				continue
			}
			h.args = h.args[1:]
		}
		if h.opaque = call.Variable || len(call.Globs) > 0; call.Dir == "." {
			runs = append(runs, h)
		}
	}
	if h.opaque = true; runs == nil && named {
		return []hook{h}
	}
	return runs
}

func (p *Project) isShell(program string) bool {
	tool := p.Rules.Tool(path.Base(program))
	return tool != nil && tool.Role.Value == "shell"
}

// launched returns the command behind such launchers as `uv run` and `python -m`, or nil if they run it in another folder.
func (p *Project) launched(argv []string) []string {
	tool := p.Rules.Tool(path.Base(cmp.Or(argv...)))
	if tool == nil {
		return argv
	}
	launches := tool.Role.Value == "launch"
	for i := 1; i < len(argv); i++ {
		option, _, _ := strings.Cut(argv[i], "=")
		switch {
		case slices.Contains(tool.Dir, option):
			return nil
		case slices.ContainsFunc(tool.Uses, func(use compiler.Use) bool {
			return use.Role.Value == "launch" && slices.Contains(use.Verbs, argv[i])
		}):
			launches = true
		case slices.Contains(tool.Valued, argv[i]):
			i++
		case strings.HasPrefix(argv[i], "-"):
		case launches:
			return p.launched(argv[i:])
		default:
			return argv
		}
	}
	return argv
}

// fromHooks returns each hook's arguments and files, and the last hook that has any. One that only names the tool says nothing.
func (j *Job) fromHooks(hooks []hook) (runs [][]string, id string, err error) {
	for _, h := range hooks {
		if h.opaque {
			continue
		}
		args := j.withoutDropped(h.args)
		if h.takesFiles {
			files, err := j.project.filesOf(h, j.linter.HookFiles)
			if err != nil {
				return [][]string{args}, h.Get("id").String(), err
			}
			narrows := cmp.Or(h.Get("files"), h.Get("exclude"), h.top.Get("files"), h.top.Get("exclude")) != nil
			if len(files) == 0 || !narrows && len(args) == 0 && j.linter.HookAdds != "" {
				continue
			}
			args = slices.Concat(args, j.words(j.linter.HookAdds), files)
		}
		runs, id = append(runs, args), h.Get("id").String()
	}
	return runs, id, nil
}

// filesOf returns the files of a kind that pre-commit would give the hook.
func (p *Project) filesOf(h hook, kind catalog.Pattern) (files []string, err error) {
	for entry := range p.Files.All() {
		if kind.Matches(entry.Path) && p.hasTypes(h, entry.Path) {
			files = append(files, entry.Path)
		}
	}
	for _, level := range []*model.Value{h.top, h.Value} {
		for _, key := range []string{"files", "exclude"} {
			if pattern := level.Get(key); pattern.String() != "" {
				if files, err = sift(files, pattern.String(), key == "files"); err != nil {
					return nil, fmt.Errorf("the pattern at %s:%d cannot be used (%w); rewrite it", preCommitFile, pattern.Line, err)
				}
			}
		}
	}
	for i := range files {
		files[i] = asOperand(files[i])
	}
	return files, nil
}

// hasTypes lets a type that the catalog does not list, such as `file`, rule nothing out.
func (p *Project) hasTypes(h hook, file string) bool {
	is := func(tag string) bool { return p.Catalog.FileTypes[tag].Matches(file) }
	mayBe := func(tag string) bool { return p.Catalog.FileTypes[tag] == "" || is(tag) }
	oneOf := texts(h.Get("types_or"))
	return !slices.ContainsFunc(texts(h.Get("types")), func(tag string) bool { return !mayBe(tag) }) &&
		(oneOf == nil || slices.ContainsFunc(oneOf, mayBe)) && !slices.ContainsFunc(texts(h.Get("exclude_types")), is)
}

// sift keeps the files that match, or those that do not. Python's patterns have lookaround and a verbose mode, which RE2 lacks.
func sift(files []string, pattern string, matching bool) (kept []string, err error) {
	compiled, err := regexp2.Compile(pattern, regexp2.RE2)
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = time.Second
	for _, file := range files {
		if matches, err := compiled.MatchString(file); err != nil {
			return nil, err
		} else if matches == matching {
			kept = append(kept, file)
		}
	}
	return kept, nil
}
