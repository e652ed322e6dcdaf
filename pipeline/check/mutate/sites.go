package mutate

import (
	"cmp"
	"slices"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/syntax"
)

// mutants returns every mistake that the operators can make in the file, in source order.
func (o *outline) mutants(path string) []*model.Mutant {
	operator := func(match syntax.Match) *language.Operator { return o.program.Rules[match.Pattern].Operator }
	slices.SortStableFunc(o.sites, func(a, b syntax.Match) int { return operator(a).Rank - operator(b).Rank })
	type claim struct {
		operator string
		focus    model.Span
	}
	claimed := map[claim]bool{}
	var mutants []*model.Mutant
	for _, match := range o.sites {
		rule := operator(match)
		site, _ := match.Find("site")
		focus, hasPart := match.Find("part")
		if !hasPart {
			focus = site
		}
		if claimed[claim{rule.ID, focus}] || o.spares(rule.ID, focus) || o.touches(site, unparsed) {
			continue
		}
		function := o.functionAt(site)
		captures := o.captures(match, function, site, focus)
		replacement, applies := rule.Replace(captures)
		original := site.Of(o.source)
		if !applies || replacement == original {
			continue
		}
		claimed[claim{rule.ID, focus}] = true
		mutant := &model.Mutant{
			File: path, Line: o.lineAt(site.Start), Function: function.name, Operator: rule.ID,
			Span: site, Original: original, Replacement: replacement, Hint: rule.Hint(captures), Tripwire: o.tripwire(site),
		}
		mutant.Hosts, mutant.Gauge = o.hostsAround(site), o.gaugeOf(mutant)
		mutants = append(mutants, mutant)
	}
	slices.SortStableFunc(mutants, func(a, b *model.Mutant) int { return cmp.Compare(a.Start, b.Start) })
	return mutants
}

func (o *outline) captures(match syntax.Match, function *function, site, part model.Span) language.Captures {
	return func(name string) (string, bool) {
		span, found := match.Find(name)
		switch {
		case found:
		case name == "before":
			span, found = model.Span{Start: site.Start, End: part.Start}, true
		case name == "after":
			span, found = model.Span{Start: part.End, End: site.End}, true
		default:
			span, found = function.captures[name]
		}
		return span.Of(o.source), found
	}
}
