package meaning

import (
	"slices"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/assay-gate/assay/evidence/model"
)

// A Hunk is a part of an edit that changes behaviour by itself.
type Hunk struct {
	Change
	Undone []byte // the new file without it
}

// Each hunk costs a reading of the file.
const mostHunks = 20

// Hunks splits an edit that changes behaviour. The whole edit is one hunk if its parts are many, or do not parse apart.
func (r Rules) Hunks(path string, old, head []byte, all Change) (hunks []Hunk) {
	whole := []Hunk{{all, old}}
	if all.Effect != Behaviour {
		return whole
	}
	undos := undosOf(old, head)
	if len(undos) < 2 || len(undos) > mostHunks {
		return whole
	}
	for _, undo := range undos {
		undone := undo.Apply(head)
		change := r.Compare(path, undone, head)
		// A key that only moves makes two hunks, and is no part of the whole change.
		moved := len(change.Settings) > 0 && !slices.ContainsFunc(change.Settings, func(setting string) bool { return slices.Contains(all.Settings, setting) })
		switch {
		case change.Effect == Unknown:
			return whole
		case change.Effect == Behaviour && !moved:
			hunks = append(hunks, Hunk{change, undone})
		}
	}
	if len(hunks) < 2 {
		return whole
	}
	return hunks
}

// undosOf returns, for each run of lines that differ, the edit to head that puts the old ones back.
func undosOf(old, head []byte) (undos []*model.Mutant) {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a deadline would make the hunks depend on the machine
	oldCodes, headCodes, lines := differ.DiffLinesToRunes(string(old), string(head))
	var at int
	for _, piece := range differ.DiffCharsToLines(differ.DiffMainRunes(oldCodes, headCodes, false), lines) {
		if piece.Type != diffmatchpatch.DiffEqual && (len(undos) == 0 || undos[len(undos)-1].End < at) {
			undos = append(undos, &model.Mutant{Span: model.Span{Start: at, End: at}})
		}
		switch piece.Type {
		case diffmatchpatch.DiffEqual:
			at += len(piece.Text)
		case diffmatchpatch.DiffInsert:
			at += len(piece.Text)
			undos[len(undos)-1].End = at
		case diffmatchpatch.DiffDelete:
			undos[len(undos)-1].Replacement += piece.Text
		}
	}
	return undos
}
