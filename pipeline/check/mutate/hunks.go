package mutate

import (
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/assay-gate/assay/evidence/model"
)

// A hunk is a run of whole lines that differ between two versions of a file.
// Either side may be empty, and then marks a place.
type hunk struct {
	old, new model.Span
}

// hunksBetween compares the lines' normal text, so that a change of layout,
// line endings or comments is no change, whatever git's diff settings say.
func hunksBetween(old, head *outline) []hunk {
	codes := map[string]rune{}
	encode := func(o *outline) (text []rune, lines []int) {
		for line := 1; line <= len(o.starts); line++ {
			normal := o.normal(o.lines(line, line), comment)
			if normal == "" {
				continue
			}
			if codes[normal] == 0 {
				codes[normal] = 0x10000 + rune(len(codes)) // clear of the surrogates
			}
			text, lines = append(text, codes[normal]), append(lines, line)
		}
		return text, lines
	}
	oldText, oldLines := encode(old)
	newText, newLines := encode(head)
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a deadline would make the hunks depend on the machine

	var hunks []hunk
	var oldDone, newDone, oldAt, newAt int
	flush := func() {
		if oldAt > oldDone || newAt > newDone {
			hunks = append(hunks, hunk{old.stretch(oldLines, oldDone, oldAt), head.stretch(newLines, newDone, newAt)})
		}
	}
	for _, edit := range differ.DiffMainRunes(oldText, newText, false) {
		switch count := utf8.RuneCountInString(edit.Text); edit.Type {
		case diffmatchpatch.DiffDelete:
			oldAt += count
		case diffmatchpatch.DiffInsert:
			newAt += count
		case diffmatchpatch.DiffEqual:
			flush()
			oldAt, newAt = oldAt+count, newAt+count
			oldDone, newDone = oldAt, newAt
		}
	}
	flush()
	return hunks
}

// stretch returns the bytes of lines[from:to]. If there are none, it returns the
// place just after the line before.
func (o *outline) stretch(lines []int, from, to int) model.Span {
	if from < to {
		return o.lines(lines[from], lines[to-1])
	}
	at := 0
	if from > 0 {
		at = o.lines(lines[from-1], lines[from-1]).End
	}
	return model.Span{Start: at, End: at}
}
