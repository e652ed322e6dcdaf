package language

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"
	"text/template"

	"github.com/assay-gate/assay/evidence/syntax"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// A Program is a language's rules, joined in one query so that a file is walked once.
type Program struct {
	Query *syntax.Query
	// Rules holds, for each of the query's patterns, the rule that it came from.
	Rules              []Rule
	AridCalls          []string         // globs over a call's callee
	Questions          []*regexp.Regexp // over a called name
	Generated          []*regexp.Regexp
	IndentationMatters bool
	ExampleFrame       string
}

// A Rule has at most one field set. With none, its captures describe the file's outline.
type Rule struct {
	Operator *Operator
	Arid     *Arid
	Host     *Host
	Optional *Optional
}

// An Arid rule marks code, captured as @arid, where mutants would teach nothing.
type Arid struct {
	ID        string
	Operators []string // if set, only these stay away, and the code still counts as code
	InBulk    bool     // they stay away only where much is written at once
	Examples  []Example
}

// A Host rule marks code, captured as @host, that can be switched at run time.
// It reaches to the start of @until or the end of @within, if the pattern has one.
type Host struct {
	Template string
	TopLevel bool // only outside functions
	Sealed   bool // no other host may lie in it; with no Template, it is none itself
	Reverts  bool // it can hold a hunk's old lines, whatever they declare
	// Gauges, if set, makes it a place to compare truth values instead, with each variant that matches.
	Gauges *regexp.Regexp
}

// An Optional rule marks code, captured as @optional, that a build may leave out.
// Its tripwire goes just past @after, or else past the code, and breaks exactly
// the builds that compile that code.
type Optional struct {
	text     yamlfile.String
	tripwire wording
}

// Tripwire returns the text for one match.
func (o *Optional) Tripwire(captures Captures) string {
	text, _ := o.tripwire.fill(captures, func(text string) string { return text })
	return text
}

// outlineCaptures are those that the engine acts on. Other captures in a
// @function pattern become available to the operators inside that function.
var outlineCaptures = []string{"function", "scope", "statement", "comment", "string", "inert", "declared", "frame", "additive", "sparse", "call", "guard", "test", "error"}

// A piece is one rule's query, and where it lies in the joined one.
type piece struct {
	Rule
	text     yamlfile.String
	offset   int
	captures []string
}

func compile(name string, file ruleFile) (*Program, error) {
	if !slices.Contains(syntax.Grammars(), file.Grammar.Value) {
		at := file.Grammar.At
		if at.Line == 0 {
			at = yamlfile.Position{File: "rules/languages/" + name + "/language.yaml", Line: 1, Column: 1}
		}
		return nil, at.Errorf("unknown grammar %q; %s", file.Grammar, yamlfile.Suggest(file.Grammar.Value, syntax.Grammars()))
	}
	program := &Program{
		AridCalls: yamlfile.Values(file.AridCalls), Questions: file.Questions,
		IndentationMatters: file.IndentationMatters, ExampleFrame: file.ExampleFrame,
	}
	for _, text := range file.Generated {
		generated, err := compileRegexp(text)
		if err != nil {
			return nil, err
		}
		program.Generated = append(program.Generated, generated)
	}
	pieces, err := piecesOf(file)
	if err != nil {
		return nil, err
	}
	if err := program.join(file.Grammar.Value, pieces); err != nil {
		return nil, err
	}
	tables, err := compileTables(file.Tables)
	if err != nil {
		return nil, err
	}
	var ofFunctions []string
	for _, p := range pieces {
		if p.Rule == (Rule{}) && slices.Contains(p.captures, "function") {
			ofFunctions = append(ofFunctions, p.captures...)
		}
	}
	for _, p := range pieces {
		if p.Operator != nil {
			if err := p.Operator.bind(slices.Concat(p.captures, ofFunctions), tables); err != nil {
				return nil, err
			}
		}
		if p.Optional != nil {
			if p.Optional.tripwire, err = compileWording(p.Optional.text, p.captures, tables); err != nil {
				return nil, err
			}
		}
	}
	return program, nil
}

