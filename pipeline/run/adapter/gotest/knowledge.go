package gotest

import "github.com/assay-gate/assay/pipeline/run/adapter"

var known = adapter.Knowledge[knowledge]("go")

// knowledge is rules/runners/go.yaml, which explains each field.
type knowledge struct {
	Flags map[role]struct {
		Switches []string `yaml:"switches"`
		Valued   []string `yaml:"valued"`
	} `yaml:"flags,required"`
}
