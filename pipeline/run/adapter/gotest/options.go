package gotest

import (
	"slices"
	"strings"
)

// options are a `go test` command line, sorted by who needs each part.
type options struct {
	patterns []string
	build    []string // for `go list` and `go test -c`
	ldflags  string
	vet      []string // for the control alone
	test     []string // for the test binary
	wrapper  []string // from -exec
	run      string
	skip     string
	chdir    string
	serial   bool
}

// A role is what becomes of a flag.
type role string

const (
	forBinary  role = "" // one that the tests define themselves
	forBuild   role = "build"
	forTesting role = "testing"
	special    role = "special"
)

func flagOf(name string) (r role, takesValue bool) {
	for r, flags := range known().Flags {
		if takesValue = slices.Contains(flags.Valued, name); takesValue || slices.Contains(flags.Switches, name) {
			return r, takesValue
		}
	}
	return forBinary, false
}

// parseOptions reads GOFLAGS, then the arguments of the go command.
func parseOptions(goflags, args []string) options {
	var o options
	for _, flag := range goflags {
		name, value, _ := splitFlag(flag)
		// The go command applies the build flags itself, and ignores those that it does not know.
		if role, _ := flagOf(name); role == forTesting || role == special {
			o.add(role, name, value, flag)
		}
	}
	if i := slices.Index(args, "test"); i >= 0 {
		args = slices.Delete(slices.Clone(args), i, i+1)
	}
	afterUnknown := false
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		name, value, hasValue := splitFlag(arg)
		switch role, takesValue := flagOf(name); {
		case name == "args":
			o.test = append(o.test, slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "-update" })...)
			return o
		case name == "" && afterUnknown:
			o.test = append(o.test, arg)
		case name == "":
			o.patterns = append(o.patterns, arg)
		default:
			if takesValue && !hasValue && len(args) > 0 {
				value, arg, args = args[0], arg+"="+args[0], args[1:]
			}
			afterUnknown = afterUnknown || role == forBinary
			o.add(role, name, value, arg)
		}
	}
	return o
}

func splitFlag(arg string) (name, value string, hasValue bool) {
	if !strings.HasPrefix(arg, "-") {
		return "", "", false
	}
	return strings.Cut(strings.TrimPrefix(strings.TrimLeft(arg, "-"), "test."), "=")
}

func (o *options) add(r role, name, value, whole string) {
	switch {
	case r == forBuild:
		o.build = append(o.build, whole)
	case r == forBinary:
		o.test = append(o.test, whole)
	case r == forTesting:
		o.test = append(o.test, strings.TrimSuffix("-test."+name+"="+value, "="))
	case name == "C":
		o.chdir = value
	case name == "p":
		o.serial = value == "1"
	case name == "vet":
		o.vet = []string{whole}
	case name == "exec":
		o.wrapper = strings.Fields(value)
	case name == "run":
		o.run = value
	case name == "skip":
		o.skip = value
	case name == "ldflags":
		o.ldflags = value
	}
}

// withoutDebugInfo returns the build flags, with a linker that leaves out symbols.
func (o *options) withoutDebugInfo() []string {
	return append(slices.Clone(o.build), "-ldflags="+strings.TrimSpace(o.ldflags+" -s -w"))
}
