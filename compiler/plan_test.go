package compiler

import (
	"fmt"
	"strings"
	"testing"
)

func TestReadPlan(t *testing.T) {
	const head = "define: {port: 'string(yaml(\"a.yml\").port)', twice: port + port}\n" + detector + "    "
	for fields, want := range map[string]string{
		"when: exists('unread') && grep('*.cfg', 'x') && grep(dir, 'y')": "[{*.cfg text}]",
		"workspace: '[twice, text(\"b\"), text(\"b\")]'":                 "[{a.yml yaml} {b text}]",
		"setup: [{run: 'x {port}', when: 'has(ini(\"c\").d)'}]":          "[{c ini} {a.yml yaml}]",
		"reader: npm\n    test: [{run: x}, {run: y, reader: hatch}]":     "[{package.json json} {hatch.toml toml} {pyproject.toml toml}]",
		"when: nonsense": `[] own.yaml:6:11: unknown name "nonsense"`,
	} {
		rules := unchecked(t, head+fields)
		if got := fmt.Sprintln(rules.ReadPlan(rules.Detectors[0])); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %swant %s", fields, got, want)
		}
	}
}
