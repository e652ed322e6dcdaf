package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/batch"
	"github.com/assay-gate/assay/pipeline/batch/query"
)

// A Format is how a batch's lines are written.
type Format int

// The formats.
const (
	TextLines Format = iota
	JSONLines
	CSV
)

// Records writes one line for each repository of a batch. Each line is one write, so a killed run leaves none half done.
type Records struct {
	Out    io.Writer
	Format Format
	Kind   string
}

// Head writes what comes before the lines.
func (r Records) Head() error {
	switch {
	case r.Format != CSV:
		return nil
	case r.Kind == model.BatchProbe:
		return csvRow(r.Out, "repo", "status", "commit", "setup_command", "test_commands", "advice", "error")
	}
	return csvRow(r.Out, "repo", "status", "commit", "reasons", "next_action", "error")
}

// Line writes a record. Only JSON needs its result.
func (r Records) Line(record *model.Record) error {
	switch {
	case r.Format == JSONLines:
		line := struct {
			Repo   string          `json:"repo"`
			Result json.RawMessage `json:"result"`
			Error  *string         `json:"error"`
		}{Repo: record.Repo, Result: record.Result}
		if record.Error != "" {
			line.Error = &record.Error
		}
		return JSONLine(r.Out, line)
	case r.Format == CSV && r.Kind == model.BatchProbe:
		return csvRow(r.Out, record.Repo, record.Status, record.Commit, record.Setup, strings.Join(record.Tests, "\n"), record.Advice, record.Error)
	case r.Format == CSV:
		return csvRow(r.Out, record.Repo, record.Status, record.Commit, strings.Join(record.Reasons, "\n"), record.Advice, record.Error)
	}
	p := newPage(r.Out)
	p.row("%s", strings.TrimSpace(fmt.Sprintf("%-8s  %s  %s", record.Status, record.Repo, Brief(record))))
	return p.flush()
}

// Brief says in a few words what a record holds beyond its status.
func Brief(record *model.Record) string {
	const most = 3
	return cmp.Or(record.Error, strings.Join(model.Abridge(slices.Concat(record.Tests, record.Reasons), most), "; "))
}

// notText matches what a spreadsheet would take for a formula, a number, a date or a truth value.
var notText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\s\pZ]*([-=+@＝＋－＠]|(?i:true|false|[$(.]*\d[\de.,:/%) -]*)\s*$)`)
})

// csvRow quotes every cell, so that no locale's separator splits one. A leading ' keeps a cell text.
func csvRow(w io.Writer, cells ...any) error {
	written := make([]string, len(cells))
	for i, cell := range cells {
		written[i] = Printable(fmt.Sprint(cell))
		if _, isText := cell.(string); isText && notText().MatchString(written[i]) {
			written[i] = "'" + written[i]
		}
		written[i] = `"` + strings.ReplaceAll(written[i], `"`, `""`) + `"`
	}
	_, err := io.WriteString(w, strings.Join(written, ",")+"\n")
	return err
}

// BatchSummary closes a run.
func BatchSummary(w io.Writer, summary *batch.Summary) error {
	p := newPage(w)
	took := summary.Finished.Sub(summary.Started)
	p.row("")
	p.row("%s in %s (%s), %d unchanged.", repos(summary.Total), roughly(took), rate(summary.Total, took), summary.Unchanged)
	for _, status := range byCount(summary.Statuses) {
		p.row("%7d  %s", summary.Statuses[status], status)
	}
	if summary.Repeats > 0 {
		p.row("Left out %d that the list repeats.", summary.Repeats)
	}
	p.row("Saved as %s. Ask about it with `assay query`.", summary.Name)
	return p.flush()
}

func byCount(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}

func repos(count int) string {
	if count == 1 {
		return "1 repository"
	}
	return fmt.Sprint(count, " repositories")
}

func roughly(d time.Duration) time.Duration {
	if d < 10*time.Second {
		return d.Round(10 * time.Millisecond)
	}
	return d.Round(time.Second)
}

