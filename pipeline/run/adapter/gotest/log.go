package gotest

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// frame starts each line that the testing package itself prints under -test.v=test2json.
const frame = 0x16

// A testLog follows one binary's output. It reports top-level tests: they are
// what a binary can select without running others.
type testLog struct {
	unit    string
	ended   []adapter.Result
	active  []string // started and not ended, the one that last ran at the end
	printed map[string]*process.Excerpt
	failed  bool
}

func (l *testLog) read(line []byte) {
	text, framed, isFramed := bytes.Cut(line, []byte{frame})
	if len(text) > 0 {
		l.print(text)
	}
	words := strings.Fields(string(framed))
	if !isFramed || len(words) < 3 {
		return
	}
	name, _, isSubtest := strings.Cut(words[2], "/")
	status, isEnd := statuses[words[1]]
	if isEnd && isSubtest && status != adapter.Failed {
		return
	}
	if len(l.active) == 0 || l.active[len(l.active)-1] != name {
		l.active = append(slices.DeleteFunc(l.active, func(other string) bool { return other == name }), name)
	}
	if !isEnd {
		return
	}
	if l.failed = l.failed || status == adapter.Failed; isSubtest {
		l.print(bytes.TrimSpace(framed))
		return
	}
	result := adapter.Result{Test: adapter.Test{Unit: l.unit, Name: name}, Status: status}
	result.Duration, _ = time.ParseDuration(strings.Trim(words[len(words)-1], "()"))
	l.ended = append(l.ended, result)
	// A panic, or an example's output, follows the failure's own line.
	if status != adapter.Failed {
		l.active = l.active[:len(l.active)-1]
		delete(l.printed, name)
	}
}

var statuses = map[string]adapter.Status{"PASS:": adapter.Passed, "FAIL:": adapter.Failed, "SKIP:": adapter.Skipped}

func (l *testLog) print(text []byte) {
	name := l.running().Name
	if l.printed == nil {
		l.printed = map[string]*process.Excerpt{}
	}
	if l.printed[name] == nil {
		l.printed[name] = &process.Excerpt{}
	}
	// Newer versions wrap a test's errors in shift-out and shift-in.
	_, _ = l.printed[name].Write(append(bytes.Trim(text, "\x0e\x0f"), '\n'))
}

// running returns the test to blame for a crash, or the unit if there is none.
func (l *testLog) running() adapter.Test {
	test := adapter.Test{Unit: l.unit}
	if len(l.active) > 0 {
		test.Name = l.active[len(l.active)-1]
	}
	return test
}

func (l *testLog) results(ended process.Result) []adapter.Result {
	for i := range l.ended {
		switch result := &l.ended[i]; {
		case result.Status != adapter.Failed:
		case ended.OK(): // a TestMain that hides failures hides them from `go test` too
			result.Status = adapter.Passed
		case l.printed[result.Name] != nil:
			result.Output = l.printed[result.Name].String()
		}
	}
	return l.ended
}
