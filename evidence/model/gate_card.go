package model

// CardSchema names the JSON form of a Card.
const CardSchema = "assay.diagnosis/1"

// A Card is what a person needs in order to decide on a failure.
type Card struct {
	Schema string `json:"schema"`
	// ID is the SHA-256 of the card without it, so a decision is bound to all that the card says.
	ID         string `json:"card_id"`
	Repository string `json:"repository"`
	Commit     string `json:"commit"`
	// GateDecision is the verdict of the gate that was diagnosed. It is empty for logs.
	GateDecision string `json:"gate_decision"`

	Outcome string      `json:"outcome"`
	Verdict GateVerdict `json:"verdict"`
	Options []string    `json:"options"`

	First    NextAction `json:"failure"`
	Failures []Failure  `json:"failures"`
	// Mechanical counts those in files that a linter's or formatter's own fix might mend.
	Mechanical int       `json:"mechanical"`
	Proposal   *Proposal `json:"proposal"`
	Proof      *FixProof `json:"proof"`
}

// A Proposal is a patch that only a person may apply.
type Proposal struct {
	Patch    string   `json:"patch"`
	SHA256   string   `json:"sha256"`
	Files    []string `json:"files"`
	Added    int      `json:"lines_added"`
	Removed  int      `json:"lines_removed"`
	Commands []string `json:"fix_commands"`
	Apply    string   `json:"apply_command"`
}

// A FixProof holds the same steps in a private copy, without the patch and with it.
type FixProof struct {
	Before []*Step `json:"before"`
	After  []*Step `json:"after"`
	// Uncovered lists the gate's failed steps that no mechanical fix concerns.
	Uncovered []string `json:"uncovered"`
}

// A Decision is a person's answer to a Card. It applies nothing.
type Decision struct {
	Card     string `json:"card_id"`
	Choice   string `json:"choice"` // "approve" or "reject"
	Reviewer string `json:"reviewer"`
	Reason   string `json:"reason"`
	Time     string `json:"time"`
	Next     string `json:"next_command"`
	Authority
}
