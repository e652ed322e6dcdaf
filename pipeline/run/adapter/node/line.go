package node

import (
	"path"
	"slices"
	"strings"
)

// A line is the repo's own command, less the options that Assay sets itself.
type line struct {
	program []string
	options []string
	names   []string // the options that pick tests by name
	files   []string // the words that surely pick test files
	serial  bool
	// wrapped says that program is all of a command that passes its arguments on to the runner.
	wrapped bool
}

// A role is what becomes of an option.
type role string

const (
	kept          role = ""
	droppedSwitch role = "dropped_switch"
	droppedList   role = "dropped_list"
	picksNames    role = "picks_names"
)

func (u usage) roleOf(option string) role {
	for r, keys := range u.Roles {
		if slices.Contains(keys, keyOf(option)) {
			return r
		}
	}
	return kept
}

// keyOf gives --watchAll, --watch-all and --no-watch-all one key.
func keyOf(option string) string {
	name, long := strings.CutPrefix(option, "--")
	if !long {
		return option
	}
	return strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(name, "no-"), "-", ""))
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") }

// parse keeps a word that follows an unknown option where it is, since it may be that option's value.
func (d *dialect) parse(argv []string) line {
	u := known().Runners[d.name]
	if !slices.Contains(u.Programs, path.Base(argv[0])) {
		return line{program: argv, wrapped: true}
	}
	l := line{program: argv[:1], serial: u.OneProcess != nil && u.OneProcess.MatchString(strings.Join(argv, " "))}
	args := argv[1:]
	if len(args) > 0 && slices.Contains(u.Verbs, args[0]) {
		args = args[1:]
	}
	for len(args) > 0 {
		name, _, hasValue := strings.Cut(args[0], "=")
		role := u.roleOf(name)
		bare := slices.IndexFunc(append(slices.Clone(args[1:]), "-"), isOption)
		values := min(bare, 1)
		switch {
		case !isOption(name), name == "--":
			values = 0
		case role == droppedList, role == kept && u.TakesLists && !hasValue:
			values = bare
		case hasValue, role == droppedSwitch && bare > 0 && args[1] != "true" && args[1] != "false":
			values = 0
		}
		switch words := args[:1+values]; {
		case name == "--":
		case !isOption(name):
			l.files = append(l.files, words...)
		case role == kept:
			l.options = append(l.options, words...)
		case role == picksNames:
			l.names = append(l.names, words...)
		}
		args = args[1+values:]
	}
	return l
}
