package extract

import (
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/assay-gate/assay/evidence/shell"
)

var samples = map[string]string{
	Text: "one\ntwo\n",
	JSON: "{\n  // why\n  \"a\": {\"b\": [1, true, null, \"x\",]},\n  \"c\": 1.5\n}\n",
	TOML: "c = 1.5\n[a]\nb = [1, true, 'x']\n[[p]]\nn.m = 1\n[[p]]\nn = {m = 2}\n",
	YAML: "base: &base {b: [1, true, null, x]}\na:\n  <<: *base\nc: 1.5\n",
	INI:  "[a]\n# why\nb = one\n  two \\\n  more\nc: 3\n",
	Make: "X := 1\ntest: build # why\n\tgo test \\\n\t  ./...\n",
	Just: "x := \"1\"\n[private]\ntest flag='-v' *rest: build (gen \"a\")\n  @go test {{flag}}\n",
}

func TestDataFormats(t *testing.T) {
	for format, want := range map[string]string{
		JSON: `{"a":{"b":[1,true,null,"x"]},"c":1.5} on line 3`,
		TOML: `{"a":{"b":[1,true,"x"]},"c":1.5,"p":[{"n":{"m":1}},{"n":{"m":2}}]} on line 3`,
		YAML: `{"a":{"b":[1,true,null,"x"]},"base":{"b":[1,true,null,"x"]},"c":1.5} on line 1`,
		INI:  `{"a":{"b":["one","two  more"],"c":["3"]}} on line 3`,
	} {
		data := Fact(format, []byte(samples[format])).Data
		plain, _ := json.Marshal(data.Plain())
		if got := fmt.Sprintf("%s on line %d", plain, data.Get("a", "b").Line); got != want {
			t.Errorf("%s: got %s, want %s", format, got, want)
		}
	}
}

func TestTaskFormats(t *testing.T) {
	const conditionals = "ifeq ($(OS),Windows_NT)\nt:\n\twin\nelse ifdef CC\na t: ; one\n\ttwo\nelse\nt:\n\tother\nendif\n"
	for _, c := range []struct{ format, text, want string }{
		{Make, samples[Make], `[{test 2 [ build] [{go test  ./...  3}]  [] false}]`},
		{Make, conditionals, `[{a 5 [] [{ one  5} {two  6}]  [] false} {t 5 [] [{ one  5} {two  6}]  [] false}]`},
		{Make, "define R\nx:\n\ty\nendef\nt: export A = b:c\n", `[{t 5 [] []  [{A = b:c true}] false}]`},
		{Just, samples[Just], `[{test 3 [build gen] [{go test {{flag}}  4}]  [{flag  -v false} {rest   false}] false}]`},
		{Just, "[windows]\nt:\n  win\nt:\n  #!/usr/bin/env python\n  print()\n", `[{t 4 [] []  [] true}]`},
	} {
		if got := fmt.Sprint(Fact(c.format, []byte(c.text)).Tasks.Tasks); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestMakeExpansion(t *testing.T) {
	makefile := "GO ?= go\nGO ?= other\nA = $(B)\nB = late\nC := $(D)\nD = d\nL = a.c\nL += b.c\nF = <$(1)>\nSELF = $(SELF)\nX0 = x\n"
	for i := range 30 {
		makefile += fmt.Sprintf("X%d = $(X%d)$(X%[2]d)\n", i+1, i)
	}
	for text, want := range map[string]string{
		"$(GO) ${A} [$(C)] $$HOME":           "go late [] $HOME",
		"$(L:.c=.o) $(patsubst %.c,x%,$(L))": "a.o b.o xa xb",
		"$(foreach f,$(L),(cc $(f)) &&) :":   "(cc a.c) && (cc b.c) && :",
		"$(if $(NONE),a,b) $(call F,x)":      "b <x>",
		"$(filter-out a.%,$(L))":             "b.c",
		"$(shell go list)":                   shell.Unknown,
		"$(SELF)":                            shell.Unknown,
		"$(X30)":                             shell.Unknown,
	} {
		variables := NewMakeVariables(".")
		for _, variable := range Fact(Make, []byte(makefile)).Tasks.Variables {
			variables.Assign(variable)
		}
		if got := variables.Expand(text); got != want {
			t.Errorf("%s: got %.60q, want %q", text, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for format, clean := range samples {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		for _, saved := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide} {
			want, got := Fact(format, []byte(clean)), Fact(format, []byte(saved))
			if got.Bytes = want.Bytes; want.Unexamined != "" || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %q gives %+v, want %+v", format, saved, got, want)
			}
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	nested := strings.Repeat("[", 200) + strings.Repeat("]", 200)
	for _, c := range []struct{ format, text, want string }{
		{YAML, bomb, "more than 50000"},
		{YAML, "run: |\n" + strings.Repeat("  x\n", MaxYAMLNodes), "more than 50000"},
		{YAML, "a: &a [*a]", "yaml"},
		{YAML, nested, "nested"},
		{YAML, "a: b\n c: d", "line 2"},
		{JSON, nested, "nested"},
		{JSON, strings.Repeat("[", 1_000_000), "more than"},
		{JSON, "{\n\"a\": }", "line 2"},
		{TOML, "a = " + nested, "nested"},
		{TOML, "a = 1\n[b", "line"},
	} {
		if got := Fact(c.format, []byte(c.text)); !strings.Contains(got.Unexamined, c.want) || got.Data != nil {
			t.Errorf("%.30q: got %q, want %q", c.text, got.Unexamined, c.want)
		}
	}
}

// A fact must survive the store, whatever the file was.
func TestDamagedFilesGiveStorableFacts(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	noise := rapid.StringOf(rapid.RuneFrom([]rune("$(){}[]:=,\"'#\\\n\t *&%a1")))
	rapid.Check(t, func(t *rapid.T) {
		for _, format := range Formats() {
			text := samples[format]
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			fact := Fact(format, []byte(text[:from]+noise.Draw(t, "noise")+text[rapid.IntRange(from, len(text)).Draw(t, "to"):]))
			stored, err := json.Marshal(fact)
			read := reflect.New(reflect.TypeOf(fact))
			if err != nil || json.Unmarshal(stored, read.Interface()) != nil || !reflect.DeepEqual(read.Elem().Interface(), fact) {
				t.Fatalf("%s does not read back as %+v (%v)", stored, fact, err)
			}
		}
	})
}
