package extract

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// MakeVariables expands text as make does. Whatever needs the machine, such as
// $(shell ...), becomes shell.Unknown.
type MakeVariables struct {
	values   map[string]string
	fixed    map[string]bool // given on the command line
	exported []string
	depth    int
	work     *int // bytes handled, shared between clones
}

// Bounds on expansion, since a few lines of make can describe any amount of text.
const (
	maxMakeWork  = 4 << 20
	maxMakeDepth = 32
)

// NewMakeVariables returns make's own variables, for a run in dir.
func NewMakeVariables(dir string) *MakeVariables {
	here := path.Join(shell.Root, dir)
	return &MakeVariables{fixed: map[string]bool{}, work: new(int), values: map[string]string{
		"MAKE": "make", "CC": "cc", "CXX": "c++", "RM": "rm -f", "AR": "ar", "SHELL": "sh", "HOME": "~",
		"CURDIR": here, "PWD": here, "MAKEFILE_LIST": here + "/Makefile",
	}}
}

// Clone returns a copy for one target's own variables.
func (m *MakeVariables) Clone() *MakeVariables {
	*m.work += len(m.values)
	return &MakeVariables{values: maps.Clone(m.values), fixed: m.fixed, exported: slices.Clone(m.exported), work: m.work}
}

// Work returns how many bytes have been handled, clones included.
func (m *MakeVariables) Work() int { return *m.work }

// Override sets a variable from the command line, which the file cannot change.
func (m *MakeVariables) Override(variable model.Variable) {
	variable.Exported = true
	m.Assign(variable)
	m.fixed[variable.Name] = true
}

// Assign applies one assignment.
func (m *MakeVariables) Assign(variable model.Variable) {
	name, value := variable.Name, variable.Value
	if variable.Exported && len(m.exported) < maxDepth && !slices.Contains(m.exported, name) {
		m.exported = append(m.exported, name)
	}
	old, defined := m.values[name]
	switch operator := variable.Operator; {
	case m.fixed[name] || operator == "" || operator == "?=" && defined:
		return
	case operator == "!=" || len(old) > shell.MaxScript:
		value = shell.Unknown
	case operator == "+=":
		value = strings.TrimSpace(old + " " + value)
	case operator[0] == ':':
		value = strings.ReplaceAll(m.Expand(value), "$", "$$")
	}
	m.values[name] = value
}

// Unexport keeps a variable out of the Environment.
func (m *MakeVariables) Unexport(name string) {
	m.exported = slices.DeleteFunc(m.exported, func(exported string) bool { return exported == name })
}

// Environment returns the exported variables as NAME=value.
func (m *MakeVariables) Environment() (env []string) {
	for _, name := range m.exported {
		if value, defined := m.values[name]; defined {
			env = append(env, name+"="+m.Expand(value))
		}
	}
	return env
}

// Expand replaces the references in text.
func (m *MakeVariables) Expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	m.depth++
	defer func() { m.depth-- }()
	var out strings.Builder
	for *m.work += len(text); m.depth <= maxMakeDepth && *m.work <= maxMakeWork; {
		before, rest, found := strings.Cut(text, "$")
		out.WriteString(before)
		if !found || rest == "" {
			return out.String()
		}
		reference, end := rest[:1], 0
		if rest[0] == '(' || rest[0] == '{' {
			if end = 1 + indexOutside(rest[1:], ")}"); end == 0 {
				break
			}
			reference = rest[1:end]
		}
		value := m.reference(reference)
		*m.work += len(value)
		out.WriteString(value)
		text = rest[end+1:]
	}
	return shell.Unknown
}

func (m *MakeVariables) reference(text string) string {
	if text == "$" {
		return "$"
	}
	if space := indexOutside(text, " \t"); space > 0 {
		return m.function(text[:space], splitArguments(text[space+1:]))
	}
	name, substitution, _ := strings.Cut(m.Expand(text), ":")
	value := m.Expand(m.values[name])
	from, to, substitutes := strings.Cut(substitution, "=")
	switch {
	case !substitutes:
		return value
	case !strings.Contains(from, "%"):
		from, to = "%"+from, "%"+to
	}
	return m.mapWords(value, func(word string) string { return substitute(from, to, word) })
}

func (m *MakeVariables) function(name string, arguments []string) string {
	argument := func(i int) string {
		if i >= len(arguments) {
			return ""
		}
		return strings.TrimSpace(m.Expand(arguments[i]))
	}
	first := argument(0)
	switch name {
	case "info", "warning", "eval":
		return ""
	case "strip", "abspath", "realpath", "lastword", "firstword":
		if len(strings.Fields(first)) <= 1 || name == "strip" {
			return first
		}
	case "dir":
		return m.mapWords(first, func(word string) string { return path.Dir(word) + "/" })
	case "shell":
		if first == "pwd" {
			return m.values["CURDIR"]
		}
	case "if":
		if first != "" {
			return argument(1)
		}
		return argument(2)
	case "or":
		for i := 1; first == "" && i < len(arguments); i++ {
			first = argument(i)
		}
		return first
	case "findstring":
		if strings.Contains(argument(1), first) {
			return first
		}
		return ""
	case "addprefix":
		return m.mapWords(argument(1), func(word string) string { return first + word })
	case "addsuffix":
		return m.mapWords(argument(1), func(word string) string { return word + first })
	case "patsubst":
		to := argument(1)
		return m.mapWords(argument(2), func(word string) string { return substitute(first, to, word) })
	case "filter", "filter-out":
		patterns := strings.Fields(first)
		return m.mapWords(argument(1), func(word string) string {
			*m.work += len(patterns)
			if slices.ContainsFunc(patterns, func(p string) bool { _, ok := MakeStem(p, word); return ok }) != (name == "filter") {
				return ""
			}
			return word
		})
	case "foreach":
		inner, body := m.nested(), strings.Join(arguments[min(2, len(arguments)):], ",")
		return m.mapWords(argument(1), func(word string) string {
			inner.values[first] = word
			return inner.Expand(body)
		})
	case "call":
		inner := m.nested()
		for i := 1; i < len(arguments); i++ {
			inner.values[strconv.Itoa(i)] = argument(i)
		}
		return inner.Expand(m.values[first])
	}
	return shell.Unknown
}

func (m *MakeVariables) nested() *MakeVariables {
	inner := m.Clone()
	inner.depth = m.depth
	return inner
}

func (m *MakeVariables) mapWords(text string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if word = change(word); word != "" {
			words = append(words, word)
		}
		if *m.work += len(word); *m.work > maxMakeWork {
			return shell.Unknown
		}
	}
	return strings.Join(words, " ")
}

// MakeStem matches a word against a pattern such as "test-%", and returns what % stands for.
func MakeStem(pattern, word string) (stem string, ok bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	rest, starts := strings.CutPrefix(word, prefix)
	stem, ends := strings.CutSuffix(rest, suffix)
	return stem, starts && ends
}

func substitute(from, to, word string) string {
	if stem, ok := MakeStem(from, word); ok {
		return strings.Replace(to, "%", stem, 1)
	}
	return word
}
