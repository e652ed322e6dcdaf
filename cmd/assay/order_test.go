package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/evidence/source/sourcetest"
)

// A dialect writes the same small project in one language. Its formats take a function's number and three more.
type dialect struct {
	manifest           map[string]string
	code, tests        string // the files
	codeHead, testHead string
	function, test     string
}

var dialects = map[string]dialect{
	"javascript": {
		manifest: map[string]string{"package.json": `{"scripts": {"test": "node --test test.js"}}`}, code: "fee.js", tests: "test.js",
		testHead: "const test = require('node:test'), assert = require('node:assert'), fee = require('./fee.js');\n",
		function: "let total%d = 0;\nexports.f%[1]d = function f%[1]d(n) {\n  if (n >= %d) total%[1]d += %[3]d;\n  return total%[1]d;\n};\n",
		test:     "test('f%d', () => assert.equal(fee.f%[1]d(%d), %d));\n",
	},
	"python": {
		manifest: map[string]string{"pyproject.toml": "[tool.pytest.ini_options]\npythonpath = ['.']\n"}, code: "fee.py", tests: "test_fee.py",
		testHead: "import fee\n",
		function: "total%d = [0]\ndef f%[1]d(n):\n    if n >= %d:\n        total%[1]d[0] += %[3]d\n    return total%[1]d[0]\n",
		test:     "def test_f%d():\n    assert fee.f%[1]d(%d) == %d\n",
	},
	"go": {
		manifest: map[string]string{"go.mod": "module fee\n\ngo 1.21\n"}, code: "fee.go", tests: "fee_test.go",
		codeHead: "package fee\n", testHead: "package fee\nimport \"testing\"\n",
		function: "var total%d int\nfunc f%[1]d(n int) int {\n\tif n >= %d {\n\t\ttotal%[1]d += %[3]d\n\t}\n\treturn total%[1]d\n}\n",
		test:     "func TestF%d(t *testing.T) {\n\tif f%[1]d(%d) != %d {\n\t\tt.Fail()\n\t}\n}\n",
	},
}

// The module keeps state, so a mutant that ran earlier in the same process would show.
func TestOutcomesDependOnNeitherWorkersNorOrder(t *testing.T) {
	t.Parallel()
	for name, d := range dialects {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d.requireSameOutcomes(t, rand.New(rand.NewPCG(*seed, 0)))
		})
	}
}

func (d dialect) requireSameOutcomes(t *testing.T, random *rand.Rand) {
	var functions, tests []string
	for i := range 3 {
		limit, step, given := random.IntN(4), 1+random.IntN(3), random.IntN(4)
		functions = append(functions, fmt.Sprintf(d.function, i, limit, step))
		if given < limit {
			step = 0
		}
		tests = append(tests, fmt.Sprintf(d.test, i, given, step))
	}
	var want []string
	for _, jobs := range []string{"1", "2", "4"} {
		s := &site{Repo: sourcetest.New(t), t: t, home: t.TempDir(), temp: t.TempDir()}
		s.Save(d.manifest)
		s.Save(map[string]string{d.code: d.codeHead + strings.Join(functions, ""), d.tests: d.testHead + strings.Join(tests, "")})
		if filepath.Ext(d.code) == ".py" {
			project, err := filepath.Abs("../..")
			venv := exec.CommandContext(t.Context(), "sh", "../../testdata/script/python/venv.sh", filepath.Join(s.Root, ".venv"), "pytest")
			venv.Env = append(os.Environ(), "PROJECT="+project)
			must(t, errors.Join(err, venv.Run()))
		}
		var check model.Check
		var got []string
		s.read(&check, "check", "--all", d.code, "--jobs", jobs)
		for _, m := range check.Mutants {
			got = append(got, fmt.Sprintln(m.ID, m.Function, m.Operator, m.Outcome))
		}
		if slices.Sort(got); want == nil {
			want = got
		}
		if all := fmt.Sprint(got); !slices.Equal(got, want) || !strings.Contains(all, "caught") || !strings.Contains(all, "missed") {
			t.Fatalf("seed %d, %s workers: %v\n%s\nwant:\n%s", *seed, jobs, check.Verdict.Reasons, got, want)
		}
		// Mutants are tried in the order of the file, and tests run in theirs.
		for _, list := range [][]string{functions, tests} {
			random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		}
	}
}
