package jvm

import (
	"bytes"
	"os"
	"regexp"
	"slices"
)

var declaresType = regexp.MustCompile(`\b(?:class|interface|enum|record)\s+(\w+)`)

// compileEdit compiles a mutant as a real edit, and with it all that was compiled
// against what it changes. The board holds it unless it is invalid, or only the build tool can tell.
func (w *workshop) compileEdit(compiled *compilation, number int, isWoven bool) error {
	m := w.mutants[number]
	var compare [][]string
	if len(m.Hosts) == 0 {
		compare = records{{"mode", "compare"}}
	}
	made, err := w.compile(compiled, map[string][]byte{m.File: m.Apply(w.sources[m.File])}, nil, compare...)
	if err != nil {
		return err
	}
	overlays, answer := []overlay{made.overlay}, made.answer
	w.reshaped[m.ID] = answer.has("reshaped")
	if answer.has("built") && (answer.has("constant") || answer.has("reshaped")) {
		if w.seen.stepAmong(w.layout.affectedBy(m.File), w.Foreign) != "" {
			return nil
		}
		if overlays, answer, err = w.compileUsers(m.File, made); err != nil {
			return err
		}
	}
	// The class of a type that is gone would still be found.
	removesType := slices.ContainsFunc(declaresType.FindAllString(m.Original, -1), func(declared string) bool {
		return !slices.Contains(declaresType.FindAllString(m.Replacement, -1), declared)
	})
	switch {
	case answer.has("error"):
		w.Invalid[m.ID] = refusal(answer)
	case answer.has("built") && isWoven:
		w.Numbers[m.ID] = number
	case answer.has("built") && !removesType:
		w.Numbers[m.ID], w.edits[number] = number, overlays
	}
	return nil
}

// compileUsers follows an edit through the build. It returns all the overlays, and the last answer.
func (w *workshop) compileUsers(edited string, made attempt) ([]overlay, records, error) {
	overlays, reshaped, constants := []overlay{made.overlay}, made.answer.has("reshaped"), made.answer.after("constant")
	affected := w.layout.affectedBy(edited)
	for _, compiled := range w.seen.compilations[slices.Index(w.seen.compilations, made.of):] {
		// One constant may be made of another, so a compilation is repeated until it finds no more.
		for known := -1; known < len(constants) && slices.Contains(affected, compiled.part); {
			known = len(constants)
			texts, err := w.usersOf(compiled, constants, reshaped)
			if delete(texts, edited); err == nil && len(texts) > 0 {
				if made, err = w.compile(compiled, texts, overlays, []string{"mode", "compare"}); !made.answer.has("built") {
					return nil, made.answer, err
				}
				overlays = append(overlays, made.overlay)
				constants = slices.Compact(slices.Sorted(slices.Values(append(constants, made.answer.after("constant")...))))
			}
			if err != nil {
				return nil, nil, err
			}
		}
	}
	return overlays, made.answer, nil
}

// usersOf returns a compilation's sources that name one of the constants, or else all of them.
func (w *workshop) usersOf(compiled *compilation, constants []string, all bool) (map[string][]byte, error) {
	texts := map[string][]byte{}
	for _, source := range compiled.sources {
		file, _ := w.seen.relative(source)
		text, err := os.ReadFile(w.copy.Path(file))
		if err != nil {
			return nil, err
		}
		if all || slices.ContainsFunc(constants, func(name string) bool { return bytes.Contains(text, []byte(name)) }) {
			texts[file] = text
		}
	}
	return texts, nil
}
