package report

import (
	"io"
	"strings"

	"github.com/assay-gate/assay/pipeline/probe"
	"github.com/assay-gate/assay/pipeline/run/verify"
)

// Connection writes the evidence, and then what the entry declares.
func Connection(w io.Writer, connection *probe.Connection) error {
	var page probePage
	if proposal := connection.Proposal; proposal != nil {
		page.evidence(proposal)
		page.notes(proposal)
	} else {
		page.line("The probe failed, so only the given commands are saved: %s", connection.ProbeFailure)
	}
	if len(connection.Changed) == 0 {
		page.line("Nothing new to save for %s in %s.", connection.Path, connection.File)
	} else {
		page.line("Saved %s for %s in %s.", strings.Join(connection.Changed, ", "), connection.Path, connection.File)
	}
	page.entry(connection.Entry)
	return page.writeTo(w)
}

func (p *probePage) entry(entry probe.Entry) {
	p.commands(entry.Saved)
	if entry.Saved.SetupCommand == nil {
		p.line(`No setup command is declared. Connect again with --setup-command, giving "" if none is needed.`)
	}
	if entry.Saved.TestCommand == nil && len(entry.Saved.TestScopes) == 0 {
		p.line("It is disabled until it has a test command. Fix the cause and connect again, or pass --test-command or --no-tests.")
	} else if !entry.Enabled {
		p.line("It is disabled.")
	}
}

// Connected lists the connected repositories.
func Connected(w io.Writer, entries []probe.Entry) error {
	var page probePage
	if len(entries) == 0 {
		page.line("No repository is connected. Run `assay connect` in one.")
	}
	for i, entry := range entries {
		if i > 0 {
			page.line("")
		}
		page.line("%s", entry.Path)
		page.entry(entry)
	}
	return page.writeTo(w)
}

// Disconnected confirms that an entry is gone.
func Disconnected(w io.Writer, path string) error {
	var page probePage
	page.line("Disconnected %s.", path)
	return page.writeTo(w)
}

// Verification writes how each command did in a fresh copy.
func Verification(w io.Writer, verified *verify.Report) error {
	var page probePage
	page.line("")
	for _, step := range verified.Steps {
		if step.Failure == "" {
			page.line("ok      %s  (%.1f s)", step.Command, step.Seconds)
		} else {
			page.line("FAILED  %s: %s", step.Command, step.Failure)
		}
		for _, line := range step.Output {
			page.line("        | %s", strings.TrimSuffix(line, "\r"))
		}
		for i, left := range step.Leftovers {
			const mostLeftovers = 10
			if i == mostLeftovers {
				page.line("        and %d more", len(step.Leftovers)-i)
				break
			}
			page.line("        left %s. %s", left.Path, left.Advice)
		}
	}
	for _, note := range append(verified.Problems, verified.Notes...) {
		page.line("%s", note)
	}
	if verified.OK {
		page.line("Verified in a fresh copy.")
	} else {
		page.line("Not verified. Commands get a short list of variables; name more under env_passthrough in repos.yaml.")
	}
	return page.writeTo(w)
}
