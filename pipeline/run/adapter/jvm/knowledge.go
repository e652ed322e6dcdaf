package jvm

import (
	"regexp"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// knowledge is rules/runners/jvm.yaml, which explains each field.
type knowledge struct {
	JVMOptions    []string      `yaml:"jvm_options"`
	StrictOptions string        `yaml:"strict_options,required"`
	Fast          fastKnowledge `yaml:"fast,required"`
	Maven         toolKnowledge `yaml:"maven,required"`
	Gradle        toolKnowledge `yaml:"gradle,required"`
}

type fastKnowledge struct {
	WorkerOptions   []string `yaml:"worker_options"`
	IdleOptions     []string `yaml:"idle_options"`
	RefusedOptions  []string `yaml:"refused_options"`
	Harmless        []string `yaml:"harmless"`
	RunByBuilds     []string `yaml:"run_by_builds"`
	PlacingOptions  []string `yaml:"placing_options"`
	OptionVariables []string `yaml:"option_variables"`
	Collectors      []string `yaml:"collectors"`
	Collector       string   `yaml:"collector,required"`
	Witnessed       []struct {
		Operator string `yaml:"operator,required"`
		Before   string `yaml:"before"`
		After    string `yaml:"after"`
	} `yaml:"witnessed"`
}

type toolKnowledge struct {
	Opaque     []string          `yaml:"opaque"`
	Bystanders []string          `yaml:"bystanders"`
	Foreign    []string          `yaml:"foreign"`
	Judges     []string          `yaml:"judges"`
	Never      []string          `yaml:"never"`
	Missing    []string          `yaml:"missing"`
	Options    []string          `yaml:"options"`
	Valued     []string          `yaml:"valued"`
	Instead    map[string]string `yaml:"instead"`
}

var loadKnowledge = adapter.Knowledge[knowledge]("jvm")

// among reports whether one of the names with stars fits text.
func among(text string, names []string) bool {
	return len(names) > 0 && regexp.MustCompile(`^(?s:`+strings.Join(patterns(names), "|")+`)$`).MatchString(text)
}

// patterns turns names with stars into regular expressions.
func patterns(names []string) []string {
	expressions := make([]string, len(names))
	for i, name := range names {
		expressions[i] = strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, ".*")
	}
	return expressions
}
