package mutate

import (
	"regexp"
	"strings"
	"testing"
)

func TestTripwireGuardsTheSmallestOptionalStretch(t *testing.T) {
	const wholeFile = "fn f() { g(); }"
	tripwires := regexp.MustCompile(`\s*(#!?\[assay_tripwire\]|(::core::)?compile_error! \{ "tripwire" \}\n?)`)
	// In want, ! stands for the tripwire.
	for name, c := range map[string]struct{ old, head, want string }{
		"no condition":        {"", wholeFile, wholeFile + "!"},
		"an item":             {"", "#[cfg(a)] #[inline] /* b */ #[c] fn f() { g(); }", "#[cfg(a)]! #[inline] /* b */ #[c] fn f() { g(); }"},
		"the item after it":   {"", "#[cfg(a)] use b; #[c] " + wholeFile, "#[cfg(a)] use b; #[c] " + wholeFile + "!"},
		"nested conditions":   {"", "#[cfg(a)] fn f() { #[cfg(b)] g(); }", "#[cfg(a)] fn f() { #[cfg(b)]! g(); }"},
		"an inner attribute":  {"", "mod m { #![cfg(a)] fn f() { g(); } }", "mod m { #![cfg(a)]! fn f() { g(); } }"},
		"an arm":              {"", "fn f() { match a { #[cfg(b)] C => true } }", "fn f() { match a { #[cfg(b)]! C => true } }"},
		"a branch of cfg!":    {"", "fn f() { if cfg!(a) {} else { g(); } }", "fn f() { if cfg!(a) {} else { #[cfg(not(a))]! g(); } }"},
		"an edit in cfg_if!":  {"cfg_if! { if #[cfg(a)] {\nb\n} }", "cfg_if! { if #[cfg(a)] {\nc\n} }", "cfg_if! { if #[cfg(a)] {!\nc\n} }"},
		"a deleted statement": {"fn f() {\n#[cfg(a)]\ng();\n}", "fn f() {\n}", "fn f() {\n#[cfg(a)]!\ng();\n}"},
	} {
		mutants := planOf(t, "a.rs", c.old, c.head).Mutants
		if len(mutants) != 1 {
			t.Errorf("%s: %d mutants, want one", name, len(mutants))
		} else if got := tripwires.ReplaceAllString(string(mutants[0].Tripwire.Apply([]byte(c.head))), "!"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTestsAmongTheCodeAreWatched(t *testing.T) {
	const old = "mod more;\n/// Adds.\n/// ```\n/// f();\n/// ```\nfn f() -> u8 { 1 }\n#[test]\nfn t() { f(); }\n"
	set, err := shipped()
	if err != nil {
		t.Fatal(err)
	}
	rust, _ := set.Of("a.rs")
	for name, c := range map[string]struct {
		from, to string
		want     bool
	}{
		"code":                {"{ 1 }", "{ 2 }", false},
		"prose":               {"Adds.", "Sums.", false},
		"a test's layout":     {"{ f(); }", "{\n    f();\n}", false},
		"a test's body":       {"{ f(); }", "{}", true},
		"an ignored test":     {"#[test]", "#[ignore]\n#[test]", true},
		"an ignored doc test": {"```", "```ignore", true},
		"a dropped module":    {"mod more;", "", true},
		"a deleted file":      {old, "", true},
	} {
		planner := NewPlanner(nil)
		if err := planner.Add(Input{Path: "a.rs", Language: rust, Old: []byte(old), New: []byte(strings.Replace(old, c.from, c.to, 1))}); err != nil {
			t.Fatal(err)
		}
		if got := planner.ChangesTests("a.rs"); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
