package jvm

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter/weave"
)

const switchName = "assay.Switch"

// weave compiles the files with their mutants side by side, leaving out those
// that the compiler objects to until it is content. It returns the numbers of the rest.
func (w *workshop) weave(compiled *compilation, files []string) (map[int]bool, error) {
	strands := map[string][]weave.Strand{}
	for number, m := range w.mutants {
		if len(m.Hosts) > 0 && slices.Contains(files, m.File) {
			strands[m.File] = append(strands[m.File], weave.Strand{Number: number, Mutant: m})
		}
	}
	for len(strands) > 0 {
		cloths, texts := map[string]weave.Cloth{}, map[string][]byte{}
		for file := range strands {
			cloth, err := weave.Weave(w.sources[file], strands[file], switchName)
			if err != nil {
				return nil, err
			}
			cloths[file], texts[file] = cloth, cloth.Text
		}
		made, err := w.compile(compiled, texts, nil)
		if err != nil {
			return nil, err
		}
		if made.answer.has("built") {
			w.switched = append(w.switched, made.overlay)
			break
		}
		blamed := map[int]bool{}
		for _, c := range complaintsIn(made.answer) {
			file := made.files[c.file]
			for _, strand := range blame(c, cloths[file], strands[file]) {
				blamed[strand.Number] = true
			}
		}
		for file := range strands {
			// If no mutant is to blame, none is trusted.
			if strands[file] = slices.DeleteFunc(strands[file], func(s weave.Strand) bool { return blamed[s.Number] || len(blamed) == 0 }); len(strands[file]) == 0 {
				delete(strands, file)
			}
		}
	}
	woven := map[int]bool{}
	for _, kept := range strands {
		for _, strand := range kept {
			woven[strand.Number] = true
		}
	}
	return woven, nil
}

// blame returns the mutant in whose text an error lies. Failing that, it returns all in the function of the nearest.
func blame(c complaint, cloth weave.Cloth, strands []weave.Strand) []weave.Strand {
	if len(strands) == 0 {
		return nil
	}
	at := weave.Lines(cloth.Text)(c.line)
	if i := slices.IndexFunc(strands, func(s weave.Strand) bool { return cloth.Variants[s.Number].Overlaps(at) }); i >= 0 {
		return strands[i : i+1]
	}
	// An error follows its cause, unless it is that a whole method is too long.
	distance := func(s weave.Strand) int {
		gap := at.Start - cloth.Variants[s.Number].Start
		if c.code == "compiler.err.limit.code" {
			gap = -gap
		}
		if gap < 0 {
			return len(cloth.Text) - gap
		}
		return gap
	}
	nearest := slices.MinFunc(strands, func(a, b weave.Strand) int { return cmp.Compare(distance(a), distance(b)) })
	return slices.DeleteFunc(slices.Clone(strands), func(s weave.Strand) bool { return s.Function != nearest.Function })
}

// needsWitness reports whether a woven mutant's real edit might not build.
func (w *workshop) needsWitness(m *model.Mutant) bool {
	const context = 200
	source := w.sources[m.File]
	for _, doubt := range w.known.Fast.Witnessed {
		if doubt.Operator == m.Operator &&
			regexp.MustCompile(doubt.Before).Match(source[max(0, m.Start-context):m.Start]) && regexp.MustCompile(doubt.After).Match(source[m.End:]) {
			return true
		}
	}
	return false
}
