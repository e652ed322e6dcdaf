package compiler

import (
	"regexp"
	"strings"
	"sync"

	"github.com/assay-gate/assay/evidence/shell"
)

// placeholder also matches the shell's own ${name}, so that it can be left alone.
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` ?\$?\{[a-z][a-z0-9_]*\}`) })

func placeholderName(match string) (name string, ours bool) {
	return strings.Trim(match, " {}"), !strings.Contains(match, "$")
}

// Fill returns a template's shell text. A name in given is replaced by that text as it
// is. A definition is replaced by its words, each quoted, since they come from the repository.
func (e *Evaluator) Fill(template Template, given map[string]string) string {
	return placeholder().ReplaceAllStringFunc(strings.TrimSpace(template.Value), func(match string) string {
		name, ours := placeholderName(match)
		if !ours {
			return match
		}
		text, isGiven := given[name]
		if !isGiven {
			text = shell.Join(wordsOf(e.definition(name)))
		}
		if text != "" && match[0] == ' ' {
			return " " + text
		}
		return text
	})
}
