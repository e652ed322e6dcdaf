package language

import (
	"maps"
	"regexp"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

// ruleFile is any YAML file in a language's folder. The folder's files add up.
type ruleFile struct {
	// Extends names the languages whose rules, but not whose files, this one shares.
	Extends yamlfile.Strings  `yaml:"extends"`
	Grammar yamlfile.String   `yaml:"grammar"`
	Family  string            `yaml:"family"`
	Files   []yamlfile.String `yaml:"files"`
	Tests   []yamlfile.String `yaml:"tests"`

	IndentationMatters bool              `yaml:"indentation_matters"`
	Generated          []yamlfile.String `yaml:"generated"`
	Canary             string            `yaml:"canary"`
	Remark             string            `yaml:"remark"`
	Env                map[string]string `yaml:"env"`
	UnsetEnv           []string          `yaml:"unset_env"`
	ExampleFrame       string            `yaml:"example_frame"`

	Outline   []yamlfile.String       `yaml:"outline"`
	Arid      []aridEntry             `yaml:"arid"`
	AridCalls []yamlfile.String       `yaml:"arid_calls"`
	Questions []*regexp.Regexp        `yaml:"questions"`
	Tables    map[string][]tableEntry `yaml:"tables"`
	Operators []operatorEntry         `yaml:"operators"`
	Hosts     []hostEntry             `yaml:"hosts"`
	Optional  []optionalEntry         `yaml:"optional"`
}

type aridEntry struct {
	ID        string            `yaml:"id,required"`
	Query     yamlfile.String   `yaml:"query,required"`
	Operators []yamlfile.String `yaml:"operators"`
	InBulk    bool              `yaml:"in_bulk"`
	Examples  []Example         `yaml:"examples"`
}

type tableEntry struct {
	Match yamlfile.String `yaml:"match,required"`
	Gives string          `yaml:"gives,required"`
}

type operatorEntry struct {
	ID       yamlfile.String            `yaml:"id,required"`
	Query    yamlfile.String            `yaml:"query,required"`
	When     map[string]yamlfile.String `yaml:"when"`
	Unless   map[string]yamlfile.String `yaml:"unless"`
	Swap     map[string]string          `yaml:"swap"`
	With     *yamlfile.String           `yaml:"with"`
	Hint     yamlfile.String            `yaml:"hint,required"`
	Examples []Example                  `yaml:"examples"`
}

type hostEntry struct {
	Query    yamlfile.String `yaml:"query,required"`
	Template yamlfile.String `yaml:"template"`
	TopLevel bool            `yaml:"top_level"`
	Sealed   bool            `yaml:"sealed"`
	Reverts  bool            `yaml:"reverts"`
	Gauges   yamlfile.String `yaml:"gauges"`
}

type optionalEntry struct {
	Query    yamlfile.String `yaml:"query,required"`
	Tripwire yamlfile.String `yaml:"tripwire,required"`
}

// An Example shows a rule at work, or staying quiet. Its code goes into the
// language's example frame, unless it is given as a whole file.
type Example struct {
	At   yamlfile.Position
	Code string `yaml:"code"`
	File string `yaml:"file"`
	// Becomes lists, for an operator, the lines that it makes.
	Becomes []string `yaml:"becomes"`
	// Spares lists, for an arid rule, the text that it keeps from mutation.
	Spares []string `yaml:"spares"`
}

func (f *ruleFile) add(other ruleFile) {
	for _, field := range []struct{ into, from *string }{
		{&f.Family, &other.Family}, {&f.Canary, &other.Canary}, {&f.Remark, &other.Remark}, {&f.ExampleFrame, &other.ExampleFrame},
	} {
		if *field.from != "" {
			*field.into = *field.from
		}
	}
	f.Extends = append(f.Extends, other.Extends...)
	if other.Grammar.Value != "" {
		f.Grammar = other.Grammar
	}
	f.IndentationMatters = f.IndentationMatters || other.IndentationMatters
	f.Files, f.Tests = append(f.Files, other.Files...), append(f.Tests, other.Tests...)
	f.Generated, f.UnsetEnv = append(f.Generated, other.Generated...), append(f.UnsetEnv, other.UnsetEnv...)
	f.Outline, f.Hosts = append(f.Outline, other.Outline...), append(f.Hosts, other.Hosts...)
	f.Arid, f.AridCalls = append(f.Arid, other.Arid...), append(f.AridCalls, other.AridCalls...)
	f.Operators, f.Optional = append(f.Operators, other.Operators...), append(f.Optional, other.Optional...)
	f.Questions = append(f.Questions, other.Questions...)
	f.Env, f.Tables = merged(f.Env, other.Env), merged(f.Tables, other.Tables)
}

func merged[V any](a, b map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}
