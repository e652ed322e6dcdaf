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
	if t.forks && !request.Fresh {
		return t.hasten(request)
	}
	if try(1); request.Inspect {
		return heard, err // the watching may be what is slow, and a wider run follows
	}
	worn := t.worn && !request.Fresh
	if err == nil && heard.exceeded != "" && (narrow || worn) {
		control, err := t.run(t.without, request.Only, 2)
		if err != nil {
			return heard, err
		}
		if control.exceeded != "" {
			return heard, &adapter.WorkerError{Output: "The tests pass their limit of " + string(control.exceeded) + " without a mutant."}
		}
		if underestimated := control.took > 2*expected+narrowFloor/20; underestimated || worn {
			expected = control.took
			try(1)
		}
	}
	if err == nil && heard.exceeded == process.WallTime {
		t.alone(func() { try(2) })
	}
	return heard, err
}

// hasten gives tests so little time that an overrun proves nothing. It goes on past
// those that do not end, since a later one often fails at once.
func (t *trial) hasten(request adapter.Request) (heard hearing, err error) {
	const mostStuck = 12
	for len(t.stuck) < mostStuck {
		done := slices.Concat(t.stuck, testsOf(heard.results))
		request.Only = slices.DeleteFunc(slices.Clone(request.Only), func(test adapter.Test) bool { return slices.Contains(done, test) })
		if len(request.Only) == 0 {
			break
		}
		request.Limits = narrowed(t.limits(1), hasteFloor+3*t.pace(request.Only), 1)
		if heard, err = t.ask(t.with, request); err != nil || heard.exceeded == "" || !slices.Contains(request.Only, heard.stuck) {
			break
		}
		t.stuck = append(t.stuck, heard.stuck)
	}
	return heard, err
}

// followStuckTests looks further for a killer. Failing that, it gives one stuck test its due time, which is less than the suite's.
func (t *trial) followStuckTests() (model.Proof, error) {
	if len(t.stuck) == 0 {
		return model.Proof{}, nil
	}
	proof, _, err := t.stage(adapter.Request{Only: namedOf(t.reaching)})
	if _, needsOthers := t.hangsAlone.Load(t.stuck[0]); err != nil || proof.Outcome != "" || needsOthers {
		return proof, err
	}
	proof, _, err = t.stage(adapter.Request{Only: t.stuck[:1], Fresh: true})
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
