package mutate

import (
	"bytes"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/syntax"
)

// A trait is something that the rules say of a byte of source.
type trait uint16

const (
	comment  trait = 1 << iota
	literal        // white space matters here
	arid           // no mutant is wanted
	inert          // no mutant is due: it declares and does not act
	declared       // no mutant is due where it comes or goes, but a replacement of it is reverted
	frame          // no mutant is due where it is new, but an edit to it is reverted
	additive       // no mutant is due where it is only added
	unparsed       // the grammar gave up here
	test           // it is a test in a source file, or decides whether one is built
)

// codeless bytes need no mutant of their own.
const codeless = comment | arid | inert | declared | frame | additive

var traitOf = map[string]trait{
	"comment": comment, "string": literal, "inert": inert, "declared": declared, "frame": frame, "additive": additive,
	"error": unparsed, "test": test,
}

// A function is any code that the outline names or gives facts about: a
// function, a closure, or a class around some.
type function struct {
	name     string // with the names around it; empty outside all named code
	callable bool   // not merely a scope
	captures map[string]model.Span
}

// An outline is what a language's rules see in one file.
type outline struct {
	source  []byte
	program *language.Program
	starts  []int   // where each line starts
	traits  []trait // of each byte

	functions  nest[*function]
	statements nest[struct{}]
	sparse     nest[struct{}]
	hosts      nest[model.Host]
	seals      nest[model.Host]
	gauges     nest[*language.Host]
	roomy      map[model.Host]bool // the hosts that take reverts
	optional   nest[model.Tripwire]
	spared     map[sparing]*nest[struct{}]
	sites      []syntax.Match // of operators
}

func parse(program *language.Program, source []byte, aridCalls []string) (*outline, error) {
	matches, err := program.Query.Run(source)
	if err != nil {
		return nil, err
	}
	o := &outline{source: source, program: program, traits: make([]trait, len(source)), roomy: map[model.Host]bool{}, spared: map[sparing]*nest[struct{}]{}}
	for start := 0; start < len(source); {
		o.starts = append(o.starts, start)
		line, _, _ := bytes.Cut(source[start:], []byte("\n"))
		start += len(line) + 1
	}
	if bytes.HasPrefix(source, []byte("\uFEFF")) {
		o.mark(model.Span{End: len("\uFEFF")}, comment)
	}
	functions := map[model.Span]*function{}
	aridCalls = slices.Concat(program.AridCalls, aridCalls)
	var guards, hosts []syntax.Match
	for _, match := range matches {
		switch rule := program.Rules[match.Pattern]; {
		case rule.Operator != nil:
			o.sites = append(o.sites, match)
		case rule.Arid != nil:
			o.addArid(rule.Arid, match)
		case rule.Host != nil:
			hosts = append(hosts, match)
		case rule.Optional != nil:
			o.addOptional(rule.Optional, match)
		default:
			o.addOutline(match, functions, aridCalls)
			if _, isGuard := match.Find("guard"); isGuard {
				guards = append(guards, match)
			}
		}
	}
	o.nameFunctions(functions)
	o.spreadAridity(guards)
	for _, match := range hosts {
		o.addHost(program.Rules[match.Pattern].Host, match)
	}
	return o, nil
}

func (o *outline) mark(span model.Span, t trait) {
	for i := span.Start; i < span.End; i++ {
		o.traits[i] |= t
	}
}

func (o *outline) addOutline(match syntax.Match, functions map[model.Span]*function, aridCalls []string) {
	for _, capture := range match.Captures {
		switch capture.Name {
		case "statement":
			o.statements.add(capture.Span, struct{}{})
		case "sparse":
			o.sparse.add(capture.Span, struct{}{})
		case "call":
			if isAridCall(aridCalls, calleeOf(match).Of(o.source)) {
				o.mark(capture.Span, arid)
			}
		case "function", "scope":
			if functions[capture.Span] == nil {
				functions[capture.Span] = &function{captures: map[string]model.Span{}}
			}
			f := functions[capture.Span]
			f.callable = f.callable || capture.Name == "function"
			for _, fact := range match.Captures {
				f.captures[fact.Name] = fact.Span
			}
		default:
			o.mark(capture.Span, traitOf[capture.Name])
		}
	}
}

// nameFunctions gives each function the names around it, and marks its header as frame.
func (o *outline) nameFunctions(functions map[model.Span]*function) {
	for span, f := range functions {
		o.functions.add(span, f)
	}
	for _, span := range slices.SortedFunc(maps.Keys(functions), model.Outermost) {
		f := functions[span]
		var names []string
		for outer, around := range o.functions.around(span) {
			if outer != span {
				names = append(names, around.name)
				break
			}
		}
		for _, part := range []string{"owner", "name"} {
			names = append(names, strings.TrimLeft(f.captures[part].Of(o.source), "*&"))
		}
		f.name = strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), ".")
		if body, found := f.captures["body"]; found {
			o.mark(model.Span{Start: span.Start, End: body.Start}, frame)
		}
	}
}

func (o *outline) inFunction(span model.Span) bool {
	for _, f := range o.functions.around(span) {
		if f.callable {
			return true
		}
	}
	return false
}

// functionAt returns the innermost function or scope around span.
func (o *outline) functionAt(span model.Span) *function {
	for _, f := range o.functions.around(span) {
		return f
	}
	return &function{}
}

func (o *outline) whole() model.Span { return model.Span{End: len(o.source)} }

// lineAt returns the number of the line that holds this byte.
func (o *outline) lineAt(offset int) int { return max(sort.SearchInts(o.starts, offset+1), 1) }

// lines returns the bytes of lines first to last, with the last one's ending.
func (o *outline) lines(first, last int) model.Span {
	at := func(line int) int {
		if line > len(o.starts) {
			return len(o.source)
		}
		return o.starts[line-1]
	}
	return model.Span{Start: at(first), End: at(last + 1)}
}
