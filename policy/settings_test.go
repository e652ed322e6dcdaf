package policy

import (
	"fmt"
	"strings"
	"testing"
)

func TestEachSettingIsTheStricterOfTwo(t *testing.T) {
	const none = "accept: {person: [], agent: [], "
	for _, c := range []struct{ one, other, want string }{
		{none + "}", "block: []", "{[] [] {[] [] 0 false false} {false}}"},
		{none + "expire_days: 1}", "block: []", "{[] [] {[] [] 1 false false} {false}}"},
		{none + "expire_days: 30}", "accept: {expire_days: 7}", "{[] [] {[] [] 7 false false} {false}}"},
		{none + "passkey: true, with_change: true}", "hook: {stop_on_incomplete: true}", "{[] [] {[] [] 0 true false} {true}}"},
		{none + "with_change: true}", "accept: {with_change: true}", "{[] [] {[] [] 0 false true} {false}}"},
		{none + "}", "block: [unchecked]\nsensitive: [a]", "{[unchecked] [a] {[] [] 0 false false} {false}}"},
		{"accept: {person: [unchecked, suspicion], agent: [proven_miss]}", "accept: {person: [suspicion]}", "{[] [] {[suspicion] [proven_miss] 0 false false} {false}}"},
	} {
		for _, layers := range [][]Layer{{layer(c.one), layer(c.other)}, {layer(c.other), layer(c.one)}} {
			policy, err := Compile(layers...)
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(policy.Settings); got != c.want {
				t.Errorf("%s with %s:\n got %s\nwant %s", c.one, c.other, got, c.want)
			}
		}
	}
}

func TestMistakesInTheSettings(t *testing.T) {
	for text, want := range map[string]string{
		"version: 2\nnewer: true":                  "p:1:10: this Assay reads version 1",
		"version: 1\nblock: [suspicion]":           `p:2:9: "suspicion" is not a kind of finding that a policy decides`,
		"version: 1\nsensitive: ['']":              `p:2:13: "" is not a glob`,
		"version: 1\naccept: {expire_days: -1}":    "p:2:9: expire_days cannot be negative",
		"version: 1\naccept: {person: [suspicon]}": `did you mean "suspicion"?`,
	} {
		if _, err := Compile(Layer{Settings: &File{"p", []byte(text)}}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v\nwant %s", text, err, want)
		}
	}
}
