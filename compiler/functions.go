package compiler

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
)

// A Function is one that rules may call. Paths and globs start from the directory in hand.
type Function struct {
	Name       string
	Parameters []string // all text, but for "value"
	Result     *types.Type
	Doc        string

	format string // in which it reads the files of its first argument
	run    func(*Evaluator, arguments) any
}

type arguments struct {
	text  []string
	value ref.Val
	regex *regexp.Regexp
}

// Signature spells a call.
func (f Function) Signature() string { return f.Name + "(" + strings.Join(f.Parameters, ", ") + ")" }

func (f Function) overload() string { return fmt.Sprint("assay_", f.Name, "_", len(f.Parameters)) }

// Functions lists what rules may call, beyond CEL's own functions.
func Functions() []Function {
	texts := cel.ListType(cel.StringType)
	functions := []Function{
		{"exists", []string{"glob"}, cel.BoolType, "Whether a file matches. Only `**` crosses a slash.", "", (*Evaluator).exists},
		{"exists", []string{"glob", "border"}, cel.BoolType, "The same, leaving out the directories below that hold a file named `border`.", "", (*Evaluator).exists},
		{"above", []string{"glob"}, cel.BoolType, "Whether a file matches from a directory above this one.", "", (*Evaluator).above},
		{"glob", []string{"glob"}, texts, "The paths that match.", "", (*Evaluator).glob},
		{"submodules", []string{"glob"}, texts, "The paths of the submodules that match.", "", (*Evaluator).submodules},
		{"text", []string{"path"}, cel.StringType, "A file's text. It is empty if the file is absent or unexamined.", extract.Text, (*Evaluator).text},
		{"grep", []string{"glob", "regex"}, cel.BoolType, "Whether a matching file holds a match. `^` and `$` match at each line.", extract.Text, (*Evaluator).grep},
		{"captures", []string{"glob", "regex"}, texts, "The first group of every match, in every matching file.", extract.Text, (*Evaluator).captures},
		{"mentions", []string{"value", "regex"}, cel.BoolType, "Whether any key or text in a value matches. The value may be optional.", "", (*Evaluator).mentions},
	}
	for _, format := range []string{extract.JSON, extract.TOML, extract.YAML, extract.INI} {
		doc := "A file read as " + strings.ToUpper(format) + ". It is an empty map if the file is absent or unexamined."
		read := func(e *Evaluator, a arguments) any { return e.data(a.text[0], format) }
		functions = append(functions, Function{format, []string{"path"}, cel.DynType, doc, format, read})
	}
	return functions
}

func (e *Evaluator) exists(a arguments) any {
	for entry := range e.files.Glob(e.dir, a.text[0]) {
		if len(a.text) == 1 || !e.pastBorder(entry.Path, a.text[1]) {
			return true
		}
	}
	return false
}

func (e *Evaluator) pastBorder(file, border string) bool {
	for dir := path.Dir(file); dir != e.dir && dir != "."; dir = path.Dir(dir) {
		if _, found := e.files.Entry(dir + "/" + border); found {
			return true
		}
	}
	return false
}

func (e *Evaluator) above(a arguments) any {
	for dir := e.dir; dir != "."; {
		dir = path.Dir(dir)
		for range e.files.Glob(dir, a.text[0]) {
			return true
		}
	}
	return false
}

func (e *Evaluator) glob(a arguments) any {
	return e.paths(a.text[0], func(model.Mode) bool { return true })
}

func (e *Evaluator) submodules(a arguments) any {
	return e.paths(a.text[0], func(mode model.Mode) bool { return mode == model.ModeSubmodule })
}

func (e *Evaluator) paths(glob string, wanted func(model.Mode) bool) []string {
	paths := []string{}
	for entry := range e.files.Glob(e.dir, glob) {
		if wanted(entry.Mode) {
			paths = append(paths, strings.TrimPrefix(entry.Path, e.dir+"/"))
		}
	}
	if strings.Contains(glob, "**") { // otherwise they keep the order of the glob's alternatives
		slices.Sort(paths)
	}
	return paths
}

func (e *Evaluator) text(a arguments) any {
	return e.files.Fact(path.Join(e.dir, a.text[0]), extract.Text).Text
}

func (e *Evaluator) grep(a arguments) any {
	for entry := range e.files.Glob(e.dir, a.text[0]) {
		if entry.Mode.Regular() && a.regex.MatchString(e.files.Fact(entry.Path, extract.Text).Text) {
			return true
		}
	}
	return false
}

func (e *Evaluator) captures(a arguments) any {
	const mostInOneFile = 10_000
	found := []string{}
	for entry := range e.files.Glob(e.dir, a.text[0]) {
		for _, match := range a.regex.FindAllStringSubmatch(e.files.Fact(entry.Path, extract.Text).Text, mostInOneFile) {
			found = append(found, match[min(1, len(match)-1)])
		}
	}
	return found
}

func (e *Evaluator) data(name, format string) any {
	read := Read{name, format}
	if e.parsed[read] == nil {
		e.parsed[read] = map[string]any{}
		if data := e.files.Fact(path.Join(e.dir, name), format).Data; data != nil && data.Kind != model.KindNull {
			e.parsed[read] = data.Plain()
		}
	}
	return e.parsed[read]
}

func (e *Evaluator) mentions(a arguments) any { return mentions(a.value, a.regex) }

func mentions(value any, regex *regexp.Regexp) bool {
	switch value := plain(value).(type) {
	case string:
		return regex.MatchString(value)
	case []string:
		return slices.ContainsFunc(value, regex.MatchString)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return mentions(item, regex) })
	case map[string]any:
		for key, item := range value {
			if regex.MatchString(key) || mentions(item, regex) {
				return true
			}
		}
	}
	return false
}
