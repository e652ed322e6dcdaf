package python

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A testLog is what the shim told of one run.
type testLog struct {
	results           []adapter.Result
	running           adapter.Test // to blame for a crash; the whole suite between tests
	started, finished bool
	missing           []string // modules whose absence kept tests from loading
	unknownOption     string
}

func readLog(file string) (*testLog, error) {
	events, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	log := &testLog{}
	_, err = io.Copy(&process.Lines{Each: log.read}, events)
	return log, errors.Join(err, events.Close())
}

func (l *testLog) read(line []byte) {
	var event struct {
		adapter.Test
		Event, Function, Output string
		Status                  adapter.Status
		Line                    int
		Seconds                 float64
	}
	if json.Unmarshal(line, &event) != nil {
		return
	}
	switch event.Event {
	case "start":
		l.running, l.started = event.Test, true
	case "result":
		l.running = adapter.Test{}
		l.results = append(l.results, adapter.Result{
			Test: event.Test, Function: event.Function, Status: event.Status, File: event.Unit, Line: event.Line,
			Duration: time.Duration(event.Seconds * float64(time.Second)), Output: event.Output,
		})
	case "end":
		l.finished = l.running == adapter.Test{}
	case "missing":
		l.missing = append(l.missing, event.Name)
	case "unknown-option":
		l.unknownOption = event.Name
	}
}
