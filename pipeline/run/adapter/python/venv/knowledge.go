package venv

import (
	"regexp"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// Known serves the runners too.
var Known = adapter.Knowledge[Knowledge]("python")

// Knowledge is rules/runners/python.yaml, which explains each field.
type Knowledge struct {
	OldestPython    string            `yaml:"oldest_python,required"`
	Identity        []string          `yaml:"identity,required"`
	Modules         map[string]string `yaml:"modules,required"`
	Samples         *regexp.Regexp    `yaml:"samples,required"`
	ProvidedBy      []string          `yaml:"provided_by,required"`
	Variants        []string          `yaml:"variants,required"`
	Seeded          []string          `yaml:"seeded,required"`
	Makers          []string          `yaml:"makers,required"`
	DistantMakers   []string          `yaml:"distant_makers,required"`
	PytestOverrides map[string]any    `yaml:"pytest_overrides,required"`
}
