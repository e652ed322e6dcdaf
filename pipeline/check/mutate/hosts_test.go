package mutate

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
)

func TestSealedHostKeepsOthersOut(t *testing.T) {
	for source, want := range map[string][]string{
		"fn f() { g(1) }":                      {"1", "g(1)", "{ g(1) }"},
		"const fn f() { g(1) }":                {"{ g(1) }"},
		"const A: B = g(1);":                   nil,
		"fn f() { const A: B = g(1); }":        {"{ const A: B = g(1); }"},
		"const fn f() { g(const { h(1) }) }":   {"{ g(const { h(1) }) }"},
		"static A: B = Lazy::new(|| g(1, a));": {"1", "g(1, a)"},
	} {
		var got []string
		for _, host := range planOf(t, "a.rs", "", source).Mutants[0].Hosts {
			got = append(got, host.Of([]byte(source)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestRevertIsHostedOnlyIfItsBracketsPairUp(t *testing.T) {
	for name, c := range map[string]struct {
		old, head string
		want      int
	}{
		"a value":     {"fn f() -> A {\n{\nb(')')\n}\n}", "fn f() -> A {\n{\nc\n}\n}", 1},
		"an opening":  {"fn f() -> A {\nb(\nd)\n}", "fn f() -> A {\nc(\nd)\n}", 0},
		"a signature": {"fn f(a: B) -> A\n{ a }", "fn f(a: C) -> A\n{ a }", 0},
	} {
		m := planOf(t, "a.rs", c.old, c.head).Mutants[0]
		if m.Operator != Revert || len(m.Hosts) != c.want || c.want > 0 && m.Hosts[0].End != len(c.head) {
			t.Errorf("%s: got a %s in %v", name, m.Operator, m.Hosts)
		}
	}
}

func TestOnlyWhatHasNoEffectsIsGauged(t *testing.T) {
	frames := map[string]string{"a.py": "ok = X > 1", "a.js": "ok = X > 1", "a.go": "package a\nfunc f() { ok = X > 1 }", "a.rs": "fn f() { ok = X > 1; }", "A.java": "class A { void f() { ok = X > 1; } }"}
	for operand, want := range map[string]bool{"a": true, "((a + b))": true, "a.b": true, "next(a)": false, "a.get()": false, "a[b](c)": false, "a((b))": false} {
		for path, frame := range frames {
			source := strings.Replace(frame, "X", operand, 1)
			mutants := planOf(t, path, "", source).Mutants
			i := slices.IndexFunc(mutants, func(m *model.Mutant) bool { return m.Operator == "boundary" })
			if i >= 0 && (mutants[i].Gauge.Of([]byte(source)) == operand+" > 1") != want || i < 0 && want {
				t.Errorf("%s: %s should be gauged: %v", path, source, want)
			}
		}
	}
}
