// Package weave writes a file that holds its original code and many mutants
// side by side, each behind a switch. The language's host rules say how.
package weave

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"
	"text/template"

	"github.com/assay-gate/assay/evidence/model"
)

// A Strand is a mutant that has a host, under the number that switches it on.
type Strand struct {
	Number int
	*model.Mutant
}

// Host returns the stretch of code that the strand repeats.
func (s Strand) Host() model.Host { return s.Hosts[0] }

// A Cloth is a woven file.
type Cloth struct {
	Text []byte
	// Variants says where in Text each strand's version of its host lies, by number.
	Variants map[int]model.Span
	copies   []copied // in order
}

// A copied is a stretch of the source, and where it starts in the woven text.
type copied struct {
	model.Span
	at int
}

// Origin returns the source's offset for one in Text. What a template or a
// variant adds lies at the start or the end of its host.
func (c Cloth) Origin(offset int) int {
	last := c.copies[sort.Search(len(c.copies), func(i int) bool { return c.copies[i].at > offset })-1]
	return min(last.Start+offset-last.at, last.End)
}

// hostData is what a host's template sees.
type hostData struct {
	Switch, Type, Original string
	Indent                 string // of the line where the host starts
	Line, EndLine          int
	Variants               []variantData
}

type variantData struct {
	ID   int
	Text string
}

// hole fences the stand-ins that a template gets for code, so that we learn where the code lands.
const hole = "\x00"

type loom struct {
	Cloth
	source     []byte
	breaks     []int
	switchName string
	hosts      []model.Host
	strands    map[model.Host][]Strand
	templates  map[string]*template.Template
}

// Weave puts the strands into source. Templates reach the switch as switchName.
func Weave(source []byte, strands []Strand, switchName string) (Cloth, error) {
	l := &loom{
		Cloth: Cloth{Variants: map[int]model.Span{}}, source: source, switchName: switchName,
		strands: map[model.Host][]Strand{}, templates: map[string]*template.Template{},
	}
	for i, c := range source {
		if c == '\n' {
			l.breaks = append(l.breaks, i)
		}
	}
	for _, strand := range strands {
		l.strands[strand.Host()] = append(l.strands[strand.Host()], strand)
	}
	l.hosts = slices.SortedFunc(maps.Keys(l.strands), func(a, b model.Host) int {
		return cmp.Or(model.Outermost(a.Span, b.Span), cmp.Compare(a.Template, b.Template))
	})
	err := l.emit(model.Span{End: len(source)}, l.hosts)
	return l.Cloth, err
}

// emit writes span, in which hosts lie, outermost first.
func (l *loom) emit(span model.Span, hosts []model.Host) error {
	for len(hosts) > 0 {
		host, rest := hosts[0], hosts[1:]
		inside := sort.Search(len(rest), func(i int) bool { return rest[i].Start >= host.End })
		l.copy(model.Span{Start: span.Start, End: host.Start})
		if err := l.emitHost(host, rest[:inside]); err != nil {
			return err
		}
		span.Start, hosts = host.End, rest[inside:]
	}
	l.copy(span)
	return nil
}

func (l *loom) copy(span model.Span) {
	l.copies = append(l.copies, copied{span, len(l.Text)})
	l.Text = append(l.Text, l.source[span.Start:span.End]...)
}

func (l *loom) emitHost(host model.Host, inside []model.Host) (err error) {
	if l.templates[host.Template] == nil {
		if l.templates[host.Template], err = template.New("host").Parse(host.Template); err != nil {
			return err
		}
	}
	strands := l.strands[host]
	data := hostData{
		Switch: l.switchName, Type: host.Type, Original: hole + hole,
		Line: sort.SearchInts(l.breaks, host.Start) + 1, EndLine: sort.SearchInts(l.breaks, host.End) + 1,
	}
	line := l.source[bytes.LastIndexByte(l.source[:host.Start], '\n')+1 : host.Start]
	data.Indent = string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
	for i, strand := range strands {
		data.Variants = append(data.Variants, variantData{strand.Number, hole + strconv.Itoa(i) + hole})
	}
	var filled strings.Builder
	if err := l.templates[host.Template].Execute(&filled, data); err != nil {
		return err
	}
	for i, piece := range strings.Split(filled.String(), hole) {
		if i%2 == 0 {
			l.Text = append(l.Text, piece...)
		} else if index, notVariant := strconv.Atoi(piece); notVariant == nil {
			strand, start := strands[index], len(l.Text)
			l.Text = append(l.Text, strand.Within(host.Span, l.source)...)
			l.Variants[strand.Number] = model.Span{Start: start, End: len(l.Text)}
		} else if err := l.emit(host.Span, inside); err != nil {
			return err
		}
	}
	return nil
}

// WithoutHostAt returns the strands less those of the host that lies nearest to a line of the cloth.
func (c Cloth) WithoutHostAt(line int, strands []Strand) []Strand {
	at := Lines(c.Text)(line)
	distance := func(s Strand) int {
		variant, woven := c.Variants[s.Number]
		if !woven {
			return len(c.Text)
		}
		return max(variant.Start-at.End, at.Start-variant.End, 0)
	}
	nearest := slices.MinFunc(strands, func(a, b Strand) int { return distance(a) - distance(b) }).Host()
	return slices.DeleteFunc(slices.Clone(strands), func(s Strand) bool { return s.Host() == nearest })
}

// Lines returns a function that gives the bytes of a line of text, counted from 1.
func Lines(text []byte) func(line int) model.Span {
	starts := []int{0}
	for line := range bytes.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return func(line int) model.Span {
		if line < 1 || line >= len(starts) {
			return model.Span{}
		}
		return model.Span{Start: starts[line-1], End: starts[line]}
	}
}
