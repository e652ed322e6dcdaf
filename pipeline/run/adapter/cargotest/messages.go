package cargotest

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
)

// An artifact is what cargo says of one compiled target.
type artifact struct {
	ManifestPath string `json:"manifest_path"`
	Target       struct {
		Name    string
		Kind    []string
		SrcPath string `json:"src_path"`
	}
	Profile    struct{ Test bool }
	Filenames  []string
	Executable string
}

// A buildLog follows cargo's JSON messages.
type buildLog struct {
	artifacts  []artifact
	complaints strings.Builder
	refused    string // the root file of the first target with an error
	finished   bool   // cargo got as far as compiling
	// stop, if set, is called for a warning that is an error without the cap on lints.
	stop func()
}

// errorsByDefault are the lints that a mutant can trip and that rustc denies
// unasked. The last is all that stops a constant with an endless loop.
var errorsByDefault = []string{"arithmetic_overflow", "overflowing_literals", "unconditional_panic", "long_running_const_eval"}

func (l *buildLog) read(line []byte) {
	var event struct {
		artifact
		Reason  string
		Message struct {
			Level, Rendered string
			Code            struct{ Code string }
		}
	}
	if json.Unmarshal(line, &event) != nil {
		return // a procedural macro may print anything
	}
	switch message := event.Message; {
	case event.Reason == "compiler-artifact":
		l.artifacts = append(l.artifacts, event.artifact)
	case event.Reason == "build-finished":
		l.finished = true
	case strings.HasPrefix(message.Level, "error"):
		l.refused = cmp.Or(l.refused, event.Target.SrcPath)
		l.complain(message.Rendered)
	case l.stop != nil && slices.Contains(errorsByDefault, message.Code.Code):
		l.complain(message.Rendered)
		l.stop()
	}
}

// complain drops repeats: a library is compiled once with its tests and once without.
func (l *buildLog) complain(text string) {
	if !strings.Contains(l.complaints.String(), text) {
		l.complaints.WriteString(text)
	}
}

// refusedExpansion reports whether file is part of a procedural macro that
// compiled, so that what the compiler refused is the macro's output.
func (l *buildLog) refusedExpansion(file string) bool {
	return slices.ContainsFunc(l.artifacts, func(a artifact) bool {
		return slices.Contains(a.Target.Kind, "proc-macro") && !a.Profile.Test && l.refused != "" && l.refused != a.Target.SrcPath &&
			strings.HasPrefix(file, filepath.Dir(a.Target.SrcPath)+"/")
	})
}
