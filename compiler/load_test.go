package compiler

import (
	"slices"
	"testing"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

func load(layers ...string) (*Rules, error) {
	var named []Layer
	for _, text := range layers {
		named = append(named, Layer{"own.yaml", []byte(text)})
	}
	return Load(named...)
}

const detector = "detectors:\n  - id: mine\n    tier: toolchain\n    files: [x]\n"

func TestLayers(t *testing.T) {
	shipped, _ := load()
	before := shipped.IDs()
	rules, err := load(
		detector+"  - {id: make, tier: runner, files: [Build]}\ndisable: [just]\nignore_dirs: [Old*]\nmax_depth: 0",
		"disable: [just, uv]",
	)
	if err != nil {
		t.Fatal(err)
	}
	ids := rules.IDs()
	if ids[0] != "mine" || ids[1] != "make" || rules.Detectors[1].Files[0].Value != "Build" || slices.Contains(ids, "uv") || len(ids) != len(before)-1 {
		t.Errorf("the detectors are %v", ids)
	}
	if rules.Depth != 0 || !rules.Ignores("oldest") || !rules.Ignores("Vendor") || rules.Ignores("web") {
		t.Errorf("depth %d, ignoring %v", rules.Depth, rules.IgnoreDirs)
	}
	if again, _ := load("max_depth: 1"); !slices.Equal(again.IDs(), before) {
		t.Errorf("a layer changed the shipped rules to %v", again.IDs())
	}
}

// unchecked lays one file over the shipped rules, and compiles only what a test goes on to use.
func unchecked(t *testing.T, text string) *Rules {
	t.Helper()
	rules, err := build([]Layer{{"own.yaml", []byte(text)}})
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestALayerComesBeforeOrReplacesWhatIsShipped(t *testing.T) {
	shipped, _ := load()
	rules := unchecked(t, `
max_depth: 4
detectors: [~, {id: just, tier: runner, files: [Mine]}]
tools: [~, {names: [jest, mine], family: own, runner: a, uses: [{runner: b}]}]
families: {go: {border: mine}}
task_files: {make: ~}
traits: {watch: mine}
ci: {files: [mine]}
leftovers: [{advice: mine}]
objections: [{when: "true", why: mine}]
preferences: [{prefer: "true", why: mine}]
amendments: [{when: "true", run: mine}]`)
	for part, got := range map[string]string{
		"tools": rules.Tool("jest").Names[1], "families": rules.Families["go"].Border, "traits": rules.Traits["watch"].Value, "ci": rules.CI.Files[0],
		"leftovers": rules.Leftovers[0].Advice, "objections": rules.Objections[0].Why, "preferences": rules.Preferences[0].Why, "amendments": rules.Amendments[0].Run.Value,
	} {
		if got != "mine" {
			t.Errorf("%s: got %q", part, got)
		}
	}
	if _, kept := rules.TaskFiles["make"]; kept || rules.Depth != 4 || len(rules.Objections) != len(shipped.Objections)+1 || !slices.Equal(rules.IDs(), shipped.IDs()) {
		t.Errorf("make's tasks are kept: %t; depth %d; %d objections; detectors %v", kept, rules.Depth, len(rules.Objections), rules.IDs())
	}
	runners := rules.Runners()
	if _, nameless := runners[""]; nameless || runners["a"] != "own" || runners["b"] != "own" || runners["go-test"] != "go" {
		t.Errorf("the runners are %v", runners)
	}
}

func TestTheShippedRulesAreLoadedOnce(t *testing.T) {
	first, _ := load()
	if second, _ := load(); first != second {
		t.Error("they were loaded twice")
	}
}

func TestLookingUpNames(t *testing.T) {
	rules := unchecked(t, "ignore_dirs: ['Odd[']\ndisable: [just]")
	if rules.Tool("python3.12") != rules.Tool("python") || rules.Tool("rebar3") == nil || rules.Tool("unheard-of") != nil || rules.IDs()[0] != "make" {
		t.Error("a tool is not found by its name, less a version")
	}
	for name, want := range map[string]bool{".git": true, "odd[": true, "Unit_TESTS": true, "odd": false} {
		if rules.Ignores(name) != want {
			t.Errorf("ignoring %s is not %t", name, want)
		}
	}
	if !rules.Regexp(yamlfile.Literal("", "^b$")).MatchString("a\nb\nc") {
		t.Error("^ and $ do not match at each line")
	}
}

func TestExamplesAreParsedOnlyWhenAskedFor(t *testing.T) {
	rules := unchecked(t, detector+"    examples: [{files: {x: own}}]")
	own, shipped := rules.Detectors[0], rules.Detectors[1]
	if examples, err := own.AllExamples(); len(examples) != 1 || examples[0].Files["x"] != "own" {
		t.Errorf("its own examples are %+v (%v)", examples, err)
	}
	if examples, err := shipped.AllExamples(); len(examples) == 0 || len(shipped.Examples) > 0 {
		t.Errorf("%s has %d examples (%v), and %d were loaded with it", shipped.ID, len(examples), err, len(shipped.Examples))
	}
}
