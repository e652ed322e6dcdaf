package gotest

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter/weave"
)

// A wovenFile is one source file on its way through the compiler.
//
// A switched mutant can build where its real edit would not (the other branch
// still uses a variable), and the reverse (a label appears twice). Wherever the
// two may differ, the file gets a witness: the mutated function again, named _,
// which the compiler checks and then discards. Only a witness proves a mutant invalid.
type wovenFile struct {
	*goFile
	importPath string
	threads    []*thread
	text       []byte
}

// A thread is one mutant's progress.
type thread struct {
	weave.Strand
	switched  bool
	witnessed bool
	invalid   string

	variant, witness model.Span // in the text that was last woven
}

func newWovenFile(source []byte, importPath string) (*wovenFile, error) {
	parsed, err := parseGo(source)
	return &wovenFile{goFile: parsed, importPath: importPath}, err
}

func (f *wovenFile) add(number int, m *model.Mutant) {
	lost := lostNames(m.Original, m.Replacement)
	// No witness shows an unused import, since the original still uses it.
	if len(lost) == 0 || !f.mayOrphanImport(m.Span, lost) {
		f.threads = append(f.threads, &thread{Strand: weave.Strand{Number: number, Mutant: m}, switched: true, witnessed: len(lost) > 0})
	}
}

func (f *wovenFile) weave() ([]byte, error) {
	var strands []weave.Strand
	for _, t := range f.threads {
		if t.switched {
			strands = append(strands, t.Strand)
		}
	}
	cloth, err := weave.Weave(f.source, strands, switchName)
	if err != nil {
		return nil, err
	}
	clause := importClause(f.importPath)
	f.text = slices.Insert(cloth.Text, f.afterPackage(), []byte(clause)...)
	f.text = append(f.text, "\nvar _ = "+switchName+".On\n"...)
	for _, t := range f.threads {
		t.variant, t.witness = model.Span{}, model.Span{}
		if at, found := cloth.Variants[t.Number]; found {
			t.variant = model.Span{Start: at.Start + len(clause), End: at.End + len(clause)}
		}
		if t.witnessed && t.invalid == "" {
			t.witness.Start = len(f.text)
			f.text = append(append(f.text, f.witnessFor(t.Mutant)...), '\n')
			t.witness.End = len(f.text)
		}
	}
	return f.text, nil
}

// A complaint is one compile error.
type complaint struct {
	line, wovenLine int
	message         string
}

// blame acts on a round's errors, and reports whether the next round will differ.
func (f *wovenFile) blame(complaints []complaint) (changed bool) {
	wovenLine, line := weave.Lines(f.text), weave.Lines(f.source)
	var unplaced []complaint
	var excuses []model.Span // declarations with a fault that is now gone
	for _, c := range complaints {
		at := wovenLine(c.wovenLine)
		i := slices.IndexFunc(f.threads, func(t *thread) bool { return t.witness.Overlaps(at) || t.variant.Overlaps(at) })
		if i < 0 {
			unplaced = append(unplaced, c)
			continue
		}
		t := f.threads[i]
		if t.witness.Overlaps(at) && t.invalid == "" {
			t.invalid = c.message
		}
		t.switched, t.witnessed, changed = false, true, true
		excuses = append(excuses, f.declarationAt(t.Span))
	}
	for _, c := range unplaced {
		at := line(c.line)
		at.Start += at.Len() - len(bytes.TrimLeft(f.source[at.Start:at.End], " \t"))
		at.End = at.Start + 1
		if declaration := f.declarationAt(at); !slices.Contains(excuses, declaration) {
			changed = f.suspect(at, declaration) || changed
			excuses = append(excuses, declaration)
		}
	}
	return changed
}

var reassigns = regexp.MustCompile(`, \w+ :=`)

// suspect deals with an error that lies in no mutant's own text. The mutants
// around it get witnesses. If those build, the weave is at fault, and they leave it.
func (f *wovenFile) suspect(at, declaration model.Span) bool {
	pick := func(wanted func(*thread) bool) []*thread {
		return slices.DeleteFunc(slices.Clone(f.threads), func(t *thread) bool { return !t.switched || !wanted(t) })
	}
	suspects := pick(func(t *thread) bool { return t.Host().Contains(at) })
	if len(suspects) == 0 {
		suspects = pick(func(t *thread) bool { return declaration.Contains(t.Span) })
	}
	allWitnessed := !slices.ContainsFunc(suspects, func(t *thread) bool { return !t.witnessed })
	// In a host's own block, := declares a variable that it would have assigned to. So those hosts leave first.
	redeclaring := pick(func(t *thread) bool {
		host := t.Host()
		return declaration.Contains(host.Span) && at.End <= host.Start && reassigns.MatchString(host.Of(f.source))
	})
	if allWitnessed && len(redeclaring) > 0 {
		suspects = redeclaring
	}
	for _, t := range suspects {
		t.switched, t.witnessed = !allWitnessed, true
	}
	return len(suspects) > 0
}

func (f *wovenFile) tally(b *board) {
	for _, t := range f.threads {
		if t.switched {
			b.Numbers[t.ID] = t.Number
		} else if t.invalid != "" {
			b.Invalid[t.ID] = t.invalid
		}
	}
}
