package ingest

import (
	"iter"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/assay-gate/assay/evidence/model"
)

// A Tree is a repository's entries, sorted by path. Directories are implied by the paths in them.
type Tree []model.Entry

func newTree(entries []model.Entry) Tree {
	byPath := func(a, b model.Entry) int { return strings.Compare(a.Path, b.Path) }
	if !slices.IsSortedFunc(entries, byPath) {
		slices.SortFunc(entries, byPath)
	}
	return entries
}

// Entry returns the file, symlink or submodule at a path.
func (t Tree) Entry(name string) (model.Entry, bool) {
	if rest := t.from(name); len(rest) > 0 && rest[0].Path == name {
		return rest[0], true
	}
	return model.Entry{}, false
}

// Exists reports whether a path is an entry or a directory.
func (t Tree) Exists(name string) bool {
	_, found := t.Entry(name)
	return found || len(t.withPrefix(prefixOf(name))) > 0
}

// Children yields the names in a directory, and whether each is a directory.
func (t Tree) Children(dir string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		prefix := prefixOf(dir)
		for rest := t.withPrefix(prefix); len(rest) > 0; {
			name, _, isDir := strings.Cut(rest[0].Path[len(prefix):], "/")
			if !yield(name, isDir) {
				return
			}
			if rest = rest[1:]; isDir {
				rest = rest.past(prefix + name)
			}
		}
	}
}

// Glob yields the entries that match a pattern from dir. Only ** crosses a slash.
func (t Tree) Glob(dir, pattern string) iter.Seq[model.Entry] {
	return func(yield func(model.Entry) bool) {
		for _, pattern := range alternatives(pattern) {
			start := strings.IndexAny(pattern, wildcards)
			if start < 0 {
				if entry, found := t.Entry(path.Join(dir, pattern)); found && !yield(entry) {
					return
				}
				continue
			}
			fixed := strings.LastIndexByte(pattern[:start], '/') + 1
			prefix, pattern := prefixOf(path.Join(dir, pattern[:fixed])), pattern[fixed:]
			needle, deep, slashes := longestLiteral(pattern), strings.Contains(pattern, "**"), strings.Count(pattern, "/")
			for rest := t.withPrefix(prefix); len(rest) > 0; {
				entry, name := rest[0], rest[0].Path[len(prefix):]
				if rest = rest[1:]; !deep && strings.Count(name, "/") > slashes {
					rest = rest.past(prefix + strings.Join(strings.SplitN(name, "/", slashes+2)[:slashes+1], "/"))
				} else if strings.Contains(name, needle) && doublestar.MatchUnvalidated(pattern, name) && !yield(entry) {
					return
				}
			}
		}
	}
}

const wildcards = `*?[]{}\`

// alternatives spells out a pattern's braces, so that each result can be looked up or filtered cheaply.
func alternatives(pattern string) []string {
	const most, longest = 256, 1024 // a pattern can come from the repository
	if len(pattern) > longest {
		return nil
	}
	patterns := []string{pattern}
	for i := 0; i < len(patterns); {
		before, options, after := firstBraces(patterns[i])
		if options == nil {
			i++
			continue
		}
		if len(patterns)+len(options) > most {
			return nil
		}
		for j, option := range options {
			options[j] = before + option + after
		}
		patterns = slices.Replace(patterns, i, i+1, options...)
	}
	return patterns
}

// firstBraces splits a pattern around its first outermost braces.
func firstBraces(pattern string) (before string, options []string, after string) {
	start := strings.IndexByte(pattern, '{')
	for i, from, depth := start, start+1, 0; start >= 0 && i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '{':
			depth++
		case depth == 1 && c == ',':
			options, from = append(options, pattern[from:i]), i+1
		case depth == 1 && c == '}':
			return pattern[:start], append(options, pattern[from:i]), pattern[i+1:]
		case c == '}':
			depth--
		}
	}
	return "", nil, ""
}

// longestLiteral returns text that every match of the pattern holds.
func longestLiteral(pattern string) (longest string) {
	if strings.ContainsAny(pattern, `[\`) {
		return ""
	}
	for part := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return strings.ContainsRune(wildcards+"/", r) }) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

func prefixOf(dir string) string {
	if dir == "." {
		return ""
	}
	return dir + "/"
}

func (t Tree) from(name string) Tree {
	return t[sort.Search(len(t), func(i int) bool { return t[i].Path >= name }):]
}

// past returns the entries after those in a directory.
func (t Tree) past(dir string) Tree { return t.from(dir + string('/'+1)) }

func (t Tree) withPrefix(prefix string) Tree {
	rest := t.from(prefix)
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i].Path, prefix) })]
}
