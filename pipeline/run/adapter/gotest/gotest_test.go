package gotest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

func TestOptions(t *testing.T) {
	for command, want := range map[string]string{
		"test -v -race -coverprofile c.out -count=3 ./...":        "[./...] [-race] []",
		"test -tags a,b ./x ./y -timeout 5s -short -update":       "[./x ./y] [-tags=a,b] [-test.timeout=5s -test.short]",
		"test . -database local -args -update -level=2":           "[.] [] [-database local -level=2]",
		"-C sub test --test.parallel=1 -shuffle on -bench . ./z/": "[./z/] [] [-test.parallel=1]",
	} {
		o := parseOptions(nil, strings.Fields(command))
		if got := fmt.Sprint(o.patterns, o.build, o.test); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
	o := parseOptions([]string{"-short", "-tags=x", "-p=1"}, []string{"test", "-ldflags", "-X a.b=c", "-run", "Unit"})
	if got := fmt.Sprint(o.test, o.withoutDebugInfo(), o.serial, o.run); got != "[-test.short] [-ldflags=-X a.b=c -s -w] trueUnit" {
		t.Errorf("got %s", got)
	}
}

func TestEveryFailureHasAnOwner(t *testing.T) {
	failed, stopped := process.Result{ExitCode: 1}, process.Result{ExitCode: -1, Exceeded: process.CPUTime}
	for name, c := range map[string]struct {
		output string
		ended  process.Result
		want   string
	}{
		"a subtest":         {"^=== RUN A|^=== RUN A/x|wrong|^    --- FAIL: A/x (0.00s)|^--- FAIL: A (0.00s)", failed, "A failed"},
		"no line break":     {"^=== RUN A|text^--- PASS: A (0.00s)|^=== RUN B|^--- SKIP: B (0.00s)", process.Result{}, "A passed, B skipped"},
		"a crash":           {"^=== RUN A|^--- PASS: A (0.00s)|^=== RUN B|fatal error", failed, "A passed, B failed"},
		"a parallel crash":  {"^=== RUN A|^=== PAUSE A|^=== RUN B|^=== PAUSE B|^=== CONT A|panic", failed, "A failed"},
		"a crash at load":   {"panic: init", failed, " failed"},
		"a failing exit":    {"^=== RUN A|^--- PASS: A (0.00s)|leaked goroutines", failed, "A passed,  failed"},
		"a hang":            {"^=== RUN A", stopped, ""},
		"a printed verdict": {"^=== RUN A|--- FAIL: B (0.00s)|^--- PASS: A (0.00s)", process.Result{}, "A passed"},
	} {
		log := &testLog{unit: "."}
		_, _ = fmt.Fprintln(&process.Lines{Each: log.read}, strings.NewReplacer("^", "\x16", "|", "\n").Replace(c.output))
		var report adapter.Report
		report.Add(".", c.ended, log.results(c.ended), log.running())
		var got []string
		for _, result := range report.Results {
			got = append(got, result.Name+" "+string(result.Status))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
