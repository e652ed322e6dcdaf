package node

import (
	"regexp"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

var known = adapter.Knowledge[knowledge]("node")

// knowledge is rules/runners/node.yaml, which explains each field.
type knowledge struct {
	Identity     []string         `yaml:"identity,required"`
	Build        []string         `yaml:"build,required"`
	SourceFile   *regexp.Regexp   `yaml:"source_file,required"`
	OutputFolder *regexp.Regexp   `yaml:"output_folder,required"`
	Runners      map[string]usage `yaml:"runners,required"`
}

// A usage is how people call one runner.
type usage struct {
	Programs   []string          `yaml:"programs,required"`
	Verbs      []string          `yaml:"verbs"`
	OldestNode string            `yaml:"oldest_node,required"`
	OneProcess *regexp.Regexp    `yaml:"one_process"`
	TakesLists bool              `yaml:"takes_lists"`
	Roles      map[role][]string `yaml:"roles,required"`
}
