package jvm

import (
	"regexp"
	"strings"
	"sync"

	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/rules"
)

// knowledge is rules/runners/jvm.yaml, which explains each field.
type knowledge struct {
	JVMOptions    []string      `yaml:"jvm_options"`
	StrictOptions string        `yaml:"strict_options,required"`
	Maven         toolKnowledge `yaml:"maven,required"`
	Gradle        toolKnowledge `yaml:"gradle,required"`
}

type toolKnowledge struct {
	Judges  []string `yaml:"judges"`
	Never   []string `yaml:"never"`
	Missing []string `yaml:"missing"`
	Options []string `yaml:"options"`
}

var loadKnowledge = sync.OnceValues(func() (known knowledge, err error) {
	const file = "runners/jvm.yaml"
	data, err := rules.Files.ReadFile(file)
	if err == nil {
		err = yamlfile.Decode("rules/"+file, data, &known)
	}
	return known, err
})

// patterns turns names with stars into regular expressions.
func patterns(names []string) []string {
	expressions := make([]string, len(names))
	for i, name := range names {
		expressions[i] = strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, ".*")
	}
	return expressions
}
