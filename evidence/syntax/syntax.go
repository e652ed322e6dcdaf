// Package syntax runs tree-sitter queries: source and query in, captures out.
// No tree leaves it, so a grammar could as well live in another process.
package syntax

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	sitter "github.com/tree-sitter/go-tree-sitter"

	"github.com/assay-gate/assay/evidence/model"
)

// A Query is compiled for one grammar. It is safe for concurrent use.
type Query struct {
	language *sitter.Language
	query    *sitter.Query
}

// A QueryError is a mistake in a query's text.
type QueryError struct {
	Line    int // from 1
	Column  int
	Problem string
	Word    string   // the unknown name, if that is the problem
	Known   []string // the names that could stand there
}

func (e *QueryError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Problem) }

// Compile compiles a query for one of Grammars.
func Compile(grammar, text string) (*Query, error) {
	load, known := grammars[grammar]
	if !known {
		return nil, fmt.Errorf("unknown grammar %q", grammar)
	}
	language := sitter.NewLanguage(load())
	query, failed := sitter.NewQuery(language, text)
	if failed != nil {
		return nil, explain(language, failed)
	}
	for pattern := range query.PatternCount() {
		if unknown := query.GeneralPredicates(pattern); len(unknown) > 0 {
			line := strings.Count(text[:query.StartByteForPattern(pattern)], "\n") + 1
			return nil, &QueryError{Line: line, Column: 1, Problem: "unknown predicate", Word: unknown[0].Operator,
				Known: []string{"eq?", "not-eq?", "match?", "not-match?", "any-of?", "not-any-of?"}}
		}
	}
	return &Query{language, query}, nil
}

func explain(language *sitter.Language, failed *sitter.QueryError) *QueryError {
	e := &QueryError{Line: int(failed.Row) + 1, Column: int(failed.Column) + 1}
	switch failed.Kind {
	case sitter.QueryErrorNodeType:
		e.Problem, e.Word = "unknown node type", failed.Message
		for id := range uint16(language.NodeKindCount()) {
			if language.NodeKindIsVisible(id) || language.NodeKindIsSupertype(id) {
				e.Known = append(e.Known, language.NodeKindForId(id))
			}
		}
	case sitter.QueryErrorField:
		e.Problem, e.Word = "unknown field", failed.Message
		for id := range uint16(language.FieldCount()) {
			e.Known = append(e.Known, language.FieldNameForId(id+1))
		}
	case sitter.QueryErrorCapture:
		e.Problem = "no node is captured as @" + failed.Message + "; add the capture or mend the name"
	case sitter.QueryErrorStructure:
		e.Problem = "this node can never stand here; check the pattern against the grammar"
	case sitter.QueryErrorSyntax:
		e.Problem = "the query cannot be read from here on; check its brackets and quotes"
	default:
		e.Problem = failed.Message
	}
	return e
}

// A Pattern is one top-level form of a query.
type Pattern struct {
	Offset   int // where its text starts
	Captures []string
}

// Patterns describes the query's patterns, in order.
func (q *Query) Patterns() []Pattern {
	patterns := make([]Pattern, q.query.PatternCount())
	for i := range patterns {
		patterns[i].Offset = int(q.query.StartByteForPattern(uint(i)))
		for capture, quantifier := range q.query.CaptureQuantifiers(uint(i)) {
			if quantifier != sitter.CaptureQuantifierZero {
				patterns[i].Captures = append(patterns[i].Captures, q.query.CaptureNames()[capture])
			}
		}
	}
	return patterns
}

// A Capture is a node that a pattern named.
type Capture struct {
	Name string
	model.Span
}

// A Match is one place where a pattern fits.
type Match struct {
	Pattern  int
	Captures []Capture
}

// Find returns the first capture with this name.
func (m Match) Find(name string) (model.Span, bool) {
	i := slices.IndexFunc(m.Captures, func(c Capture) bool { return c.Name == name })
	if i < 0 {
		return model.Span{}, false
	}
	return m.Captures[i].Span, true
}

// ErrTooHard is the answer for source that would take minutes to parse or search.
var ErrTooHard = errors.New("it could not be parsed within 20 seconds")

const patience = 20 * time.Second

// Run parses source and returns every match.
func (q *Query) Run(source []byte) ([]Match, error) {
	deadline := time.Now().Add(patience)
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(q.language); err != nil {
		return nil, err
	}
	// The binding copies each piece that it is handed, so the pieces are small.
	read := func(offset int, _ sitter.Point) []byte {
		return source[min(offset, len(source)):min(offset+4096, len(source))]
	}
	tree := parser.ParseWithOptions(read, nil, &sitter.ParseOptions{
		ProgressCallback: func(sitter.ParseState) bool { return time.Now().After(deadline) },
	})
	if tree == nil {
		return nil, ErrTooHard
	}
	defer tree.Close()

	cursor := sitter.NewQueryCursor()
	defer cursor.Close()
	var matches []Match
	names := q.query.CaptureNames()
	found := cursor.Matches(q.query, tree.RootNode(), source)
	for match := found.Next(); match != nil; match = found.Next() {
		if time.Now().After(deadline) {
			return nil, ErrTooHard
		}
		captures := make([]Capture, len(match.Captures))
		for i, c := range match.Captures {
			captures[i] = Capture{names[c.Index], model.Span{Start: int(c.Node.StartByte()), End: int(c.Node.EndByte())}}
		}
		matches = append(matches, Match{int(match.PatternIndex), captures})
	}
	return matches, nil
}
