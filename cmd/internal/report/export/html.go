package export

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/evidence/model"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

// Palette is the style sheet with the colours of every page.
//
//go:embed palette.css
var Palette string

// HTML writes one page that needs no script and no other file.
func HTML(w io.Writer, d *report.Document) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"text": visible, "short": short, "phrases": report.Phrases, "outcomes": report.Outcomes,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	files, inFiles := listings(d), map[string]bool{}
	for _, file := range files {
		inFiles[file.Path] = true
	}
	return page.Execute(w, struct {
		*report.Document
		Style   template.CSS
		Version string
		Shares  []share
		Files   []listing
		InFiles map[string]bool
	}{d, template.CSS(Palette + pageStyle), report.Version(), shares(d.Mutants), files, inFiles})
}

func visible(text string) string { return report.Printable(strings.ReplaceAll(text, "\r\n", "\n")) }

// short bounds a whole function's body, or a minified line.
func short(text string) string {
	const most = 1000
	if cut := fmt.Sprintf("%.*s", most, text); len(cut) < len(text) {
		text = cut + " …"
	}
	return visible(strings.TrimSuffix(text, "\n"))
}

type share struct {
	Outcome model.Outcome
	Count   int
}

func shares(mutants []*model.Mutant) (all []share) {
	counts := map[model.Outcome]int{}
	for _, m := range mutants {
		counts[m.Outcome]++
	}
	for _, outcome := range []model.Outcome{model.Caught, model.Timeout, model.Missed, model.Invalid, model.Untried} {
		if counts[outcome] > 0 {
			all = append(all, share{outcome, counts[outcome]})
		}
	}
	return all
}
