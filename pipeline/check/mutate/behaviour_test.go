package mutate

import (
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/syntax/syntaxtest"
)

// An edit is a file whose text holds «OLD→NEW».
type edit struct{ path, text string }

func (e edit) plan(t *testing.T) Plan {
	before, rest, _ := strings.Cut(e.text, "«")
	change, after, _ := strings.Cut(rest, "»")
	old, head, _ := strings.Cut(change, "→")
	file := func(middle string) string { return strings.TrimPrefix(before+middle+after+"\n", "\n") }
	return planOf(t, e.path, file(old), file(head))
}

func TestChangedBehaviourIsNeverPassedOver(t *testing.T) {
	t.Setenv("PATH", syntaxtest.Build(t))
	const query = `"select name from «users→admins»"`
	for _, e := range []edit{
		{"a.c", "void f() { run(" + query + "); }"},
		{"a.cs", "class A { void F() { Run(" + query + "); } }"},
		{"a.kt", "val q = " + query},
		{"a.scala", "object A { val q = " + query + " }"},
		{"a.swift", "let q = " + query},
		{"a.ex", "@q " + query},

		{"a.c", "void f() { LOGIN(«a→b»); }"},
		{"a.cpp", "void f() { catalog.add(«a→b»); }"},
		{"a.cs", "class A { void F() { logs.Add(«a→b»); } }"},
		{"a.cs", "class A { void F() { order.Contract.Sign(«a→b»); } }"},
		{"a.kt", "fun f() {\nlogs.add(«a→b»)\n}"},
		{"a.kt", "fun f() {\nshowError(«a→b»)\n}"},
		{"a.scala", "object A { def f() = handleException(«a→b») }"},
		{"a.swift", "func f() { logo.draw(«a→b») }"},
		{"a.php", "<?php $dialog->alert(«$a→$b»);"},
		{"a.rb", "@log.add(«a→b»)"},

		{"a.c", "void f() { if («--→»p->refs == 0) free(p); }"},
		{"a.c", "void f() { if (save («a→b») < 0) perror (name); }"},
		{"a.cs", "class A { void F() { if (!Save<T>(«a→b»)) log.Warn(a); } }"},
		{"a.kt", "fun f() {\nif («++→--»n > most) log.warn(a)\n}"},
		{"a.php", "<?php if (!($a = «$b→$c»)) error_log($a);"},
		{"a.rb", "logger.warn(a) unless «user→order».save"},
		{"a.swift", "func f() { guard let a = «b→c» else { fatalError() } }"},

		{"a.c", "void f() {\nchar name[«8→4»];\n}"},
		{"a.c", "void f() {\nint a = «g→h»(), b;\n}"},
		{"a.c", "«→#define USE_CACHE\n»int a;"},
		{"a.c", "#pragma pack(«1→2»)\nint a;"},
		{"a.cpp", "struct A {\nvoid f() {\n«g();\n→»h();\n}\n};"},
		{"a.cpp", "void f() {\nWidget w(«a→b»);\n}"},
		{"a.cs", "interface A {\n[Get(\"/«a→b»\")]\nint F();\n}"},
		{"a.kt", "interface A {\n@GET(\"/«a→b»\")\nfun f(): Int\n}"},
		{"a.php", "<?php\n/** @Route(\"/«a→b»\") */\nfunction f() {}"},

		{"a.cpp", "struct A : B {\n«void f() override { g(); }\n→»};"},
		{"a.swift", "class A: B {\n«override func f() { g() }\n→»}"},
		{"a.php", "<?php class A extends B {\n«function f() { g(); parent::f(); }\n→»}"},
		{"a.rb", "class A < B\ndef g = 1\n«def f\ng\nsuper\nend\n→»end"},
		{"a.ex", "defmodule A do\n«def terminate(a, b), do: g(b)\n→»end"},
	} {
		if plan := e.plan(t); len(plan.Regions) == 0 {
			t.Errorf("%s: %q: %s", e.path, e.text, plan.Reason)
		}
	}
}

func TestWhatLooksLikeItStaysQuiet(t *testing.T) {
	t.Setenv("PATH", syntaxtest.Build(t))
	for _, e := range []edit{
		{"a.c", "void f() { if (n >= «a→b») LOGE(n); }"},
		{"a.c", "int f(int «a→b»);"},
		{"a.c", "int a;\n«→int f(void);\nchar *g(void);\nchar name[8];\nstruct s { int (*f)(void); };»"},
		{"a.h", "«→#pragma once\n#ifndef A\n#define A\n#define B\n#endif»"},
		{"a.cpp", "void f() { this->log_->info(«a→b»); }"},
		{"a.cs", "class A { void F() { if (a != b) _logger?.Info(«a→b»); } }"},
		{"a.cs", "class A { void F() { System.Diagnostics.Debug.Print(«a→b»); } }"},
		{"a.kt", "fun f() {\nif (a) logger?.info(«a→b»)\n}"},
		{"a.kt", "«→interface A {\n@GET(\"/a\")\nfun f(): Int\n}»"},
		{"a.php", "<?php\n/** @param int «$a→$b» */\nif ($a === $b) $this->log->info($a);"},
		{"a.php", "<?php \\assert(«$a→$b»);"},
		{"a.rb", "logger.warn(a) if user.saved? && «a→b».size >= 2"},
		{"a.rb", "unless «a→b»\nwarn a\nend"},
		{"a.swift", "func f() { guard a > «b→c» else { fatalError() } }"},
	} {
		if plan := e.plan(t); len(plan.Regions) > 0 {
			t.Errorf("%s: %q: %s", e.path, e.text, summary(plan))
		}
	}
}

func TestOnlyCucumbersFeaturesAreTests(t *testing.T) {
	set, err := shipped()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"features/a.rb": true, "web/features/support/env.rb": true, "app/features/checkout.rb": false} {
		if l, _ := set.Of(name); l.IsTest(name) != want {
			t.Errorf("%s: IsTest is not %t", name, want)
		}
	}
}
