package yamlfile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A Position is a place in a file. Lines and columns count from 1.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Errorf returns an *Error at p.
func (p Position) Errorf(format string, args ...any) error {
	return &Error{At: p, Message: fmt.Sprintf(format, args...)}
}

// An Error is a mistake in a file that a person wrote.
type Error struct {
	At      Position
	Message string
}

func (e *Error) Error() string { return e.At.String() + ": " + e.Message }

// Suggest ends a message about an unknown word: `did you mean "x"?` if one of
// the known words is close to it, and otherwise the choices.
func Suggest(word string, known []string) string {
	const mostListed = 16
	known = slices.Sorted(slices.Values(known))
	closest, least := "", max(2, len(word)/3)+1
	for _, candidate := range known {
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate)); distance < min(least, len(candidate)) {
			closest, least = candidate, distance
		}
	}
	switch {
	case closest != "":
		return fmt.Sprintf("did you mean %q?", closest)
	case len(known) == 0:
		return "none is defined"
	case len(known) > mostListed:
		known = append(known[:mostListed], "...")
	}
	return "use one of: " + strings.Join(known, ", ")
}
