package step

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
)

const preCommitFile = ".pre-commit-config.yaml"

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
