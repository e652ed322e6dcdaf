package cargotest

import "github.com/assay-gate/assay/pipeline/run/adapter"

var known = adapter.Knowledge[knowledge]("cargo")

// knowledge is rules/runners/cargo.yaml, which explains each field.
type knowledge struct {
	CargoValued   []string          `yaml:"cargo_valued,required"`
	LibtestValued []string          `yaml:"libtest_valued,required"`
	NextestValued []string          `yaml:"nextest_valued,required"`
	NextestRuns   []string          `yaml:"nextest_runs,required"`
	CargoSpelling map[string]string `yaml:"cargo_spelling,required"`
	Dropped       []string          `yaml:"dropped,required"`
	DeniedLints   []string          `yaml:"denied_lints,required"`
	EndlessLint   string            `yaml:"endless_lint,required"`
	OwnFaults     []string          `yaml:"own_faults,required"`
}
