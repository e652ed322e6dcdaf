package shell

import (
	"flag"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestRead(t *testing.T) {
	for script, want := range map[string]string{
		"cd web && CI=1 npm test":                                "web: CI=1 npm test",
		"(cd a; x) && y":                                         "a: x; .: y",
		"pushd a; x; popd; y":                                    "a: x; .: y",
		`for m in a b; do (cd $m && go test); done`:              "a: go test; b: go test",
		`F="-v -race"; go test $F "$F" ${G:-./...} $UNSET`:       ".: go test -v -race '-v -race' ./...",
		`cd "$(dirname "$0")/.." && x "$@"`:                      ".: x one 'two words'",
		`R=$(cd "$(dirname "$0")" && pwd); cd "$R"; x`:           "scripts: x",
		`run() { pytest "$1"; run; }; run tests`:                 ".: pytest tests; .: run",
		`if [ -z "$CI" ]; then a; else b; fi`:                    ".: a",
		`if [[ -f go.mod ]]; then a; fi; [ -d venv ] && b; c`:    ".: a; .: c",
		`if command -v x; then a; else b; fi`:                    ".: command -v x; .: a?; .: b?",
		`a || b`:                                                 ".: a; .: b?",
		`export A=1; B=2; x`:                                     ".: A=1 x",
		`go test $(go list ./...)`:                               ".: go test '<?>'",
		`cd /tmp && x; cd ..`:                                    "<?>: x",
		`if ready; then P=a; fi; x $P`:                           ".: ready; .: x '<?>'",
		`x a\ b "c\"d" 'e$f' {1..99999999} ""`:                   `.: x 'a b' 'c"d' 'e$f' '{1..99999999}' ''`,
		"a=x" + strings.Repeat("; a=$a$a", 60) + "; y ${a:+big}": ".: y big",
	} {
		calls, err := Read(script, Setting{
			Dir: ".", Script: "scripts/t.sh", Args: []string{"one", "two words"}, Exists: func(path string) bool { return path == "go.mod" },
		})
		var got []string
		for _, call := range calls {
			line := call.Dir + ": " + strings.Join(append(call.Env, Join(call.Argv)), " ")
			if call.Conditional {
				line += "?"
			}
			got = append(got, strings.ReplaceAll(line, Unknown, "<?>"))
		}
		if strings.Join(got, "; ") != want || err != nil {
			t.Errorf("%.80s\n got %s (%v)\nwant %s", script, strings.Join(got, "; "), err, want)
		}
	}
}

func TestReadRefusesEndlessScripts(t *testing.T) {
	loops := strings.Repeat("for i in 1 2 3 4 5 6 7 8 9; do ", 12) + "x" + strings.Repeat("; done", 12)
	for _, script := range []string{loops, strings.Repeat("x\n", MaxScript), strings.Repeat("(", 60_000), "if"} {
		if _, err := Read(script, Setting{}); err == nil {
			t.Errorf("%.40q was read", script)
		}
	}
}

func TestStandalone(t *testing.T) {
	for text, want := range map[string]string{
		`pytest -k "a or b"`: `pytest -k "a or b"`,
		"a && b":             "sh -c 'a && b'",
		"CI=1 jest":          "sh -c 'CI=1 jest'",
		"mocha test/*.js":    "sh -c 'mocha test/*.js'",
		"x $HOME":            "sh -c 'x $HOME'",
		"x 'it' > log":       `sh -c 'x '\''it'\'' > log'`,
	} {
		if got := Standalone(text); got != want {
			t.Errorf("Standalone(%s) = %s, want %s", text, got, want)
		}
	}
}

func TestQuotedWordsStayText(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	word := rapid.StringOf(rapid.RuneFrom([]rune("ab '\"\\$()`*;&|<>#~!{},=\n\té")))
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(word, 1, 4).Draw(t, "words")
		text := Join(append([]string{"printf", `%s\0`}, words...))
		if split, err := Split(text); err != nil || !slices.Equal(split[2:], words) {
			t.Fatalf("Split(%s) = %q, %v", text, split, err)
		}
		if out, err := exec.Command("sh", "-c", text).Output(); err != nil || string(out) != strings.Join(words, "\x00")+"\x00" {
			t.Fatalf("sh read %s as %q, %v", text, out, err)
		}
	})
}
