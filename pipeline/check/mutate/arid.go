package mutate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/syntax"
)

// A sparing keeps one operator away, always or only from a large region.
type sparing struct {
	operator string
	inBulk   bool
}

func (o *outline) addArid(rule *language.Arid, match syntax.Match) {
	for _, capture := range match.Captures {
		if capture.Name == "test" {
			o.mark(capture.Span, test)
		}
		if capture.Name != "arid" {
			continue
		}
		if len(rule.Operators) == 0 {
			o.mark(capture.Span, arid)
		}
		for _, operator := range rule.Operators {
			key := sparing{operator, rule.InBulk}
			if o.spared[key] == nil {
				o.spared[key] = &nest[struct{}]{}
			}
			o.spared[key].add(capture.Span, struct{}{})
		}
	}
}

// calleeOf runs from the first @callee to the last, as some grammars have no one node for `a.b` in `a.b()`.
func calleeOf(match syntax.Match) model.Span {
	callee, _ := match.Find("callee")
	for _, capture := range match.Captures {
		if capture.Name == "callee" {
			callee.End = max(callee.End, capture.End)
		}
	}
	return callee
}

func isAridCall(globs []string, callee string) bool {
	// A callee can be a whole closure. A slash would stop a glob's star.
	const longest = 200
	if len(callee) > longest {
		return false
	}
	callee = strings.ReplaceAll(strings.Join(strings.Fields(callee), ""), "/", "")
	return slices.ContainsFunc(globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, callee) })
}

var calledName = regexp.MustCompile(`\w+\(`)

// mayAct reports whether a branch calls something, as in its condition, that may have an effect of its own.
func (o *outline) mayAct(guard model.Span) bool {
	return slices.ContainsFunc(calledName.FindAllIndex(o.source[guard.Start:guard.End], -1), func(at []int) bool {
		name := o.source[guard.Start+at[0] : guard.Start+at[1]-1]
		asks := func(question *regexp.Regexp) bool { return question.Match(name) }
		return o.traits[guard.Start+at[0]]&(comment|literal|arid) == 0 && !slices.ContainsFunc(o.program.Questions, asks)
	})
}

// spreadAridity makes a branch arid, condition and all, when all that it does is arid.
func (o *outline) spreadAridity(guards []syntax.Match) {
	size := func(m syntax.Match) int { guard, _ := m.Find("guard"); return guard.Len() }
	slices.SortFunc(guards, func(a, b syntax.Match) int { return size(a) - size(b) })
	for _, match := range guards {
		guard, _ := match.Find("guard")
		matters := func(c syntax.Capture) bool {
			return c.Name == "body" && (!o.hasCode(c.Span, comment) || o.hasCode(c.Span, comment|arid))
		}
		if !slices.ContainsFunc(match.Captures, matters) && !o.mayAct(guard) {
			o.mark(guard, arid)
		}
	}
}

func (o *outline) spares(operator string, span model.Span) bool {
	if _, spared := o.spared[sparing{operator: operator}].innermost(span); spared {
		return true
	}
	return o.touches(span, arid|comment) && !o.hasCode(span, arid|comment)
}