func piecesOf(file ruleFile) ([]*piece, error) {
	pieces := []*piece{{text: yamlfile.String{Value: "(ERROR) @error (MISSING) @error"}}}
	for _, text := range file.Outline {
		pieces = append(pieces, &piece{text: text})
	}
	operators := map[string]bool{}
	for i, entry := range file.Operators {
		operators[entry.ID.Value] = true
		operator := &Operator{ID: entry.ID.Value, Rank: i, Examples: entry.Examples, entry: entry}
		pieces = append(pieces, &piece{Rule: Rule{Operator: operator}, text: entry.Query})
	}
	for _, entry := range file.Arid {
		for _, id := range entry.Operators {
			if !operators[id.Value] {
				return nil, id.At.Errorf("unknown operator %q; %s", id, yamlfile.Suggest(id.Value, slices.Collect(maps.Keys(operators))))
			}
		}
		arid := &Arid{ID: entry.ID, Operators: yamlfile.Values(entry.Operators), InBulk: entry.InBulk, Examples: entry.Examples}
		pieces = append(pieces, &piece{Rule: Rule{Arid: arid}, text: entry.Query})
	}
	for _, entry := range file.Hosts {
		if entry.Template.Value == "" && !entry.Sealed {
			return nil, entry.Query.At.Errorf("a host needs a `template`, unless it is `sealed`")
		}
		if _, err := template.New("host").Parse(entry.Template.Value); err != nil {
			return nil, entry.Template.At.Errorf("%v; write it as a Go text/template", err)
		}
		host := &Host{Template: entry.Template.Value, TopLevel: entry.TopLevel, Sealed: entry.Sealed, Reverts: entry.Reverts}
		if entry.Gauges.Value != "" {
			var err error
			if host.Gauges, err = regexp.Compile(entry.Gauges.Value); err != nil {
				return nil, entry.Gauges.At.Errorf("%v; write it as a regular expression", err)
			}
		}
		pieces = append(pieces, &piece{Rule: Rule{Host: host}, text: entry.Query})
	}
	for _, entry := range file.Optional {
		pieces = append(pieces, &piece{Rule: Rule{Optional: &Optional{text: entry.Tripwire}}, text: entry.Query})
	}
	return pieces, nil
}

// join compiles the pieces as one query, and traces each pattern back to its rule.
func (program *Program) join(grammar string, pieces []*piece) (err error) {
	var joined strings.Builder
	for _, p := range pieces {
		p.offset = joined.Len()
		joined.WriteString(p.text.Value + "\n")
	}
	if program.Query, err = syntax.Compile(grammar, joined.String()); err != nil {
		return locate(grammar, pieces, err)
	}
	for _, pattern := range program.Query.Patterns() {
		p := pieces[sort.Search(len(pieces), func(i int) bool { return pieces[i].offset > pattern.Offset })-1]
		if needed := p.needs(); !slices.ContainsFunc(pattern.Captures, func(name string) bool { return slices.Contains(needed, name) }) {
			line := strings.Count(p.text.Value[:pattern.Offset-p.offset], "\n") + 1
			return p.text.Within(line, 1).Errorf("this pattern captures nothing that is used; mark a node with @%s", strings.Join(needed, " or @"))
		}
		p.captures = append(p.captures, pattern.Captures...)
		program.Rules = append(program.Rules, p.Rule)
	}
	return nil
}

func (r Rule) needs() []string {
	switch {
	case r.Operator != nil:
		return []string{"site"}
	case r.Arid != nil:
		return []string{"arid"}
	case r.Host != nil:
		return []string{"host"}
	case r.Optional != nil:
		return []string{"optional"}
	}
	return outlineCaptures
}

// locate finds the rule at fault by compiling each alone: in the joined query
// an unclosed bracket shows only in some later rule.
func locate(grammar string, pieces []*piece, joinedErr error) error {
	for _, p := range pieces {
		_, err := syntax.Compile(grammar, p.text.Value)
		if failed, ok := errors.AsType[*syntax.QueryError](err); ok {
			at := p.text.Within(failed.Line, failed.Column)
			if failed.Known == nil {
				return at.Errorf("%s", failed.Problem)
			}
			return at.Errorf("%s %q; %s", failed.Problem, failed.Word, yamlfile.Suggest(failed.Word, failed.Known))
		}
	}
	return joinedErr
}
