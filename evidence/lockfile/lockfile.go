// Package lockfile reads the versions that a lockfile pins.
package lockfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/modfile"
)

// A Package is an exact version that a lockfile pins.
type Package struct {
	Name, Version string
	Line          int
}

var readers = map[string]func(text string) ([]Package, error){
	"python": readPythonLock, "pipenv": readPipenv, "requirements": readRequirements,
	"npm": readNPM, "pnpm": readPNPM, "yarn": readYarn, "bun": readBun, "bun-binary": refuseBinaryBun,
	"go": readGoMod, "cargo": readCargo,
}

// Read lists each pinned version once, in order, and leaves out the project's own packages.
// With an error it returns those that it could read.
func Read(format string, content []byte) ([]Package, error) {
	read := readers[format]
	if read == nil {
		return nil, fmt.Errorf("there is no lockfile format %q", format)
	}
	packages, err := read(strings.ReplaceAll(strings.TrimPrefix(string(content), "\uFEFF"), "\r\n", "\n"))
	slices.SortFunc(packages, func(a, b Package) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Version, b.Version), a.Line-b.Line)
	})
	return slices.CompactFunc(packages, func(a, b Package) bool { return a.Name == b.Name && a.Version == b.Version }), err
}

// keyLines returns the first line on which each key of a JSON or YAML mapping starts.
func keyLines(text string) map[string]int {
	lines := map[string]int{}
	for i, line := range strings.Split(text, "\n") {
		key, _, _ := strings.Cut(strings.TrimSpace(line)+" ", ": ")
		if key = strings.Trim(key, `"'`); lines[key] == 0 {
			lines[key] = i + 1
		}
	}
	return lines
}

// readTables reads the [[package]] tables whose source is a registry.
func readTables(text string, published func(source any) bool) (packages []Package, err error) {
	var document struct {
		Package []struct {
			Name, Version string
			Source        any
		}
	}
	err = toml.Unmarshal([]byte(text), &document)
	var lines []int
	for i, line := range strings.Split(text, "\n") {
		if line == "[[package]]" {
			lines = append(lines, i+2)
		}
	}
	lines = append(lines, make([]int, len(document.Package))...)
	for i, p := range document.Package {
		if p.Version != "" && published(p.Source) {
			packages = append(packages, Package{Name: p.Name, Version: p.Version, Line: lines[i]})
		}
	}
	return packages, err
}

func readCargo(text string) ([]Package, error) {
	return readTables(text, func(source any) bool { return source != nil })
}

func readGoMod(text string) (packages []Package, _ error) {
	file, err := modfile.Parse("go.mod", []byte(text), nil)
	if err != nil {
		return nil, err
	}
	for _, required := range file.Require {
		used := required.Mod
		for _, replaced := range file.Replace {
			if replaced.Old.Path == required.Mod.Path && (replaced.Old.Version == "" || replaced.Old.Version == required.Mod.Version) {
				used = replaced.New
			}
		}
		if used.Version != "" {
			packages = append(packages, Package{Name: used.Path, Version: used.Version, Line: required.Syntax.Start.Line})
		}
	}
	return packages, nil
}
