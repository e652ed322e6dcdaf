package model

import "time"

// Who can accept a finding.
const (
	Person = "person"
	Agent  = "agent"
)

// An Acceptance says that a finding needs no test, and why. Whether it counts is the policy's to say.
type Acceptance struct {
	Finding string   `json:"finding" yaml:"finding"`
	Kind    string   `json:"kind"    yaml:"kind"`
	File    string   `json:"file"    yaml:"file"`
	Mutants []string `json:"mutants" yaml:"mutants,flow,omitempty"` // it covers no others
	Reason  string   `json:"reason"  yaml:"reason"`
	By      string   `json:"by"      yaml:"by"` // Person or Agent
	Name    string   `json:"name"    yaml:"name"`
	At      string   `json:"at"      yaml:"at"` // RFC 3339
	// Passkey is a WebAuthn assertion over the fields above.
	Passkey *Assertion `json:"-" yaml:"passkey,omitempty"`
}

// Time returns when the finding was accepted.
func (a Acceptance) Time() (time.Time, error) { return time.Parse(time.RFC3339, a.At) }

// An Assertion is a passkey's signature, in unpadded base64url.
type Assertion struct {
	Credential        string `json:"credential"         yaml:"credential"`
	AuthenticatorData string `json:"authenticator_data" yaml:"authenticator_data"`
	ClientData        string `json:"client_data"        yaml:"client_data"`
	Signature         string `json:"signature"          yaml:"signature"`
}

// Where an acceptance was found.
const (
	FromMachine = "local"
	FromTarget  = "target"
	FromChange  = "change"
)

// A FoundAcceptance is an Acceptance with what a check has observed about it.
type FoundAcceptance struct {
	Acceptance
	Source  string  `json:"source"`
	AgeDays float64 `json:"age_days"`
	// ConfirmedBy names the target's enrolled passkey whose signature it bears, if any.
	ConfirmedBy string `json:"confirmed_by"`
}

// Circumstances are what a check observes anew each time, even when it reuses a saved result.
type Circumstances struct {
	Changes         []ChangedPath     `json:"changes"`
	ChangedTables   []ChangedTable    `json:"changed_tables"`
	ChangedCommands []ChangedCommand  `json:"changed_commands"`
	Acceptances     []FoundAcceptance `json:"acceptances"`
	// Offered is the approval in the environment. It is always nil in CI.
	Offered *Offer `json:"offered_approval"`
	InCI    bool   `json:"in_ci"`
	// PolicyErrors say why the target's policy, or the change's edit of it, cannot be read.
	PolicyErrors []PolicyError `json:"policy_errors"`
}

// A ChangedPath is one entry of the change's diff.
type ChangedPath struct {
	Path    string `json:"path"`
	OldPath string `json:"old_path"` // differs from Path only after a rename
	Status  string `json:"status"`   // "added", "modified", "deleted" or "renamed"
}

// A ChangedTable is a table of Assay's settings, in a file that holds others too.
type ChangedTable struct {
	File  string `json:"file"`
	Table string `json:"table"`
}

// A ChangedCommand is an existing scope whose test command leads somewhere else now.
type ChangedCommand struct {
	Scope  string   `json:"scope"`
	Before string   `json:"before"`
	After  string   `json:"after"`
	Files  []string `json:"files"` // the changed files that may be the cause
}

// An Offer is a person's approval, as an agent passes it on.
type Offer struct {
	Words string   `json:"words"`
	For   []string `json:"for"`
}

// A PolicyError is a policy file that cannot be used.
type PolicyError struct {
	File    string `json:"file"`
	Message string `json:"message"`
}
