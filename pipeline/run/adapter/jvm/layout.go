package jvm

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
)

// A layout is what a whole build says of a commit's parts. Its paths are from the repo's root.
type layout struct {
	folders    map[string]string   // by part
	products   map[string][]string // by part
	dependants map[string][]string // by part
	compilers  map[string][]string // the parts that compile each file
	tests      map[string][]string // the source files of tests, by their name without its suffix
}

func layoutOf(ledger records, root string) *layout {
	l := &layout{
		folders: map[string]string{}, products: map[string][]string{}, dependants: map[string][]string{},
		compilers: map[string][]string{}, tests: map[string][]string{},
	}
	relative := func(path string) string { path, _ = filepath.Rel(root, path); return path }
	for _, fields := range ledger.of("part", 2) {
		l.folders[fields[0]] = relative(fields[1])
	}
	for _, fields := range ledger.of("needs", 2) {
		l.dependants[fields[1]] = append(l.dependants[fields[1]], fields[0])
	}
	for _, fields := range ledger.of("compiles", 2) {
		file := relative(fields[1])
		l.compilers[file] = append(l.compilers[file], fields[0])
	}
	for _, fields := range ledger.of("test-source", 2) {
		name := strings.TrimSuffix(filepath.Base(fields[1]), filepath.Ext(fields[1]))
		l.tests[name] = append(l.tests[name], relative(fields[1]))
	}
	for _, fields := range ledger.of("makes", 2) {
		// A part may build into the folder of its own sources.
		if product := relative(fields[1]); filepath.IsLocal(product) && !l.holdsSource(product) {
			l.products[fields[0]] = append(l.products[fields[0]], product)
		}
	}
	return l
}

func (l *layout) holdsSource(product string) bool {
	for _, folder := range l.folders {
		if _, inside := model.From(product, folder); inside {
			return true
		}
	}
	return false
}

// affectedBy returns the parts that compile the file, and all that depend on those.
// Any part may take in a file that none compiles, such as a resource.
func (l *layout) affectedBy(file string) []string {
	if file != "" && len(l.compilers[file]) == 0 {
		return slices.Sorted(maps.Keys(l.folders))
	}
	var affected []string
	for pending := slices.Clone(l.compilers[file]); len(pending) > 0; pending = pending[1:] {
		if part := pending[0]; !slices.Contains(affected, part) {
			affected, pending = append(affected, part), append(pending, l.dependants[part]...)
		}
	}
	return affected
}

// sourceOf returns the file that a unit's test class is written in, or "".
func (l *layout) sourceOf(unit, class string) string {
	_, outermost := pathsOf(class)
	for _, file := range l.tests[filepath.Base(outermost)] {
		if strings.HasSuffix(file, "/"+outermost+filepath.Ext(file)) && model.Below(file, unit) {
			return file
		}
	}
	return ""
}

// pathsOf returns the paths, less their suffix, of a class and of the top-level class that holds it.
func pathsOf(class string) (own, outermost string) {
	own = strings.ReplaceAll(class, ".", "/")
	outermost, _, _ = strings.Cut(own, "$")
	return own, outermost
}
