package results

import (
	"regexp"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

var known = adapter.Knowledge[knowledge]("output")

// knowledge is rules/runners/output.yaml, which explains each field.
type knowledge struct {
	NotAFailure *regexp.Regexp `yaml:"not_a_failure,required"`
	ErrorLine   *regexp.Regexp `yaml:"error_line,required"`
	CommandLine *regexp.Regexp `yaml:"command_line,required"`
}
