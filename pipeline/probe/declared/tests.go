package declared

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/yamlfile"
)

// RunnerReport is the runner of a suite whose results are read from a report.
const RunnerReport = "report"

// Tests is a repository's tests.yaml.
type Tests struct {
	At       yamlfile.Position
	Version  yamlfile.String    `yaml:"version"`
	Packages []Package          `yaml:"packages"`
	Gate     model.GateSettings `yaml:"gate"`
	Settings
}

// A Package is a directory and the command that tests it.
type Package struct {
	At      yamlfile.Position
	Root    yamlfile.String   `yaml:"root"`
	Adapter yamlfile.String   `yaml:"adapter"` // after ParseTests, a runner's id or empty
	Command []string          `yaml:"command,required"`
	Report  *Report           `yaml:"report"`
	Paths   []yamlfile.String `yaml:"paths"`
}

// A Report is a results file that a Package's command writes.
type Report struct {
	Format yamlfile.String `yaml:"format"`
	Path   string          `yaml:"path"`
}

// ParseTests reads a tests.yaml. runners are the ids that an adapter may name.
func ParseTests(name string, data []byte, runners []string) (*Tests, error) {
	tests := &Tests{}
	err := yamlfile.Decode(name, data, tests)
	if err = cmp.Or(yamlfile.RequireVersion(tests.Version), err); err != nil {
		return nil, err
	}
	adapters := map[string]string{
		"go": "go-test", "node": "node-test", "node --test": "node-test", "cargo": "cargo-test",
		"junit": RunnerReport, "tap": RunnerReport, RunnerReport: RunnerReport, "": "",
	}
	for _, runner := range runners {
		adapters[runner] = runner
	}
	err = tests.check(tests.At)
	for i := range tests.Packages {
		err = cmp.Or(err, tests.Packages[i].settle(adapters, tests.At))
	}
	return tests, err
}

// settle checks a package, and spells its root and adapter in the one way that the Plan uses.
func (p *Package) settle(adapters map[string]string, file yamlfile.Position) error {
	p.Root.Value = path.Clean(p.Root.Value)
	runner, known := adapters[p.Adapter.Value]
	switch {
	case len(p.Command) == 0:
		return cmp.Or(p.At, file).Errorf("the command is empty; write its words, such as [go, test, ./...]")
	case len(p.Command) == 1 && strings.Contains(p.Command[0], " ") && !strings.Contains(p.Command[0], "/"):
		return p.At.Errorf("the command is a list of words, not shell text; write [%s]", strings.Join(strings.Fields(p.Command[0]), ", "))
	case !known:
		names := slices.DeleteFunc(slices.Collect(maps.Keys(adapters)), func(name string) bool { return name == "" })
		return p.Adapter.At.Errorf("unknown adapter %q; %s", p.Adapter.Value, yamlfile.Suggest(p.Adapter.Value, names))
	case runner == RunnerReport || p.Report != nil:
		p.Report = cmp.Or(p.Report, &Report{})
		format := &p.Report.Format
		if format.Value == "" {
			format.Value, format.At = p.Adapter.Value, p.At
		}
		if format.Value != "junit" && format.Value != "tap" {
			return format.At.Errorf("the report needs a format; write `report: {format: junit, path: FILE}`, or tap")
		}
		runner = RunnerReport
	}
	p.Adapter.Value = runner
	return cmp.Or(checkLocal(p.Root), checkPatterns(p.Paths))
}
