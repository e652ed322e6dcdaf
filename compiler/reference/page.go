package reference

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/assay-gate/assay/compiler"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// A Summary is a detector in brief.
type Summary struct {
	ID     string   `json:"id"`
	Tier   string   `json:"tier"`
	Family string   `json:"family"`
	Files  []string `json:"files"`
	Setup  []string `json:"setup"`
	Test   []string `json:"test"`
	Reads  []string `json:"reads"` // its read plan
	At     string   `json:"at"`
}

// Summaries describes each detector.
func Summaries(rules *compiler.Rules) (summaries []Summary, err error) {
	for _, d := range rules.Detectors {
		plan, err := rules.ReadPlan(d)
		if err != nil {
			return nil, err
		}
		reads := []string{}
		for _, read := range plan {
			reads = append(reads, read.Glob)
		}
		slices.Sort(reads)
		summaries = append(summaries, Summary{
			ID: d.ID.Value, Tier: d.Tier.Value, Family: d.Family, Files: yamlfile.Values(d.Files),
			Setup: commands(slices.Concat(d.Setup, d.Build)), Test: commands(d.Test), Reads: slices.Compact(reads), At: d.ID.At.String(),
		})
	}
	return summaries, nil
}

func commands(steps []compiler.Step) []string {
	texts := []string{}
	for _, step := range steps {
		text := strings.ReplaceAll(step.Run.Value, "{task}", strings.Join(step.Tasks, "|"))
		if !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// Page returns the reference as Markdown.
func Page(rules *compiler.Rules) (string, error) {
	summaries, err := Summaries(rules)
	if err != nil {
		return "", err
	}
	p := &page{}
	p.WriteString("# Rules reference\n\nGenerated from the shipped rules by `go test ./compiler/reference -update`. [Writing rules](rules.md) is the guide.\n")
	p.table("## Detectors", "In the order that breaks ties. A name in braces is a definition.", "Id", "Family", "Files", "Setup", "Test")
	for _, s := range summaries {
		p.row(s.ID, s.Family, code(s.Files...), code(s.Setup...), code(s.Test...))
	}
	p.table("## Objections", "A candidate that draws one is listed and never chosen.", "Reason", "When")
	for _, objection := range rules.Objections {
		p.row(objection.Why, code(objection.When.Value))
	}
	p.table("## Ranking", "The first preference that tells two candidates apart decides.", "Prefer", "The other loses because")
	for _, preference := range rules.Preferences {
		p.row(code(preference.Prefer.Value), preference.Why)
	}
	p.table("## Functions", "Paths start from the directory in hand. CEL's string, list and optional libraries are there too.", "Function", "Gives", "Meaning")
	for _, function := range compiler.Functions() {
		p.row(code(function.Signature()), code(function.Result.String()), function.Doc)
	}
	p.table("## Variables", "[Writing rules](rules.md#what-a-command-runs) lists their fields.", "Variable", "Meaning")
	for _, variable := range compiler.Variables() {
		p.row(code(variable.Name), variable.Doc)
	}
	p.table("## Definitions", "Your own rules can use these, or replace them under `define`.", "Name", "Value")
	for _, name := range slices.Sorted(maps.Keys(rules.Define)) {
		p.row(code(name), code(rules.Define[name].Value))
	}
	p.WriteString("\n## Keys\n")
	p.keys(reflect.TypeFor[compiler.RuleFile](), map[reflect.Type]bool{})
	return p.String(), nil
}

type page struct{ strings.Builder }

func (p *page) table(heading, lead string, columns ...string) {
	p.WriteString(strings.ReplaceAll(fmt.Sprintf("\n%s\n\n%s\n\n", heading, lead), "\n\n\n\n", "\n\n"))
	p.row(columns...)
	p.row(slices.Repeat([]string{"---"}, len(columns))...)
}

func (p *page) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	p.WriteString("|\n")
}

func code(texts ...string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		switch text = strings.Join(strings.Fields(text), " "); {
		case text == "":
			spans[i] = "none"
		case strings.Contains(text, "`"):
			spans[i] = "`` " + text + " ``"
		default:
			spans[i] = "`" + text + "`"
		}
	}
	return strings.Join(spans, "<br>")
}

// keys writes a table for a mapping, and then for each kind of mapping in it.
func (p *page) keys(mapping reflect.Type, written map[reflect.Type]bool) {
	written[mapping] = true
	p.table("### "+mapping.Name(), "", "Key", "Meaning")
	var inner []reflect.Type
	for key := range keysOf(mapping) {
		meaning, held := key.Tag.Get("doc"), key.Type
		for held.Kind() == reflect.Pointer || held.Kind() == reflect.Slice || held.Kind() == reflect.Map {
			held = held.Elem()
		}
		if held.Kind() == reflect.Struct && held != reflect.TypeFor[yamlfile.String]() {
			inner, meaning = append(inner, held), fmt.Sprintf("%s See [%s](#%s).", meaning, held.Name(), strings.ToLower(held.Name()))
		}
		if choices := key.Tag.Get("enum"); choices != "" {
			meaning += " One of: " + strings.ReplaceAll(choices, ",", ", ") + "."
		}
		if key.required {
			meaning = "Required. " + meaning
		}
		p.row(code(key.name), meaning)
	}
	for _, held := range inner {
		if !written[held] {
			p.keys(held, written)
		}
	}
}
