package cargotest

import (
	"slices"
	"strings"
)

// options are a `cargo test` or `cargo nextest run` command line, sorted by who needs each part.
type options struct {
	cargo    []string // the program, and its +toolchain
	build    []string // for `cargo test`
	manifest []string // --manifest-path, which is in build too
	harness  []string // for the test binaries, or else for `cargo nextest run`
	// listing is build in nextest's spelling, and filtersets are its -E expressions.
	listing, filtersets []string

	nextest bool
	docOnly bool
	serial  bool
	// filtered says that the command picks tests by name. The harness has one
	// way of matching for all names, so no exact ones can be added.
	filtered bool
}

// A word is a flag with its value, or else a plain argument, whose name is empty.
type word struct {
	name, value string
	text        []string
}

func parseOptions(argv []string) options {
	o := options{cargo: argv[:1]}
	if len(argv) > 1 && strings.HasPrefix(argv[1], "+") {
		o.cargo = argv[:2]
	}
	args, trailing := argv[len(o.cargo):], []string(nil)
	if i := slices.Index(args, "--"); i >= 0 {
		args, trailing = args[:i], args[i+1:]
	}
	verbs := 1
	for _, w := range split(args, slices.Concat(known().CargoValued, known().NextestValued)) {
		switch {
		case w.name == "" && w.value == "nextest" && verbs > 0:
			o.nextest = true
		case w.name == "" && verbs > 0:
			verbs--
		default:
			o.addOwn(w)
		}
	}
	if o.nextest && len(trailing) > 0 {
		o.harness = append(o.harness, "--")
	}
	for _, w := range split(trailing, known().LibtestValued) {
		o.addHarness(w)
	}
	return o
}

// addOwn takes a word from before the `--`.
func (o *options) addOwn(w word) {
	switch {
	case slices.Contains(known().Dropped, w.name):
		// Nextest runs one test at a time when it does not capture their output.
		if o.nextest && (w.name == "--no-capture" || w.name == "--nocapture") {
			o.addHarness(word{"--test-threads", "1", []string{"--test-threads=1"}})
		}
	case w.name == "-E" || w.name == "--filterset" || w.name == "--filter-expr":
		o.filtersets = append(o.filtersets, w.value)
	case o.nextest && (w.name == "" || slices.Contains(known().NextestRuns, w.name)):
		o.addHarness(w)
	case known().CargoSpelling[w.name] != "":
		o.build, o.listing = append(o.build, known().CargoSpelling[w.name], w.value), append(o.listing, w.text...)
	default:
		o.build, o.listing = append(o.build, w.text...), append(o.listing, w.text...)
		o.docOnly, o.filtered = o.docOnly || w.name == "--doc", o.filtered || w.name == ""
		if w.name == "--manifest-path" {
			o.manifest = w.text
		}
	}
}

func (o *options) addHarness(w word) {
	if !slices.Contains(known().Dropped, w.name) {
		o.harness = append(o.harness, w.text...)
	}
	o.filtered = o.filtered || w.name == "" || w.name == "--skip" || w.name == "--exact"
	o.serial = o.serial || w.value == "1" && (w.name == "--test-threads" || w.name == "-j" || w.name == "--jobs")
}

// split joins each flag with its value, which may be the next argument or follow it directly.
func split(args, valued []string) (words []word) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		w := word{text: []string{arg}}
		var hasValue bool
		switch {
		case !strings.HasPrefix(arg, "-"):
			w.value = arg
		case len(arg) > 2 && slices.Contains(valued, arg[:2]):
			w.name, w.value, hasValue = arg[:2], strings.TrimPrefix(arg[2:], "="), true
		default:
			w.name, w.value, hasValue = strings.Cut(arg, "=")
		}
		if !hasValue && slices.Contains(valued, w.name) && i+1 < len(args) {
			i++
			w.value, w.text = args[i], append(w.text, args[i])
		}
		words = append(words, w)
	}
	return words
}
