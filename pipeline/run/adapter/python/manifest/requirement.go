package manifest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"
)

// A Requirement is one dependency, as PEP 508 writes it.
type Requirement struct {
	Name      string // normal
	Specifier string
	Marker    string
}

var (
	separators  = regexp.MustCompile(`[-_.]+`)
	requirement = regexp.MustCompile(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:@[^;]*|\(?\s*([<>=!~][^;)]*)\)?\s*)?(?:;(.*))?$`)
	comparison  = regexp.MustCompile(`(\w+)\s*([<>=!~]=|[<>]|not\s+in|in)\s*["']([^"']*)["']`)
	innermost   = regexp.MustCompile(`\([^()]*\)`)
)

// Normal returns the spelling under which two names of a package are equal (PEP 503).
func Normal(name string) string { return strings.ToLower(separators.ReplaceAllString(name, "-")) }

// parse leaves out what names no package, such as an option or a path.
func parse(lines ...string) (list []Requirement) {
	for _, line := range lines {
		line, _, _ = strings.Cut(line, " #")
		line, _, _ = strings.Cut(line, " --")
		parts := requirement.FindStringSubmatch(strings.TrimSpace(line))
		if parts != nil && !strings.HasSuffix(parts[1], ".whl") && !strings.HasSuffix(parts[1], ".gz") {
			list = append(list, Requirement{Normal(parts[1]), strings.Join(strings.Fields(parts[2]), ""), strings.TrimSpace(parts[3])})
		}
	}
	return list
}

// Allows reports whether a version meets a specifier. What cannot be read is allowed.
func Allows(specifier, version string) bool {
	wanted, unreadable := pep440.NewSpecifiers(specifier)
	have, err := pep440.Parse(version)
	return unreadable != nil || err != nil || wanted.Check(have)
}

// Applies reports whether the marker is known to hold, given its variables' values.
func (r Requirement) Applies(variable func(name string) string) bool {
	marker := comparison.ReplaceAllStringFunc(r.Marker, func(text string) string {
		parts := comparison.FindStringSubmatch(text)
		return " " + strconv.FormatBool(compare(parts[1], variable(parts[1]), parts[2], parts[3])) + " "
	})
	for innermost.MatchString(marker) {
		marker = innermost.ReplaceAllStringFunc(marker, func(group string) string {
			return " " + strconv.FormatBool(holds(strings.Trim(group, "()"))) + " "
		})
	}
	return r.Marker == "" || holds(marker)
}

func compare(name, have, operator, want string) bool {
	switch {
	case have == "":
		return false
	case strings.HasSuffix(operator, "in"):
		return strings.Contains(want, have) == (operator == "in")
	case strings.HasSuffix(name, "_version"):
		return Allows(operator+want, have)
	}
	return operator == "==" && have == want || operator == "!=" && have != want
}

// holds decides truth values that are joined by `and` and `or`.
func holds(text string) bool {
	return slices.ContainsFunc(strings.Split(text, " or "), func(terms string) bool {
		return !slices.ContainsFunc(strings.Split(terms, " and "), func(term string) bool { return strings.TrimSpace(term) != "true" })
	})
}
