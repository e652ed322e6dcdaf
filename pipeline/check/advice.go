package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/check/consult"
	"github.com/assay-gate/assay/pipeline/check/meaning"
	"github.com/assay-gate/assay/pipeline/check/mutate"
	"github.com/assay-gate/assay/pipeline/check/predict"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/rules"
)

// suspectEffect is the chance of a change in behaviour from which an edit is reported.
const suspectEffect = 0.9

// findEndpoint reads the user's own settings for a language model. Without one, the check goes on.
func (r *run) findEndpoint() {
	if r.NoModel {
		return
	}
	var err error
	if r.endpoint, err = consult.Load(r.Home, r.repo.Root); errors.Is(err, consult.ErrInRepo) {
		r.addNote(err.Error())
	} else {
		r.addProblem(err)
	}
	if r.endpoint != nil {
		// The variable's own name may not look like a secret's.
		key, _ := r.endpoint.Key()
		r.scrub = process.Scrubber(append(os.Environ(), "KEY="+key))
	} else if r.ShowRequest != nil {
		r.endpoint = consult.Defaults()
		r.endpoint.URL, r.endpoint.Model = "URL", "MODEL"
	}
}

// A question is one that could raise a suspicion.
type question struct {
	ask       func(context.Context, consult.Excerpt) (float64, error)
	excerpt   func() (consult.Excerpt, bool)
	threshold float64
	suspect   func(preamble string)
}

// consult follows conclude, and only adds to its result: suspicions, drafts, notes and problems.
func (r *run) consult(ctx context.Context) {
	if r.endpoint == nil {
		return
	}
	ctx, cancel := r.limited(ctx)
	defer cancel()
	adviser, errRules := consult.New(r.endpoint, rules.Files, r.scrub)
	entries, err := r.repo.List(ctx, r.result.Head)
	if err = errors.Join(errRules, err); err != nil {
		r.addProblem(cmp.Or(context.Cause(ctx), err))
		return
	}
	adviser.Show = r.ShowRequest
	c := &consultation{run: r, adviser: adviser, site: consult.Site{Root: r.repo.Root, Entries: entries, Languages: r.languages}}
	c.askAll(ctx, slices.Concat(c.aboutEdits(), c.aboutMutants(ctx)))
	c.draftTests(ctx)
	if r.ShowRequest != nil {
		r.addNote("No request was sent, so no answer has a part in this result.")
	}
}

// A consultation is a run's use of the language model.
type consultation struct {
	*run
	adviser *consult.Adviser
	site    consult.Site
}

func (c *consultation) askAll(ctx context.Context, questions []question) {
	var asked, private int
	var failures []error
	for ; len(questions) > 0 && asked < c.endpoint.Questions; questions = questions[1:] {
		q := questions[0]
		excerpt, fit := q.excerpt()
		if !fit {
			private++
			continue
		}
		asked++
		c.Progress.Step("Questions for " + c.endpoint.Model)
		if chance, err := q.ask(ctx, excerpt); err != nil && !errors.Is(err, consult.ErrNotSent) {
			failures = append(failures, err)
		} else if chance >= q.threshold {
			q.suspect("The language model " + c.endpoint.Model + ", whose accuracy is unmeasured, suspects that ")
		}
	}
	if private > 0 {
		c.addNote(fmt.Sprintf("Questions kept from the language model, because they concern secrets: %d.", private))
	}
	if len(questions) > 0 && asked > 0 {
		c.addNote(fmt.Sprintf("Questions left out, past the %d that model.yaml allows: %d.", asked, len(questions)))
	}
	if len(failures) > 0 {
		why := &model.Problem{Cause: failures[0].Error(), Remedy: "Run Assay again."}
		errors.As(failures[0], &why)
		c.addProblem(&model.Problem{
			Cause:  fmt.Sprintf("%s left %d of %d questions unanswered: %s", c.endpoint.Model, len(failures), asked, why.Cause),
			Remedy: why.Remedy + " `assay check --no-model` does without it.",
		})
	}
}

// aboutEdits leaves out those that are suspected already, since no answer could clear them.
func (c *consultation) aboutEdits() (questions []question) {
	for _, f := range c.files {
		if f.edit == nil || f.edit.Effect == meaning.Behaviour {
			continue
		}
		if why := c.whyUnnoticed(f, f.edit.hunks[0]); why != "" {
			questions = append(questions, question{
				ask: c.adviser.ChanceOfEffect, threshold: suspectEffect,
				excerpt: func() (consult.Excerpt, bool) { return c.adviser.OfEdit(f.Path(), f.edit.old, f.edit.head) },
				suspect: func(preamble string) {
					c.suspectHunk(f, 0, preamble+"this changes what the file does, and "+why+".")
				},
			})
		}
	}
	return questions
}

// aboutMutants takes the likeliest miss among the untried mutants of each line that has no finding.
func (c *consultation) aboutMutants(ctx context.Context) (questions []question) {
	taken := map[string]bool{}
	for _, finding := range c.result.Findings {
		taken[finding.ID] = true
	}
	for _, m := range slices.SortedStableFunc(slices.Values(c.result.Mutants), likeliestFirst) {
		if !isWaiting(m) || taken[m.Finding] || !c.fileOf(m).attempted {
			continue
		}
		taken[m.Finding] = true
		questions = append(questions, question{
			ask: c.adviser.ChanceOfMiss, threshold: predict.Suspect,
			excerpt: func() (consult.Excerpt, bool) { return c.excerptOf(ctx, m) },
			suspect: func(preamble string) {
				m.Diff = mutate.DiffOf(m, c.sources[m.File].Content)
				c.result.Findings = append(c.result.Findings, &model.Finding{
					ID: m.Finding, Kind: model.Suspicion, File: m.File, Line: m.Line, Mutants: []string{m.ID},
					Message: preamble + "the tests would miss this mistake, which there was no time to try. Add " + m.Hint + ".",
				})
			},
		})
	}
	return questions
}

func (c *consultation) fileOf(m *model.Mutant) *file {
	return c.files[slices.IndexFunc(c.files, func(f *file) bool { return f.Path() == m.File })]
}

// excerptOf shows a mutant beside the nearest test file that names its function, or else the nearest of all.
func (c *consultation) excerptOf(ctx context.Context, m *model.Mutant) (consult.Excerpt, bool) {
	const mostRead = 50
	source := c.sources[m.File]
	tests := slices.DeleteFunc(predict.TestsNear(c.site.Entries, m.File, c.languages), func(entry model.Entry) bool {
		l, _ := c.languages.Of(entry.Path)
		return l.Family != source.Language.Family
	})
	var chosen consult.File
	// A question can do without a test file.
	if blobs, err := c.repo.Blobs(ctx); err == nil {
		defer func() { _ = blobs.Close() }()
		for _, entry := range tests[:min(len(tests), mostRead)] {
			content, _ := blobs.Read(entry.Blob, largestSource)
			test := consult.File{Path: entry.Path, Content: content}
			if consult.Mentions(test, m) {
				chosen = test
				break
			} else if len(chosen.Content) == 0 {
				chosen = test
			}
		}
	}
	return c.adviser.OfMutant(m, source.Content, source.Language.Name, chosen)
}
