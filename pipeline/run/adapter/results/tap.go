package results

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// ReadTAP reads the Test Anything Protocol, up to version 14, from among any
// other output. A subtest is named "parent > child", and a parent has a result
// only for a failure of its own. Bailing out or breaking the plan is a failed
// result without a Name.
func ReadTAP(report io.Reader) ([]adapter.Result, error) {
	t := tap{levels: make([][]adapter.Result, 1)}
	_, err := io.Copy(&process.Lines{Each: t.read}, io.MultiReader(text(report), strings.NewReader("\n")))
	if err != nil {
		return nil, err
	}
	return t.results()
}

var (
	testPoint = regexp.MustCompile(`^(not )?ok(?:\s+(\d+))?(?:\s+-)?(\s.*)?$`)
	plan      = regexp.MustCompile(`^1\.\.(\d+)\s*(?:#.*)?$`)
	directive = regexp.MustCompile(`(?i)(?:^|\s)#\s*(?:skip|todo\b).*`)
	timing    = regexp.MustCompile(`\s+# time=\S+$`)
	unescape  = strings.NewReplacer(`\#`, "#", `\\`, `\`)
)

const (
	subtestIndent  = 4
	deepestSubtest = 64
	longestOutput  = 16 << 10
)

type tap struct {
	// levels holds, for each depth, the results that still wait for their parent's line.
	levels          [][]adapter.Result
	failure         *adapter.Result // the last test, if it failed: diagnostics follow it
	afterTest       bool
	blockEnd        string // the line that ends the YAML block being read
	hasPlan         bool
	planned, tested int // summed, since one command may print several reports
	bailOut         string
}

func (t *tap) read(bytes []byte) {
	line := strings.TrimRight(string(bytes), " \t")
	content := strings.TrimLeft(line, " ")
	indent := len(line) - len(content)
	afterTest := t.afterTest
	t.afterTest = false
	if t.blockEnd != "" && (content == "" || indent >= len(t.blockEnd)-len("...")) {
		if line == t.blockEnd {
			t.blockEnd = ""
		} else {
			t.diagnose(line)
		}
		return
	}
	t.blockEnd = ""
	switch {
	case t.bailOut != "":
	case content == "---" && afterTest:
		t.blockEnd = line[:indent] + "..."
	case strings.HasPrefix(content, "# Subtest"):
		t.failure = nil
	case strings.HasPrefix(content, "#"):
		t.afterTest = afterTest
		t.diagnose(content)
	case indent%subtestIndent != 0 || indent > subtestIndent*deepestSubtest:
	case strings.HasPrefix(strings.ToLower(content), "bail out!"):
		t.bailOut = content
	case plan.MatchString(line):
		count, _ := strconv.Atoi(plan.FindStringSubmatch(line)[1])
		t.hasPlan, t.planned, t.failure = true, t.planned+count, nil
	case testPoint.MatchString(content):
		t.afterTest = true
		t.add(indent/subtestIndent, parseTestPoint(content))
	}
}

func (t *tap) diagnose(line string) {
	if t.failure != nil && len(t.failure.Output) < longestOutput {
		t.failure.Output += line + "\n"
	}
}

func parseTestPoint(line string) adapter.Result {
	parts := testPoint.FindStringSubmatch(line)
	failed, number, description := parts[1] != "", parts[2], timing.ReplaceAllString(parts[3], "")
	result := adapter.Result{Status: adapter.Passed}
	if directive.MatchString(description) {
		result.Status, description = adapter.Skipped, directive.ReplaceAllString(description, "")
	} else if failed {
		result.Status = adapter.Failed
	}
	result.Name = cmp.Or(unescape.Replace(strings.TrimSpace(description)), strings.TrimSpace("test "+number))
	return result
}

// add files a test, together with the subtests that came before its line.
func (t *tap) add(depth int, test adapter.Result) {
	for len(t.levels) <= depth {
		t.levels = append(t.levels, nil)
	}
	family := slices.Concat(t.levels[depth+1:]...)
	t.levels, t.failure = t.levels[:depth+1], nil
	if depth == 0 {
		t.tested++
	}
	explained := false
	for i := range family {
		child := &family[i]
		child.Name = test.Name + " > " + child.Name
		if test.Status == adapter.Skipped {
			child.Status, child.Output = adapter.Skipped, ""
		}
		explained = explained || child.Status == adapter.Failed
	}
	t.levels[depth] = append(t.levels[depth], family...)
	if len(family) == 0 || test.Status == adapter.Failed && !explained {
		t.levels[depth] = append(t.levels[depth], test)
		if test.Status == adapter.Failed {
			t.failure = &t.levels[depth][len(t.levels[depth])-1]
		}
	}
}

func (t *tap) results() ([]adapter.Result, error) {
	all, fault := slices.Concat(t.levels...), t.bailOut
	switch {
	case fault != "":
	case !t.hasPlan && len(all) == 0:
		return nil, ErrNoReport
	case !t.hasPlan:
		fault = "The report ends without a plan."
	case t.planned != t.tested:
		fault = fmt.Sprintf("The plan is for %d tests, and %d ran.", t.planned, t.tested)
	default:
		return all, nil
	}
	return append(all, adapter.Result{Status: adapter.Failed, Output: fault}), nil
}
