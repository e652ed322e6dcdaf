package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/meaning"
	"github.com/assay-gate/assay/pipeline/check/prove"
	"github.com/assay-gate/assay/rules"
)

// An edit is a change in what a file does that gets no mutants, such as configuration or a script.
type edit struct {
	meaning.Effect
	old, head []byte
	hunks     []*hunk
	suspected []string // the ids of their findings
}

type hunk struct {
	meaning.Hunk
	// unnoticed counts the suites that also pass without it.
	unnoticed int
}

// readMeaning excuses a file whose edit means nothing, and notes one that changes behaviour.
func (r *run) readMeaning(f *file, old, head []byte) (err error) {
	if r.All {
		return nil
	}
	if r.meanings.Formats == nil {
		r.meanings, err = meaning.Load(rules.Files)
	}
	switch change := r.meanings.Compare(f.Path(), old, head); {
	case change.Effect == meaning.Same && f.Old.Path == f.New.Path && f.Old.Mode == f.New.Mode:
		f.reason, f.gap = "only comments, layout or the order of keys changed", ""
	case change.Effect == meaning.Behaviour, change.Effect != meaning.Same && r.endpoint != nil && r.endpoint.Questions > 0:
		f.edit = &edit{Effect: change.Effect, old: old, head: head}
		for _, part := range r.meanings.Hunks(f.Path(), old, head, change) {
			f.edit.hunks = append(f.edit.hunks, &hunk{Hunk: part})
		}
	}
	return err
}

// An undoing is some hunks, and the files without them.
type undoing struct {
	hunks []*hunk
	files map[string][]byte
	parts []undoing // to try apart, if the tests notice
}

func undoingOf(files ...*file) undoing {
	all := undoing{files: map[string][]byte{}}
	for _, f := range files {
		all.hunks, all.files[f.Path()] = append(all.hunks, f.edit.hunks...), f.edit.old
		if len(files) > 1 {
			all.parts = append(all.parts, undoingOf(f))
		} else if len(f.edit.hunks) > 1 {
			for _, h := range f.edit.hunks {
				all.parts = append(all.parts, undoing{hunks: []*hunk{h}, files: map[string][]byte{f.Path(): h.Undone}})
			}
		}
	}
	return all
}

// undoEdits finds out which hunks the suite does not notice. Most often it is all of them, which takes one run.
func (r *run) undoEdits(ctx context.Context, s *suite, session *prove.Session, knownToMatter bool) error {
	const mostApart = 4
	edited := slices.DeleteFunc(slices.Clone(r.files), func(f *file) bool {
		return f.edit == nil || !s.files[f] || (f.edit.Effect == meaning.Behaviour) != knownToMatter
	})
	for queue := []undoing{undoingOf(edited...)}; len(edited) > 0 && len(queue) > 0; queue = queue[1:] {
		if deadline := r.deadline(); !deadline.IsZero() && time.Now().After(deadline) {
			r.editsUntried = true
			break
		}
		r.Progress.Step("Running the tests without the changes to configuration and scripts")
		switch passes, err := session.PassesWith(ctx, queue[0].files); {
		case err != nil:
			return err
		case passes:
			for _, h := range queue[0].hunks {
				h.unnoticed++
			}
		case len(queue[0].parts) <= mostApart:
			queue = append(queue, queue[0].parts...)
		}
	}
	return nil
}

// whyUnnoticed returns "" if a suite notices a file's hunk.
func (r *run) whyUnnoticed(f *file, h *hunk) string {
	switch suites := slices.DeleteFunc(slices.Clone(r.suites), func(s *suite) bool { return !s.files[f] }); {
	case h.unnoticed < len(suites):
		return ""
	case len(suites) == 0:
		return "no test suite covers it"
	}
	return "the tests also pass without that"
}

// suspectEdit reports each change in behaviour that no suite notices.
func (r *run) suspectEdit(f *file) {
	if f.edit == nil || f.edit.Effect != meaning.Behaviour {
		return
	}
	for i, h := range f.edit.hunks {
		why, what := r.whyUnnoticed(f, h), "what the file does"
		switch {
		case why == "":
			continue
		case len(h.Settings) == 1:
			what = "`" + h.Settings[0] + "`"
		case len(h.Settings) > 1:
			what = fmt.Sprintf("`%s` and %d more", h.Settings[0], len(h.Settings)-1)
		}
		r.suspectHunk(f, i, r.scrub("This changes "+what+", and "+why+"."))
	}
}

// suspectHunk adds a suspicion. Once each hunk has one, they are the parts of the finding about the file.
func (r *run) suspectHunk(f *file, hunk int, message string) {
	r.result.Findings = append(r.result.Findings, &model.Finding{
		ID: f.suspicionID(hunk), Kind: model.Suspicion, File: f.Path(), Line: f.edit.hunks[hunk].Line, Mutants: []string{},
		Message: message + " Add a test, or say why none is needed.",
	})
	if f.edit.suspected = append(f.edit.suspected, f.suspicionID(hunk)); len(f.edit.suspected) == len(f.edit.hunks) {
		for _, finding := range r.result.Findings {
			if finding.ID == f.gapID() {
				finding.Parts = f.edit.suspected
			}
		}
	}
}

// suspicionID lapses with any edit to the file, and differs where the hunk was measured from another base.
func (f *file) suspicionID(hunk int) string {
	return model.Digest(model.Suspicion, f.gapID(), string(f.edit.hunks[hunk].Undone))
}

func (f *file) hasSuspicion(id string) bool {
	for i := 0; f.edit != nil && i < len(f.edit.hunks); i++ {
		if f.suspicionID(i) == id {
			return true
		}
	}
	return false
}