func rate(count int, took time.Duration) string {
	each := float64(count) / took.Seconds()
	if each < 1 {
		return fmt.Sprintf("%.1f a minute", each*60)
	}
	return fmt.Sprintf("%.1f a second", each)
}

// Batches lists the stored batches.
func Batches(w io.Writer, batches []model.Batch) error {
	p := newPage(w)
	if len(batches) == 0 {
		p.row("No batch has run. Start one with `assay batch probe FOLDER`.")
	}
	for _, b := range batches {
		state := tally(b.Statuses, byCount(b.Statuses)...)
		p.row("%s  %s of %s, %s: %s", b.Name, b.Kind, b.Source, b.Started.Format(time.DateTime), cmp.Or(state, "unfinished"))
	}
	return p.flush()
}

// Groups writes a query's counts.
func Groups(w io.Writer, format Format, groups []query.Group) (err error) {
	if format == CSV {
		err = csvRow(w, "group", "count")
	}
	p := newPage(w)
	for _, group := range groups {
		switch format {
		case JSONLines:
			err = cmp.Or(err, JSONLine(w, group))
		case CSV:
			err = cmp.Or(err, csvRow(w, group.Name, group.Count))
		case TextLines:
			p.row("%7d  %s", group.Count, group.Name)
		}
	}
	return cmp.Or(err, p.flush())
}

// QuerySummary closes a query.
func QuerySummary(w io.Writer, header model.Batch, tally query.Tally) error {
	p := newPage(w)
	p.row("%d of %s in %s match.", tally.Matches, repos(tally.Total), header.Name)
	if doubt := tally.FirstDoubt; tally.Undecided > 0 {
		p.row("%d could not be decided, such as %s: %s. --undecided lists them.", tally.Undecided, doubt.Repo, doubt.Doubt)
	}
	p.unfinished(header)
	return p.flush()
}

func (p *page) unfinished(header model.Batch) {
	if header.Finished.IsZero() {
		p.row("The batch's last run has not finished, so repositories may be missing or out of date.")
	}
}

// Difference writes the lines of one proposal that other rules would alter.
func Difference(w io.Writer, difference batch.Difference) error {
	p := newPage(w)
	p.row("%s", difference.Repo)
	if difference.Error != nil {
		p.row("  ! %s", *difference.Error)
		return p.flush()
	}
	only := func(sign string, these, others []string) {
		for _, line := range these {
			if !slices.Contains(others, line) {
				p.row("  %s %s", sign, line)
			}
		}
	}
	before, after := proposalLines(difference.Before), proposalLines(difference.After)
	only("-", before, after)
	only("+", after, before)
	return p.flush()
}

func proposalLines(proposal *batch.Proposal) (lines []string) {
	if proposal.Setup != nil {
		lines = append(lines, "setup  "+orNone(*proposal.Setup))
	}
	for _, scope := range proposal.Scopes {
		lines = append(lines, "test   "+scope.Command+strings.TrimSuffix("  (for "+strings.Join(scope.Paths, ", ")+")", "  (for **)"))
	}
	if stop := proposal.Stop; stop != nil {
		lines = append(lines, "stop   "+stop.Reason+", in "+stop.Dir)
	}
	return lines
}

// DiffSummary closes a comparison.
func DiffSummary(w io.Writer, header model.Batch, counts batch.Comparison, sameBuild bool) error {
	p := newPage(w)
	p.row("%d of %s in %s would get another proposal.", counts.Changed, repos(counts.Changed+counts.Same), header.Name)
	if counts.Failed > 0 {
		p.row("%d more could not be compared.", counts.Failed)
	}
	if counts.Unread > 0 {
		p.row("%d had an error in the batch, and so no proposal.", counts.Unread)
	}
	if !sameBuild {
		p.row("Another build of Assay ran the batch, so some differences may come from that. Run the batch again to rule it out.")
	}
	p.unfinished(header)
	return p.flush()
}
