package consult

import (
	"bytes"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// What one request may show. Files are scrubbed whole before any cut, which could make a secret look like none.
const (
	openingLines = 12 // they hold the package and the imports
	linesAround  = 20
	longestLine  = 200
	largestPart  = 4000
)

// A File is a path with its content.
type File struct {
	Path    string
	Content []byte
}

// An Excerpt is all that a prompt can tell of a repo.
type Excerpt struct {
	File, Language, Code, Diff, Hint, TestFile, Test string
}

func (a *Adviser) hide(content []byte, isCode bool) string {
	return a.secrets.Hide(a.scrub(strings.ToValidUTF8(string(content), "\uFFFD")), isCode)
}

func (a *Adviser) hideLine(text string) string { return clip(a.hide([]byte(text), true)) }

// OfEdit reports false if there is nothing to show but secrets.
func (a *Adviser) OfEdit(path string, old, head []byte) (Excerpt, bool) {
	if language.MatchAny(a.secrets.PrivateFiles, path) {
		return Excerpt{}, false
	}
	e := Excerpt{File: a.hideLine(path), Diff: difference(a.hide(old, false), a.hide(head, false))}
	return e, e.Diff != ""
}

// OfMutant reports false if the mutant is at a secret, which might no longer look like one.
func (a *Adviser) OfMutant(m *model.Mutant, source []byte, languageName string, test File) (Excerpt, bool) {
	rest, _, _ := bytes.Cut(source[m.End:], []byte("\n"))
	lines := string(source[bytes.LastIndexByte(source[:m.Start], '\n')+1 : m.End+len(rest)])
	original, mutated := a.hide(source, true), a.hide(m.Apply(source), true)
	touches := !strings.Contains(original, strings.ToValidUTF8(lines, "\uFFFD")) || original == mutated
	uncovers := len(mutated)-len(original) > len(m.Replacement)-(m.End-m.Start)
	if touches || uncovers || language.MatchAny(a.secrets.PrivateFiles, m.File) {
		return Excerpt{}, false
	}
	same := 0
	for same < min(len(original), len(mutated)) && original[same] == mutated[same] {
		same++
	}
	e := Excerpt{
		File: a.hideLine(m.File), Language: languageName, Hint: a.hideLine(m.Hint),
		Code: around(original, same), Diff: difference(original, mutated),
	}
	if test.Path != "" && !language.MatchAny(a.secrets.PrivateFiles, test.Path) {
		text := a.hide(test.Content, true)
		e.TestFile, e.Test = a.hideLine(test.Path), around(text, max(0, strings.Index(text, m.ShortName())))
	}
	return e, true
}

// Mentions reports whether a test file names the mutant's function.
func Mentions(test File, m *model.Mutant) bool {
	return strings.Contains(string(test.Content), m.ShortName())
}

// around returns a file's opening, and the lines near an offset.
func around(text string, offset int) string {
	lines, at := strings.Split(strings.TrimRight(text, "\n"), "\n"), strings.Count(text[:offset], "\n")
	for reach := linesAround; ; reach-- {
		from, to := min(max(0, at-reach), len(lines)), min(len(lines), at+reach+1)
		shown := lines[:to]
		if from > openingLines {
			shown = slices.Concat(lines[:openingLines], []string{"[...]"}, lines[from:to])
		}
		if part := clip(strings.Join(shown, "\n")); len(part) <= largestPart || reach == 0 {
			return part
		}
	}
}

func difference(old, head string) string {
	text := string(diff.Diff("old", []byte(old), "new", []byte(head)))
	return process.Start(clip(text[max(0, strings.Index(text, "@@")):]), largestPart)
}

func clip(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if len(line) > longestLine {
			lines[i] = strings.ToValidUTF8(line[:longestLine], "") + "[...]"
		}
	}
	return strings.Join(lines, "\n")
}
