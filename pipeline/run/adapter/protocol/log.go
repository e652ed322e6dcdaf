package protocol

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// An Event is one line from a shim. These kinds are shared, and an adapter may add its own:
//
//	start      a test begins, and is to blame for a crash
//	result     a test has ended; without a name, its unit failed or was skipped
//	confirmed  a test that has failed did so again, and then passed with the mutant off
//	stuck      a test has passed the order's leash; no failure in this run counts
//	reach      the code of Sites ran in this test; without a name, as its unit was set
//	           up; without a unit too, as the project loaded or for tests unknown
//	stray      the code of Sites ran in a process that a test started
//	beyond     the code of Sites ran where no order can switch it
//	end        the runner has come to its end in good order
type Event struct {
	Kind string `json:"event"`
	adapter.Test
	Status    adapter.Status `json:"status"`
	Function  string         `json:"function"`
	Line      int            `json:"line"`
	Seconds   float64        `json:"seconds"`
	Output    string         `json:"output"`
	Contained bool           `json:"contained"`
	Sites     []int          `json:"sites"`
}

// A Log is what a shim told of one order.
type Log struct {
	Results           []adapter.Result
	Running           adapter.Test // the whole suite between tests
	Started, Finished bool
	Stuck             adapter.Test
	Reached           map[int][]adapter.Test // by mutant number
	Beyond            []int
	Own               []Event // of the adapter's own kinds
}

// Read reads the events since the last Post.
func (f Folder) Read() (*Log, error) {
	events, err := os.Open(f.Path("events"))
	if err != nil {
		return nil, err
	}
	log := &Log{Reached: map[int][]adapter.Test{}}
	_, err = io.Copy(&process.Lines{Each: log.read}, events)
	return log, errors.Join(err, events.Close())
}

func (l *Log) read(line []byte) {
	var event Event
	if json.Unmarshal(line, &event) != nil {
		return // the process was killed as it wrote
	}
	switch event.Kind {
	case "start":
		l.Running, l.Started = event.Test, true
	case "result":
		l.Running = adapter.Test{}
		l.Results = append(l.Results, adapter.Result{
			Test: event.Test, Function: event.Function, Status: event.Status, File: event.Unit, Line: event.Line,
			Duration: time.Duration(event.Seconds * float64(time.Second)), Output: event.Output, Contained: event.Contained,
		})
	case "confirmed":
		for i, result := range l.Results {
			l.Results[i].Confirmed = result.Test == event.Test
		}
	case "stuck":
		l.Stuck = event.Test
	case "reach":
		l.reach(event.Sites, event.Test)
	case "stray":
		// The process may go on to serve other tests.
		l.reach(event.Sites, l.Running, adapter.Test{})
	case "beyond":
		l.Beyond = append(l.Beyond, event.Sites...)
	case "end":
		l.Finished = l.Running == adapter.Test{}
	default:
		l.Own = append(l.Own, event)
	}
}

func (l *Log) reach(sites []int, tests ...adapter.Test) {
	for _, site := range sites {
		l.Reached[site] = append(l.Reached[site], tests...)
	}
}

// Report accounts for the run. It has failed unless it came to its end.
func (l *Log) Report(key string, ended process.Result) (report adapter.Report) {
	if l.Stuck != (adapter.Test{}) {
		report.Leashed, ended.Exceeded = ended.Exceeded == "", cmp.Or(ended.Exceeded, process.CPUTime)
		report.Add(key, ended, slices.DeleteFunc(slices.Clone(l.Results), func(r adapter.Result) bool { return r.Status != adapter.Passed }), l.Stuck)
		return report
	}
	if ended.OK() && !l.Finished {
		ended.ExitCode, ended.Output = 1, "The process ended before the tests did.\n"+ended.Output
	}
	report.Add(key, ended, l.Results, l.Running)
	return report
}
