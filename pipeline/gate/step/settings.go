package step

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/extract"
	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// GateTable returns the gate's settings in a pyproject.toml, or nil.
func GateTable(pyproject *model.Fact) *model.Value {
	return cmp.Or(pyproject.Data.Get("tool", "assay", "gate"), pyproject.Data.Get("tool", "sdetkit", "gate"))
}

// given returns the arguments that a flag or a setting has for a step, and where they are from.
func (p *Project) given(id, dir string) (args []string, from string) {
	name, _, _ := strings.Cut(id, ":")
	if args, found := p.Args[name]; found {
		return args, "command line"
	}
	for _, key := range []string{id, name} {
		if args, found := p.Plan.Settings.Gate.Args[key]; found {
			return args, "tests.yaml"
		}
	}
	if value := GateTable(p.Files.Fact(path.Join(dir, "pyproject.toml"), extract.TOML)).Get(p.Catalog.Python.Settings[name]); value != nil {
		return texts(value), "pyproject.toml"
	}
	return nil, ""
}

// CheckGateTables refuses a setting in pyproject.toml that would otherwise be passed over unseen.
func (p *Project) CheckGateTables() error {
	known := slices.Compact(slices.Sorted(maps.Values(p.Catalog.Python.Settings)))
	for _, dir := range p.Dirs() {
		file := path.Join(dir, "pyproject.toml")
		for key, value := range GateTable(p.Files.Fact(file, extract.TOML)).Pairs() {
			at := yamlfile.Position{File: file, Line: value.Line, Column: 1}
			switch {
			case slices.Contains(p.Catalog.Python.ForeignSettings, key):
			case !slices.Contains(known, key):
				return at.Errorf("the gate has no setting %q; %s", key, yamlfile.Suggest(key, known))
			case value.Kind != model.KindList:
				return at.Errorf("%s must be a list of strings", key)
			}
		}
	}
	return nil
}
