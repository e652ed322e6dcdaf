package probe

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/assay-gate/assay/evidence/model"
)

var update = flag.Bool("update", false, "rewrite the plans in testdata")

// An archive holds many cases. In each, these sections come before "plan: NAME", which spells the whole Plan:
//
//	with KINDS   small projects, as the function with takes them
//	choices      Choices, as JSON
//	PATH...      files that all have this text
func TestWholePlans(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("testdata holds no archive")
	}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		want, files, choices := txtar.Format(archive), tree{}, Choices{}
		for i, section := range archive.Files {
			switch kind, kinds, _ := strings.Cut(section.Name, " "); kind {
			case "with":
				maps.Copy(files, with(kinds, nil))
			case "choices":
				if err := json.Unmarshal(section.Data, &choices); err != nil {
					t.Fatal(err)
				}
			case "plan:":
				archive.Files[i].Data = spellPlan(examine(t, files, choices))
				files, choices = tree{}, Choices{}
			default:
				for path := range strings.FieldsSeq(section.Name) {
					files[path] = string(section.Data)
				}
			}
		}
		if *update {
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if differences := diff.Diff(name, want, "got", txtar.Format(archive)); differences != nil {
			t.Errorf("%s\nIf that is right, run: go test ./pipeline/probe -update", differences)
		}
	}
}

// spellPlan leaves out what is empty, and the missing programs, which depend on the machine.
func spellPlan(plan *model.Plan) (text []byte) {
	line := func(format string, args ...any) { text = fmt.Appendf(text, format+"\n", args...) }
	quoted := func(text *string) string {
		if text == nil {
			return "undeclared"
		}
		return "`" + *text + "`"
	}
	line("%s: test %s, setup %s", plan.Source, quoted(plan.TestCommand), quoted(plan.SetupCommand))
	if plan.Stop != nil {
		line("stop %s in %s: %s", plan.Stop.Reason, plan.Stop.Dir, plan.Stop.Advice)
	}
	for _, warning := range plan.Warnings {
		line("warning: %s", warning)
	}
	for _, scope := range plan.TestScopes {
		line("scope %v: %s", scope.Paths, scope.Command)
	}
	for _, dir := range plan.Dirs {
		for _, c := range []*model.Choice{dir.Test, dir.Setup} {
			if c != nil {
				line("in %s: %s", dir.Dir, spellChoice(*c))
			}
		}
		for _, c := range dir.Alternatives {
			line("in %s: not %s: %s", dir.Dir, spellChoice(c), c.WhyNot)
		}
	}
	for _, s := range plan.Suites {
		line("suite %s | %s of %s %v | from `%s` after `%s`", spell([]model.Suite{s}), s.Family, s.Scope, s.Paths, s.Declared, s.Setup)
		if s.Written != strings.Join(s.Argv, " ") || s.Linters != nil || s.Meter != nil {
			line("  written `%s`, linters %v, meter %v", s.Written, s.Linters, s.Meter)
		}
	}
	return text
}

func spellChoice(c model.Choice) string {
	text := fmt.Sprintf("%s `%s` (%s, %s:%d", c.Kind, c.Command, c.Rule, c.File, c.Line)
	if c.InCI {
		text += ", in CI"
	}
	if c.Usable {
		text += ", usable"
	}
	return text + ")"
}
