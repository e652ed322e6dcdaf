package model

import "slices"

// CheckSchema names the JSON form of a Check.
const CheckSchema = "assay.check/1"

// A Check is the result of `assay check`: observations, and what the policy made of them.
type Check struct {
	Schema string `json:"schema"`
	Target string `json:"target"`
	Base   string `json:"base"`
	Head   string `json:"head"`
	Extent Extent `json:"extent"`
	Reused bool   `json:"reused"`

	Gate    string  `json:"gate"`
	Verdict Verdict `json:"verdict"`

	Suites   []SuiteRun    `json:"suites"`
	Files    []CheckedFile `json:"files"`
	Mutants  []*Mutant     `json:"mutants"`
	Findings []*Finding    `json:"findings"`
	Unstable []string      `json:"unstable"`
	Problems []Problem     `json:"problems"` // work that could not be done
	Notes    []string      `json:"notes"`
	Approval *Approval     `json:"approval"`
	Circumstances
}

// NewCheck returns a Check whose lists are empty and not nil.
func NewCheck() *Check {
	return &Check{
		Schema: CheckSchema, Suites: []SuiteRun{}, Files: []CheckedFile{}, Mutants: []*Mutant{}, Findings: []*Finding{},
		Unstable: []string{}, Problems: []Problem{}, Notes: []string{}, Verdict: Verdict{Reasons: []string{}, Rules: []string{}},
		Circumstances: Circumstances{
			Changes: []ChangedPath{}, ChangedTables: []ChangedTable{}, ChangedCommands: []ChangedCommand{},
			Acceptances: []FoundAcceptance{}, PolicyErrors: []PolicyError{},
		},
	}
}

// Whole reports whether a Check that was read from a file can be used: JSON may put a null in a list.
func (c *Check) Whole() bool {
	return !slices.Contains(c.Mutants, nil) && !slices.Contains(c.Findings, nil)
}

// An Extent says what a check looked at. Only the zero Extent, a whole committed change, can authorize a push.
type Extent struct {
	All     bool   `json:"all"`     // whole files, and no change
	Dirty   bool   `json:"dirty"`   // uncommitted work too
	Finding string `json:"finding"` // one finding alone
}

// ExitApproval is the exit code by which the policy asks for a person's approval.
const ExitApproval = 3

// A Verdict is the policy's decision.
type Verdict struct {
	Decision       string   `json:"decision"`
	Reasons        []string `json:"reasons"`
	Rules          []string `json:"rules"` // the rule behind each reason
	NextAction     string   `json:"next_action"`
	ExitCode       int      `json:"exit_code"`
	AuthorizesPush bool     `json:"authorizes_push"`
	StopsPush      bool     `json:"stops_push"` // what the pre-push hook does with it
}

// A SuiteRun is one suite's run on the unmutated code.
type SuiteRun struct {
	Dir     string `json:"dir"`
	Command string `json:"command"`
	Runner  string `json:"runner"`
	Source  string `json:"source"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Skipped int    `json:"skipped"`
}

// The statuses of a CheckedFile.
const (
	Checked    = "checked"
	NotChecked = "not_checked"
)

// A CheckedFile accounts for one changed file.
type CheckedFile struct {
	Path     string `json:"path"`
	Status   string `json:"status"`
	Reason   string `json:"reason"`
	Testable bool   `json:"testable"` // a test could notice the change
	// ApprovedWith holds the person's words, if the file needed approval and has it.
	ApprovedWith string `json:"approved_with,omitempty"`
}

// The kinds of Finding.
const (
	ProvenMiss  = "proven_miss"
	Suspicion   = "suspicion"
	Unchecked   = "unchecked"
	FailingTest = "failing_test"
	BrokenBuild = "broken_build"
	RemovedTest = "removed_test"
	SkippedTest = "skipped_test"
)

// The kinds of finding that a policy may block, and those that it may let be accepted.
// A failing test or a broken build always blocks, and a suspicion never does.
var (
	Blockable  = []string{ProvenMiss, Unchecked, RemovedTest, SkippedTest}
	Acceptable = []string{ProvenMiss, Unchecked, RemovedTest, SkippedTest, Suspicion}
)

// A Finding is something that a person should look at.
type Finding struct {
	ID       string   `json:"id"`
	Kind     string   `json:"kind"`
	File     string   `json:"file"`
	Line     int      `json:"line"` // 0 if it concerns no one line
	Mutants  []string `json:"mutants"`
	Message  string   `json:"message"`
	Detail   string   `json:"detail,omitempty"` // a test's or a compiler's output
	Blocking bool     `json:"blocking"`
	Accepted bool     `json:"accepted"`
	// Acceptance is the reason that it was accepted for, or else why an acceptance of it does not count.
	Acceptance string `json:"acceptance,omitempty"`
	Draft      *Draft `json:"draft,omitempty"`
	// Parts are the findings that together say all that this one does.
	Parts []string `json:"parts,omitempty"`
}

// A Draft is a new test file by a language model. The suite passes with it, and it catches one missed mutant.
type Draft struct {
	Path    string `json:"path"`
	Content string `json:"content"`
	Model   string `json:"model"`
	Mutant  string `json:"mutant"`
	Test    string `json:"test"` // the one that catches it
}

// An Approval concerns the changed files that wait for a person.
type Approval struct {
	Files []string `json:"files"`
	Value string   `json:"value"` // what ASSAY_USER_APPROVAL_FOR must be; empty if words are not enough
	Words *string  `json:"words"`
}
