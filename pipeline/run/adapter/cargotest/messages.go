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
		Name       string
		Kind       []string
		CrateTypes []string `json:"crate_types"`
		SrcPath    string   `json:"src_path"`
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
	// patient puts up with such warnings, to hear of them all, unless the build may never end.
	patient  bool
	refusals []diagnostic
}

// A diagnostic is one message of rustc's.
type diagnostic struct {
	Level, Rendered string
	Code            struct{ Code string }
	Spans           []span
	Children        []diagnostic
}

type span struct {
	File      string `json:"file_name"`
	Start     int    `json:"byte_start"`
	End       int    `json:"byte_end"`
	Expansion *struct{ Span span }
}

// places returns all that a message points at, with the calls of the macros that wrote it.
func (d diagnostic) places() (places []span) {
	for _, s := range d.Spans {
		for places = append(places, s); s.Expansion != nil; places = append(places, s) {
			s = s.Expansion.Span
		}
	}
	for _, child := range d.Children {
		if child.Level == "note" {
			places = append(places, child.places()...)
		}
	}
	return places
}

func (l *buildLog) read(line []byte) {
	var event struct {
		artifact
		Reason  string
		Message diagnostic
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
		l.complain(message)
	case l.stop != nil && slices.Contains(known().DeniedLints, message.Code.Code):
		if l.complain(message); !l.patient || message.Code.Code == known().EndlessLint {
			l.stop()
		}
	}
}

// complain drops repeats: a library is compiled once with its tests and once without.
func (l *buildLog) complain(message diagnostic) {
	if !strings.Contains(l.complaints.String(), message.Rendered) {
		l.complaints.WriteString(message.Rendered)
		l.refusals = append(l.refusals, message)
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
