package mutate

import (
	"slices"

	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/syntax"
)

// largestHost bounds the code that one mutant repeats, so that a build grows no faster than its mutants.
const largestHost = 16 << 10

func (o *outline) addHost(rule *language.Host, match syntax.Match) {
	span, _ := match.Find("host")
	if until, found := match.Find("until"); found {
		span.End = until.Start
	} else if within, found := match.Find("within"); found {
		span.End = within.End
	}
	if rule.TopLevel && o.inFunction(span) {
		return
	}
	if rule.Gauges != nil {
		o.gauges.add(span, rule)
		return
	}
	written, _ := match.Find("type")
	host := model.Host{Span: span, Template: rule.Template, Type: written.Of(o.source)}
	if rule.Sealed {
		o.seals.add(span, host)
	}
	if span.Len() <= largestHost && rule.Template != "" {
		o.hosts.add(span, host)
		o.roomy[host] = rule.Reverts
	}
}

// hostsAround returns the places where span can be switched, smallest first.
func (o *outline) hostsAround(span model.Span) (hosts []model.Host) {
	var outermost model.Host
	for _, seal := range o.seals.around(span) {
		outermost = seal
	}
	for _, host := range o.hosts.around(span) {
		if host == outermost || !outermost.Contains(host.Span) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// gaugeOf returns the smallest truth value that m is part of, if both versions of it can be evaluated side by side.
func (o *outline) gaugeOf(m *model.Mutant) model.Host {
	if _, sealed := o.seals.innermost(m.Span); sealed {
		return model.Host{}
	}
	for span, rule := range o.gauges.around(m.Span) {
		if span.Len() <= largestHost && rule.Gauges.Match(m.Within(span, o.source)) {
			return model.Host{Span: span, Template: rule.Template}
		}
	}
	return model.Host{}
}

// revertedHosts returns the largest host that can hold a hunk's old lines, where they see all the names that they did.
func (d *draft) revertedHosts(h hunk) []model.Host {
	if !d.old.pairsBrackets(h.old) || !d.head.pairsBrackets(h.new) {
		return nil
	}
	for _, host := range slices.Backward(d.head.hostsAround(h.new)) {
		if d.head.roomy[host] && host.Start < h.new.Start && h.new.End < host.End {
			return []model.Host{host}
		}
	}
	return nil
}

// pairsBrackets reports whether span closes the brackets that it opens, and no others.
func (o *outline) pairsBrackets(span model.Span) bool {
	depth := 0
	for i := span.Start; i < span.End && depth >= 0; i++ {
		switch c := o.source[i]; {
		case o.traits[i]&(comment|literal) != 0:
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
	}
	return depth == 0
}
