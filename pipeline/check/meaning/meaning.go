// Package meaning tells whether an edit to configuration or to a script changes what it does.
package meaning

import (
	"bytes"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// An Effect is what an edit does to a file.
type Effect string

// The four effects.
const (
	Unknown   Effect = "unknown" // no rule reads the file, or it does not parse
	Same      Effect = "same"    // only comments, layout or the order of keys changed
	Wording   Effect = "wording"
	Behaviour Effect = "behaviour"
)

// A Change is an edit's effect, and where that is first seen.
type Change struct {
	Effect
	Line     int      // in the new file; 0 if something was only removed
	Settings []string // the paths of those that changed, in a format that has any
}

// Rules are the contents of meanings.yaml.
type Rules struct {
	Formats []Format `yaml:"formats"`
	Wording []string `yaml:"wording"`
}

// A Format says how one kind of file is read. Its patterns are compiled as they are needed.
type Format struct {
	Read     yamlfile.String `yaml:"read,required"`
	Files    []string        `yaml:"files"`
	Starts   string          `yaml:"starts"`
	Comment  string          `yaml:"comment"`
	Heading  string          `yaml:"heading"`
	Exact    string          `yaml:"exact"`
	Counted  string          `yaml:"counted"`
	Prose    string          `yaml:"prose"`
	Examples []Example       `yaml:"examples,required"`
}

// An Example is an edit with its known effect.
type Example struct {
	Path string `yaml:"path"`
	Old  string `yaml:"old"`
	New  string `yaml:"new"`
	Is   string `yaml:"is"`
}

// Load reads the shipped rules.
func Load(rules fs.FS) (loaded Rules, err error) {
	data, err := fs.ReadFile(rules, "meanings.yaml")
	if err == nil {
		err = yamlfile.Decode("rules/meanings.yaml", data, &loaded)
	}
	return loaded, err
}

// pattern matches nothing if its text is empty.
func pattern(text string) *regexp.Regexp {
	if text == "" {
		text = `[^\s\S]`
	}
	return regexp.MustCompile(text)
}

// Compare judges an edit. old is nil for a new file.
func (r Rules) Compare(path string, old, head []byte) Change {
	firstLine, _, _ := bytes.Cut(head, []byte("\n"))
	i := slices.IndexFunc(r.Formats, func(f Format) bool { return language.MatchAny(f.Files, path) || pattern(f.Starts).Match(firstLine) })
	if i < 0 {
		return Change{Effect: Unknown}
	}
	format := r.Formats[i]
	before, errBefore := format.read(old)
	after, err := format.read(head)
	switch {
	case err != nil || errBefore != nil && old != nil:
		return Change{Effect: Unknown}
	case old != nil && before.normal == after.normal && slices.Equal(before.exact, after.exact):
		return Change{Effect: Same}
	case language.MatchAny(r.Wording, path):
		return Change{Effect: Wording}
	}
	differing := slices.Concat(without(after.statements, before.statements), lineless(without(before.statements, after.statements)))
	if len(differing) == 0 {
		return Change{Effect: Behaviour} // the same statements, in another order or structure
	}
	prose := pattern(format.Prose)
	differing = slices.DeleteFunc(differing, func(s statement) bool { return prose.MatchString(s.subject()) })
	if len(differing) == 0 {
		return Change{Effect: Wording}
	}
	change, named := Change{Effect: Behaviour, Line: differing[0].line}, map[string]bool{"": true}
	for _, s := range differing {
		if !named[s.setting] {
			change.Settings, named[s.setting] = append(change.Settings, s.setting), true
		}
	}
	return change
}

// A statement is one setting with its value, or one command.
type statement struct {
	setting, text string
	line          int
}

func (s statement) subject() string {
	if s.setting != "" {
		return s.setting
	}
	return strings.TrimSpace(s.text)
}

// without returns the statements that have no equal among the others.
func without(statements, others []statement) []statement {
	unmatched := map[statement]int{}
	for _, other := range lineless(others) {
		unmatched[other]++
	}
	return slices.DeleteFunc(slices.Clone(statements), func(s statement) bool {
		s.line = 0
		unmatched[s]--
		return unmatched[s] >= 0
	})
}

func lineless(statements []statement) []statement {
	statements = slices.Clone(statements)
	for i := range statements {
		statements[i].line = 0
	}
	return statements
}
