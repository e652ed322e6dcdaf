// Package predict estimates how likely the tests are to miss a mutant that they have not met.
package predict

import (
	"bytes"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// A Case is a mutant as the predictor sees it. It holds none of the repo's text.
type Case struct {
	Operator string        `json:"operator"`
	Traits   []string      `json:"traits"`
	File     string        `json:"file"`     // a digest
	Function string        `json:"function"` // a digest
	Line     int           `json:"line"`
	Reach    *model.Reach  `json:"reach"`
	Outcome  model.Outcome `json:"outcome"`
}

// Unreached reports whether no test is known to run its code, which makes a miss certain.
func (c Case) Unreached() bool { return c.Reach != nil && c.Reach.Tests == 0 }

// Unchanged reports whether it changes no value in any test, which makes a miss all but certain.
func (c Case) Unchanged() bool { return c.Reach.Unchanged() }

// Vocabulary counts the words in a repo's tests.
type Vocabulary map[string]int

// words splits text into names and numbers.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && r < 0x80 && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

// Learn adds one test file's words.
func (v Vocabulary) Learn(source []byte) {
	for _, word := range words(string(source)) {
		v[word]++
	}
}

// rarest returns how often the tests use the one of text's words that they use least.
func (v Vocabulary) rarest(text string) (least int, found bool) {
	for _, word := range words(text) {
		if !found || v[word] < least {
			least, found = v[word], true
		}
	}
	return least, found
}

// size puts a count in one of a few classes, each four times as wide as the last.
func size(n int) string { return strconv.Itoa(min((bits.Len(uint(n))+1)/2, 5)) }

// A trait is one entry of traits.yaml.
type trait struct {
	part, name string
	pattern    *regexp.Regexp
}

func compileTraits(parts map[string]map[string]string) (traits []trait, err error) {
	for _, part := range slices.Sorted(maps.Keys(parts)) {
		for _, name := range slices.Sorted(maps.Keys(parts[part])) {
			pattern, err := regexp.Compile(parts[part][name])
			if err != nil {
				return nil, err
			}
			traits = append(traits, trait{part, part + ":" + name, pattern})
		}
	}
	return traits, nil
}

// Describe reads a mutant's traits from its file, and from what the tests mention.
func (p *Predictor) Describe(m *model.Mutant, source []byte, tests Vocabulary) Case {
	const nearby = 400 // bounds a minified line
	above := bytes.Split(source[max(0, m.Start-nearby):m.Start], []byte("\n"))
	below := bytes.Split(source[m.Start:min(len(source), m.Start+nearby)], []byte("\n"))
	line := string(above[len(above)-1]) + string(below[0])
	parts := map[string]string{
		"original": m.Original[:min(len(m.Original), nearby)], "replacement": m.Replacement[:min(len(m.Replacement), nearby)],
		"line": strings.TrimSpace(line), "function": m.Function,
	}
	if len(above) > 1 {
		parts["before"] = string(bytes.TrimSpace(above[len(above)-2]))
	}
	if len(below) > 1 {
		parts["after"] = string(bytes.TrimSpace(below[1]))
	}
	c := Case{Operator: m.Operator, File: model.Digest(m.File)[:6], Function: model.Digest(m.File, m.Function)[:6], Line: m.Line, Reach: m.Reach, Outcome: m.Outcome}
	for _, t := range p.traits {
		if t.pattern.MatchString(parts[t.part]) {
			c.Traits = append(c.Traits, t.name)
		}
	}
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	c.Traits = append(c.Traits, "depth:"+strconv.Itoa(min((len(indent)+3*strings.Count(indent, "\t")+3)/4, 5)))
	for _, part := range []string{"original", "line", "function"} {
		if least, found := tests.rarest(parts[part]); found && len(tests) > 0 {
			c.Traits = append(c.Traits, part+":mentioned:"+size(least))
		}
	}
	return c
}

// Missed is 1 if the tests missed it, and otherwise 0.
func (c Case) Missed() float64 {
	if c.Outcome == model.Missed {
		return 1
	}
	return 0
}
