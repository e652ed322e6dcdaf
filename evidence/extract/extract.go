// Package extract turns a file's bytes into a fact. Each format has its own file here.
package extract

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/shell"
)

// The formats.
const (
	Text = "text"
	JSON = "json"
	TOML = "toml"
	YAML = "yaml"
	INI  = "ini"
	Make = "make"
	Just = "just"
)

// Limits on one file, which bound the time and memory that parsing takes.
const (
	MaxYAMLNodes = 50_000
	maxValues    = 500_000
	maxDepth     = 100
	maxBrackets  = 5_000 // far past maxDepth, since brackets in strings count too
)

var errTooDeep = fmt.Errorf("it is nested more than %d levels deep", maxDepth)

type extractor struct {
	version int // raise it when the same bytes would give another fact
	limit   int // of values and lines; 0 for a format that builds nothing
	parse   func(text string) (model.Fact, error)
}

func extractors() map[string]extractor {
	return map[string]extractor{
		Text: {1, 0, func(text string) (model.Fact, error) { return model.Fact{Text: text}, nil }},
		JSON: {1, maxValues, parseJSON},
		TOML: {1, maxValues, parseTOML},
		YAML: {1, MaxYAMLNodes, parseYAML},
		INI:  {2, maxValues, parseINI},
		Make: {2, maxValues, parseMakefile},
		Just: {2, maxValues, parseJustfile},
	}
}

// Formats lists the formats that can be read.
func Formats() []string { return slices.Sorted(maps.Keys(extractors())) }

// Name identifies a format's extractor and its version.
func Name(format string) string { return fmt.Sprint(format, "/", extractors()[format].version) }

// Fact reads content in a format. If that fails, the fact says why.
func Fact(format string, content []byte) model.Fact {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	reader, text := extractors()[format], strings.ReplaceAll(string(decoded), "\r\n", "\n")
	if err == nil && reader.limit > 0 {
		err = checkSize(text, reader.limit)
	}
	var fact model.Fact
	if err == nil {
		fact, err = reader.parse(text)
	}
	if err != nil {
		fact = model.Fact{Unexamined: fmt.Sprintf("cannot be read as %s: %v", format, err)}
	}
	fact.Bytes = len(content)
	return fact
}

// checkSize refuses a crowded file before a parser builds anything from it.
func checkSize(text string, limit int) error {
	separators := 0
	for _, separator := range []string{"\n", ",", "[", "{"} {
		separators += strings.Count(text, separator)
	}
	if separators > limit {
		return tooMany(limit)
	}
	if shell.Nesting(text) > maxBrackets {
		return errTooDeep
	}
	return nil
}

func tooMany(limit int) error { return fmt.Errorf("it holds more than %d values and lines", limit) }

// lineIndex returns a function from a byte offset of text to its line.
func lineIndex(text string) func(offset int) int {
	var breaks []int
	for offset := range len(text) {
		if text[offset] == '\n' {
			breaks = append(breaks, offset)
		}
	}
	return func(offset int) int {
		before, _ := slices.BinarySearch(breaks, offset)
		return before + 1
	}
}

// A mapIndex finds keys in maps under construction, so that building stays linear.
type mapIndex map[mapKey]int

type mapKey struct {
	in  *model.Value
	key string
}

func (m mapIndex) get(in *model.Value, key string) *model.Value {
	if i, ok := m[mapKey{in, key}]; ok {
		return in.Items[i]
	}
	return nil
}

// set adds an entry. The last of a repeated key wins.
func (m mapIndex) set(in *model.Value, key string, value *model.Value) {
	if i, ok := m[mapKey{in, key}]; ok {
		in.Items[i] = value
		return
	}
	m[mapKey{in, key}] = len(in.Items)
	in.Keys, in.Items = append(in.Keys, key), append(in.Items, value)
}
