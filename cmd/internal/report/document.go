package report

import (
	"fmt"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// A Document is a check or a gate as every format sees it.
type Document struct {
	Command  string // "check", "gate fast" or "gate release"
	Decision string
	Reasons  []string
	Next     string
	ExitCode int

	Facts   []Fact
	Entries []Entry
	Clear   []string // the files or steps that were checked and have no entry
	Mutants []*model.Mutant
	// Sources holds the files that mutants and entries lie in, by path, for the formats that show code.
	Sources map[string]Source
}

// A Source is a file's text in the base and in the head.
type Source struct{ Old, New string }

// Waiting reports whether a person's approval is all that the exit code asks for.
func (d *Document) Waiting() bool { return d.ExitCode == model.ExitApproval }

// Failed reports whether a CI job must fail.
func (d *Document) Failed() bool { return d.ExitCode != 0 && !d.Waiting() }

// Title names the command and its verdict.
func (d *Document) Title() string {
	title := "Assay " + d.Command + ": " + d.Decision
	if d.Waiting() {
		title += ", waiting for a person's review"
	}
	return title
}

// Why is the reasons as one sentence.
func (d *Document) Why() string { return strings.TrimSuffix(strings.Join(d.Reasons, "; "), ".") + "." }

// Open returns the entries that are not accepted. Those that block come first, since some readers show only so many.
func (d *Document) Open() (entries []Entry) {
	for _, level := range []Level{Blocking, Advisory} {
		for _, entry := range d.Entries {
			if entry.Level == level {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// A Fact is one row of the summary.
type Fact struct{ Label, Text string }

// A Level says how much an entry weighs.
type Level string

// The levels.
const (
	Blocking Level = "blocking"
	Advisory Level = "advisory"
	Settled  Level = "accepted"
)

// The kinds of entry that are no finding of a check and no class of a gate's failure.
const (
	NeedsApproval = "needs_approval"
	NotRun        = "not_run"
)

// An Entry is one thing for a person to look at.
type Entry struct {
	ID    string // the same in every run that finds the same thing
	Kind  string
	Step  string // the gate's step that found it
	Level Level
	File  string // "." if it concerns no one file
	Line  int    // 0 if it concerns no one line

	Message    string
	Detail     string          // a tool's output
	Acceptance string          // why it was accepted, or why its acceptance does not count
	Mistakes   []*model.Mutant // those of its mutants that have lines to show
	Draft      *model.Draft
}

// IsFinding reports whether it is a check's finding, whose id other commands take.
func (e Entry) IsFinding() bool { return e.Step == "" && e.Kind != NeedsApproval && e.Kind != NotRun }

// Title is the kind in words.
func (e Entry) Title() string {
	return strings.TrimPrefix(e.Step+": ", ": ") + strings.ReplaceAll(e.Kind, "_", " ")
}

// Place is the file and the line.
func (e Entry) Place() string {
	if e.Line > 0 {
		return fmt.Sprint(e.File, ":", e.Line)
	}
	return e.File
}

// A PartKind says how a Part is set.
type PartKind string

// The kinds of Part.
const (
	Prose   PartKind = "prose"
	Removed PartKind = "removed"
	Added   PartKind = "added"
	Output  PartKind = "output"
)

// A Part is a few lines of an entry's body.
type Part struct {
	Kind  PartKind
	Lines []string
}

// How much of a long list a person is shown. The JSON has everything.
const (
	mostMistakes  = 3
	mostDiffLines = 6
	mostDetail    = 20
)

// Body tells an entry in the order that a person reads it.
func (e Entry) Body() (parts []Part) {
	say := func(format string, args ...any) {
		parts = append(parts, Part{Prose, []string{fmt.Sprintf(format, args...)}})
	}
	show := func(kind PartKind, lines []string, most int) {
		if len(lines) > most {
			lines = append(lines[:most:most], fmt.Sprintf("[and %d more]", len(lines)-most))
		}
		if strings.Join(lines, "\n") != "" {
			parts = append(parts, Part{kind, lines})
		}
	}
	if e.Level == Settled {
		say("Accepted: %s", e.Acceptance)
	} else if e.Acceptance != "" {
		say("Its acceptance does not count: %s.", e.Acceptance)
	}
	mistakes := e.Mistakes
	if len(mistakes) == 0 {
		say("%s", e.Message)
	} else if mistakes[0].Unreached || mistakes[0].Outcome != model.Missed {
		mistakes = mistakes[:1]
	}
	for i, m := range mistakes[:min(len(mistakes), mostMistakes)] {
		show(Removed, m.Diff.Removed, mostDiffLines)
		show(Added, m.Diff.Added, mostDiffLines)
		if i == 0 {
			say("%s", e.Message)
		} else {
			say("They pass with this one too. Add %s.", m.Hint)
		}
	}
	if rest := len(mistakes) - mostMistakes; rest > 0 {
		say("They miss %d more on this line.", rest)
	}
	show(Output, strings.Split(e.Detail, "\n"), mostDetail)
	if e.Draft != nil {
		say("%s", e.AboutDraft())
		parts = append(parts, Part{Output, strings.Split(strings.TrimSuffix(e.Draft.Content, "\n"), "\n")})
	}
	return parts
}

// AboutDraft says what has been proved of its draft.
func (e Entry) AboutDraft() string {
	mistake := "this mistake"
	if len(e.Mistakes) > 1 {
		mistake = "the first mistake"
	}
	return fmt.Sprintf("%s drafted `%s`, which passes on this code and fails with %s. Read it before you add it:", e.Draft.Model, e.Draft.Path, mistake)
}

// Text is the body for a format that has no markup.
func (e Entry) Text() string {
	var lines []string
	for _, part := range e.Body() {
		for _, line := range part.Lines {
			lines = append(lines, part.Kind.sign()+line)
		}
	}
	return Printable(strings.Join(lines, "\n"))
}

func (k PartKind) sign() string {
	return map[PartKind]string{Removed: "- ", Added: "+ ", Output: "  "}[k]
}
