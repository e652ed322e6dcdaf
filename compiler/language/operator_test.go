package language

import (
	"strings"
	"testing"
)

type captured map[string]string

func (c captured) text(name string) (string, bool) {
	text, found := c[name]
	return text, found
}

func operatorWith(t *testing.T, fields string) *Operator {
	t.Helper()
	program, err := programOf(`
grammar: go
outline: ["(function_declaration name: (_) @name) @function"]
tables: {plural: [{match: '^(.*)y$', gives: '${1}ies'}, {match: '^[a-z]+$', gives: '${0}s'}]}
operators: [{id: a, query: "(block (_) @part) @site", ` + fields + `}]`)
	if err != nil {
		t.Fatal(err)
	}
	return program.Rules[len(program.Rules)-1].Operator
}

func TestWhatAnOperatorPutsInPlace(t *testing.T) {
	const declines = "it declines"
	for fields, bySite := range map[string]map[string]string{
		"swap: {a: b}":                        {"a": "b", "b": declines},
		"with: '{name}({site}){ }'":           {"a": "f(a){ }"},
		"with: '{before}{after}{site}'":       {"a": declines},
		"with: '{part|plural}'":               {"a": declines},
		"with: '{site|plural}'":               {"city": "cities", "town": "towns", "1": declines},
		"with: x, when: {site: ^a, name: ^f}": {"ab": "x", "ba": declines},
		"with: x, unless: {site: ^a}":         {"ab": declines, "ba": "x"},
		"with: '{site|next}'": {
			"0": "1", "1_000": "1001", "0b11": "4", "0XFE": "0Xff", "383": "384", "511": "512", "1.5": declines,
			"127": "126", "0xff": "0xfe", "32767": "32766", "65535": "65534", "0x7fffffff": "0x7ffffffe", "0xffffffff": "0xfffffffe",
			"0x7fffffffffffffff": "0x7ffffffffffffffe", "0xffffffffffffffff": "0xfffffffffffffffe",
		},
	} {
		operator := operatorWith(t, "hint: h, "+fields)
		for site, want := range bySite {
			got, applies := operator.Replace(captured{"site": site, "name": "f"}.text)
			if !applies {
				got = declines
			}
			if got != want {
				t.Errorf("%s, at %s: got %q, want %q", fields, site, got, want)
			}
		}
	}
}

func TestAHintShowsCodeOnOneShortLine(t *testing.T) {
	operator := operatorWith(t, "with: x, hint: 'where {site} holds'")
	for code, want := range map[string]string{
		"a &&\n\tb":             "a && b",
		strings.Repeat("é", 48): strings.Repeat("é", 48),
		strings.Repeat("é", 49): strings.Repeat("é", 45) + "...",
	} {
		if got := operator.Hint(captured{"site": code}.text); got != "where "+want+" holds" {
			t.Errorf("got %q, want it to show %q", got, want)
		}
	}
}
