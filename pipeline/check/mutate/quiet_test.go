package mutate

import (
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/syntax/syntaxtest"
)

func TestAListOfWordsGetsOneMutant(t *testing.T) {
	t.Setenv("PATH", syntaxtest.Build(t))
	const words = "\n\"a\",\n\"b\",\n\"c\"\n"
	for path, text := range map[string]string{
		"A.java":  "class A {\nstatic final Set<String> S = Stream.of(" + words + ").collect(toSet());\n}\n",
		"B.java":  "class B {\nstatic final List<String> S = Arrays.asList(" + words + ");\n}\n",
		"a.kt":    "val S = setOf(" + words + ")\n",
		"a.scala": "object A {\nval s = Set(" + words + ")\n}\n",
		"a.py":    "S = frozenset([" + words + "])\n",
	} {
		if plan := planOf(t, path, "", text); strings.Count(summary(plan), "constant") != 1 {
			t.Errorf("%s: %s", path, summary(plan))
		}
	}
}

func TestDeclarationsThatAreDueNoMutant(t *testing.T) {
	const constrained = "// +build linux\n\npackage p\n"
	for path, versions := range map[string][2]string{
		"p.go": {constrained, "//go:build linux\n" + constrained},
		"a.rb": {"", "module A\n  VERSION = \"1.0\"\n  module_function :a, :b\n  private :c\nend\n"},
	} {
		if plan := planOf(t, path, versions[0], versions[1]); len(plan.Regions) > 0 {
			t.Errorf("%s: %s", path, summary(plan))
		}
	}
	if got := summary(planOf(t, "p.go", "//go:build linux\n"+constrained, "//go:build unix\n"+constrained)); got != "1:revert" {
		t.Errorf("an edited constraint: %s", got)
	}
}

func TestCTestsWithoutASeparator(t *testing.T) {
	set, err := shipped()
	if err != nil {
		t.Fatal(err)
	}
	for want, names := range map[bool]string{
		true: "xmltest.cpp footest.c src/jsontest.cc runtests.c parsertest.c hashtest.c myunittest.c sockettest.c datatest.cxx",
		false: "latest.c greatest.c contest.cpp contests.c attest.c protest.c fastest.c shortest.c lightest.c " +
			"hittest.cpp backtest.cpp ttest.c ztest.c memtest.c speedtest.c depthtest.cpp doctest.cpp gtest.h xmltest.h",
	} {
		for name := range strings.FieldsSeq(names) {
			if l, _ := set.Of(name); l.IsTest(name) != want {
				t.Errorf("%s: IsTest is not %t", name, want)
			}
		}
	}
}
