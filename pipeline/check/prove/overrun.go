package prove

import (
	"errors"
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// runInTime runs the mutant within limits, and makes sure that an overrun is the mutant's doing.
func (t *trial) runInTime(request adapter.Request) (heard hearing, err error) {
	var expected time.Duration
	narrow := t.pace != nil && request.Only != nil && !slices.Contains(t.reaching, adapter.Test{})
	if narrow {
		expected = t.pace(request.Only)
	}
	try := func(patience time.Duration) {
		if request.Limits = t.limits(patience); narrow {
			request.Limits = narrowed(request.Limits, narrowFloor+10*expected, patience)
		}
		heard, err = t.ask(t.with, request)
		request.Confirm = false // its repeats may be what passed the limit
	}
	if t.forks && request.Haste > 0 {
		request.Limits = narrowed(t.limits(1), request.Haste, 1)
		return t.ask(t.with, request)
	}
	// The watching may be what is slow, and a wider run follows.
	if try(1); request.Inspect || t.wasHasty(request, heard) {
		return heard, err
	}
	request.Haste = 0
	worn := t.worn && !request.Fresh
	if err == nil && heard.exceeded != "" && (narrow || worn) {
		control, err := t.run(t.without, request.Only)
		if err != nil {
			return heard, err
		}
		if control.exceeded != "" {
			return heard, &adapter.WorkerError{Output: "The tests pass their limit of " + string(control.exceeded) + " without a mutant."}
		}
		again := worn || control.took > 2*expected+narrowFloor/20
		if heard.leashed {
			// This very worker has passed the control, and the leash did not count the time to load.
			again = control.took > narrowFloor/4
		}
		if again {
			expected = control.took
			try(1)
		}
	}
	if err == nil && heard.exceeded == process.WallTime {
		t.alone(func() { try(2) })
	}
	return heard, err
}

// wasHasty reports whether a run was cut short so soon that it proves nothing.
func (t *trial) wasHasty(request adapter.Request, heard hearing) bool {
	return request.Haste > 0 && (t.forks || heard.leashed)
}

// guess runs tests that are likely to fail. Where it costs little to end one, they get little
// time, and it goes on past those that are stuck, since a later one often fails at once.
func (t *trial) guess(tests []adapter.Test) (model.Proof, error) {
	const mostStuck = 12
	for done := t.stuck; len(t.stuck) < mostStuck; {
		request := adapter.Request{Only: slices.DeleteFunc(slices.Clone(tests), func(test adapter.Test) bool { return slices.Contains(done, test) })}
		if len(request.Only) == 0 {
			break
		}
		request.Haste = t.haste(request.Only)
		proof, heard, err := t.stage(request)
		if err != nil || proof.Outcome != "" || heard.exceeded == "" || !slices.Contains(request.Only, heard.stuck) {
			return proof, err
		}
		t.stuck = append(t.stuck, heard.stuck)
		done = slices.Concat(done, t.stuck, testsOf(heard.results))
	}
	return model.Proof{}, nil
}

// haste is a fork's time for all of the tests, or a leash's for each. It is zero if ending one would cost a worker.
func (t *trial) haste(tests []adapter.Test) (haste time.Duration) {
	if t.forks {
		return hasteFloor + 3*t.pace(tests)
	}
	for i := 0; t.leashes && i < len(tests); i++ {
		haste = max(haste, hasteFloor+3*t.pace(tests[i:i+1]))
	}
	return haste
}

// followStuckTests looks further for a killer. Failing that, it gives one stuck test its due time, which is less than the suite's.
func (t *trial) followStuckTests() (model.Proof, error) {
	if len(t.stuck) == 0 {
		return model.Proof{}, nil
	}
	proof, err := t.guess(namedOf(t.reaching))
	if _, needsOthers := t.hangsAlone.Load(t.stuck[0]); err != nil || proof.Outcome != "" || needsOthers {
		return proof, err
	}
	proof, _, err = t.stage(adapter.Request{Only: t.stuck[:1], Fresh: t.forks})
	if _, alsoWithout := errors.AsType[*adapter.WorkerError](err); alsoWithout {
		t.hangsAlone.Store(t.stuck[0], true)
		return model.Proof{}, nil
	}
	return proof, err
}

func (t *trial) alone(do func()) {
	t.company.RUnlock()
	t.company.Lock()
	do()
	t.company.Unlock()
	t.company.RLock()
}
