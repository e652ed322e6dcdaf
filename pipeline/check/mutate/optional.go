package mutate

import (
	"github.com/assay-gate/assay/compiler/language"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/syntax"
)

// addOptional records a stretch that a build may leave out. It starts with what makes it optional.
func (o *outline) addOptional(rule *language.Optional, match syntax.Match) {
	span, _ := match.Find("optional")
	after, found := match.Find("after")
	if !found {
		after = span
	}
	span.Start = min(span.Start, after.Start)
	o.optional.add(span, model.Tripwire{At: after.End, Text: rule.Tripwire(o.captures(match, &function{}, span, span))})
}

// tripwire returns that of the smallest optional stretch around span's code, or the zero value.
func (o *outline) tripwire(span model.Span) model.Tripwire {
	blank := func(i int) bool { return isSpace(o.source[i]) || o.traits[i]&comment != 0 }
	for span.Len() > 0 && blank(span.Start) {
		span.Start++
	}
	for span.Len() > 0 && blank(span.End-1) {
		span.End--
	}
	for _, tripwire := range o.optional.around(span) {
		return tripwire
	}
	return model.Tripwire{}
}

// revertedTripwire is for a hunk's old lines. Where the change deleted a whole
// optional stretch, the tripwire brings that stretch back with it.
func (d *draft) revertedTripwire(h hunk) model.Tripwire {
	old := d.old.tripwire(h.old)
	if h.new.Len() > 0 || old.At <= h.old.Start || old.At >= h.old.End {
		return d.head.tripwire(h.new)
	}
	old.At -= h.old.Start
	return model.Tripwire{At: h.new.Start, Text: string(old.Apply([]byte(h.old.Of(d.old.source))))}
}
