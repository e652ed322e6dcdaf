package model

import (
	"slices"
	"strings"
)

// An Outcome is what the tests made of a mutant.
type Outcome string

// The five outcomes.
const (
	Caught  Outcome = "caught"
	Missed  Outcome = "missed"
	Timeout Outcome = "timeout"
	Invalid Outcome = "invalid"
	Untried Outcome = "untried"
)

// Decided reports whether the outcome says something about the tests.
func (o Outcome) Decided() bool { return o == Caught || o == Missed || o == Timeout }

// A Mutant is one small mistake, as an edit to a file's blob.
type Mutant struct {
	ID       string `json:"id"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Function string `json:"function"`
	Operator string `json:"operator"`
	Span
	Original    string `json:"original"`
	Replacement string `json:"replacement"`
	Hint        string `json:"hint"`    // the test that would catch it
	Finding     string `json:"finding"` // the id of its line's finding, should it be missed
	Diff        *Diff  `json:"diff,omitempty"`
	// Required marks the few mutants without which a check is incomplete.
	Required bool `json:"required"`
	// Reach is nil unless a fast path traced its code.
	Reach *Reach `json:"reach,omitempty"`
	Proof

	// Chance is the predicted chance of a miss. It means nothing once the mutant is tried.
	Chance float64 `json:"-"`
	// Hosts are the places, smallest first, where it could be switched at run time.
	Hosts []Host `json:"-"`
	// Gauge is where a trace can tell whether it changes a truth value, or the zero Host.
	Gauge Host `json:"-"`
	// Tripwire is the zero value unless a build may leave its code out.
	Tripwire Tripwire `json:"-"`
}

// Apply returns source with the mistake in place.
func (m *Mutant) Apply(source []byte) []byte { return m.Within(Span{End: len(source)}, source) }

// Within returns the text of span, which contains the mutant, with the mistake in place.
func (m *Mutant) Within(span Span, source []byte) []byte {
	return slices.Concat(source[span.Start:m.Start], []byte(m.Replacement), source[m.End:span.End])
}

// ShortName is what a test would call the mutant's function by.
func (m *Mutant) ShortName() string { return m.Function[strings.LastIndexAny(m.Function, ".:")+1:] }

// IsGauged reports whether it is woven only to be compared with the original.
func (m *Mutant) IsGauged() bool { return len(m.Hosts) > 0 && m.Hosts[0] == m.Gauge }

// A Reach says how a run of the unmutated tests met a mutant's code.
type Reach struct {
	Tests int `json:"tests"` // how many ran it; a test file counts as one where its tests cannot be told apart
	Of    int `json:"of"`    // how many tests the suite has
	// Loading says that it also ran outside any one test.
	Loading bool `json:"loading"`
	// Named says that one of those tests has its function's name in its own.
	Named bool `json:"named"`
	// Group is the same for mutants that the very same tests run.
	Group string `json:"group"`
	// Changed counts those in which it would give a condition another value. It is nil unless that was gauged.
	Changed *int `json:"changed,omitempty"`
}

// Unchanged reports whether the mutant's condition was gauged, and had the original's value in every test.
func (r *Reach) Unchanged() bool { return r != nil && r.Changed != nil && *r.Changed == 0 }

// A Tripwire is text that, put in at an offset, breaks exactly the builds that compile the code there.
type Tripwire struct {
	At   int
	Text string
}

// Apply returns source with the tripwire in place.
func (t Tripwire) Apply(source []byte) []byte {
	return slices.Concat(source[:t.At], []byte(t.Text), source[t.At:])
}

// A Proof is a mutant's outcome, and what stands behind it.
type Proof struct {
	Outcome  Outcome `json:"outcome"`
	KilledBy *string `json:"killed_by"`
	// Detail is the killing test's output, the compiler's complaint, the limit
	// that was passed, or why the mutant was not tried.
	Detail string `json:"detail,omitempty"`
	// Unreached says that a missed mutant's code is known never to run under test.
	Unreached bool `json:"unreached,omitempty"`
	// Unprovable says that an untried mutant was not for want of time: no trustworthy test could decide it.
	Unprovable bool `json:"unprovable,omitempty"`
	// Uncompiled says that it is unprovable because the build leaves its code out.
	Uncompiled bool `json:"uncompiled,omitempty"`
}

// A Diff shows a mutant as whole lines.
type Diff struct {
	Removed []string `json:"removed"`
	Added   []string `json:"added"`
}

// A Host is a stretch of code that can hold its original and its mutated
// versions side by side. Template, a text/template, joins them.
type Host struct {
	Span
	Template string
	Type     string // the code's type, where the rule captured it as @type
}
