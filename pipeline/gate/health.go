package gate

import (
	"cmp"
	"context"
	"fmt"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
)

// The severities of a health check. Only High fails, or Medium too under Strict.
const (
	High   = "high"
	Medium = "medium"
	Low    = "low"
)

// A Checkup is the answer to one question about the repository or the machine.
type Checkup struct {
	ID       string `json:"id"`
	OK       bool   `json:"ok"`
	Severity string `json:"severity"`
	Summary  string `json:"summary"`
	File     string `json:"file,omitempty"`
	Remedy   string `json:"fix,omitempty"`
}

// Fails reports whether a checkup is grave enough to fail.
func (o Options) Fails(c Checkup) bool {
	return !c.OK && (c.Severity == High || c.Severity == Medium && o.Strict)
}

// Health returns what is wrong with the repository's files.
func (s *Session) Health(release bool) (faults []Checkup) {
	for _, file := range s.Unmerged {
		faults = append(faults, Checkup{ID: "merge_conflict", Severity: High, File: file, Summary: file + " has an open merge conflict", Remedy: "Resolve it, and `git add` the file."})
	}
	if release && len(s.Uncommitted) > 0 {
		summary := s.Uncommitted[0] + " is not committed"
		if more := len(s.Uncommitted) - 1; more > 0 {
			summary += fmt.Sprintf(", nor are %d more", more)
		}
		faults = append(faults, Checkup{ID: "clean_tree", Severity: High, File: s.Uncommitted[0], Summary: summary, Remedy: "Commit, remove or ignore what `git status` lists."})
	}
	for _, check := range s.Catalog.Health {
		if check.Release && !release {
			continue
		}
		for _, subject := range s.Project.In(".").Words(check.Fails) {
			fault := Checkup{ID: check.ID, Severity: check.Severity, File: cmp.Or(check.In, subject), Summary: subject + " " + check.Problem, Remedy: check.Remedy}
			if check.GraveWhen.Value != "" && s.Project.In(".").Holds(check.GraveWhen) {
				fault.Severity = High
			}
			faults = append(faults, fault)
		}
	}
	return faults
}

func (s *Session) doctorTask(id string, release bool) Task {
	result := model.NewStep(id, catalog.Setup, ".")
	command := "assay doctor"
	if release {
		command += " --release"
	}
	if s.Strict {
		command += " --strict"
	}
	for _, fault := range s.Health(release) {
		failure := model.Failure{Class: catalog.Setup, Rule: fault.ID, Message: fault.Summary + ". " + fault.Remedy, File: fault.File, Command: command}
		if s.Catalog.Rank(fault.ID) >= 0 {
			failure.Class = fault.ID
		}
		if s.Fails(fault) {
			result.Fail(failure)
		} else {
			result.Warnings = append(result.Warnings, failure)
		}
	}
	return Task{ID: id, Kind: catalog.Setup, run: func(context.Context) (*model.Step, error) { return result, nil }}
}
