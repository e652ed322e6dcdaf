package prove

import (
	"slices"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// investigate looks into a failure that did not repeat by itself, or whose test
// does not pass by itself. The cause may be the order of the tests, chance in the
// test or in the mutant, another worker, or a test that reads the source. So it
// alternates runs without and with the mistake, with the machine to itself.
// A worn worker may prove a catch that way, and nothing else.
func (t *trial) investigate(first adapter.Result) (proof model.Proof, err error) {
	const (
		fewestRounds = 4
		mostRounds   = 12
		cheap        = 2 * time.Second
	)
	if t.affected != nil && len(t.affected) == 0 {
		return unprovable(first.String() + " fails with it only now and then"), nil // it was only a search for a killer
	}
	t.alone(func() {
		started, failures := time.Now(), 0
		for round := 1; round <= fewestRounds || round <= mostRounds && time.Since(started) < cheap; round++ {
			var heard hearing
			if heard, err = t.run(t.without, t.affected); err != nil {
				err = t.controlError(err)
				return
			} else if heard.failure != nil {
				err = t.dismiss(heard.failure.Test)
				return
			} else if heard.exceeded != "" {
				proof = unprovable("the tests pass their limit of " + string(heard.exceeded) + " also without it")
				return
			}
			if heard, err = t.repeat(first, t.affected, 2); err != nil {
				return
			} else if heard.failure != nil {
				first = *heard.failure
				failures++
			}
			if failures == 2 && round == 2 {
				break
			}
		}
		switch {
		case failures < 2 && t.worn:
			err = errWorn
		case failures == 0:
			t.setAside(unstable, first.Test)
			err = errRetrial
		case failures == 1:
			t.learning.Lock()
			defer t.learning.Unlock()
			t.suspect[first.Test] = true
			proof = unprovable(first.String() + " fails with it only now and then")
		default:
			proof = t.caught(first)
		}
	})
	return proof, err
}

// dismiss sets aside a test that failed without the mistake.
func (t *trial) dismiss(test adapter.Test) error {
	if t.worn {
		return errWorn
	}
	why := unstable
	if t.untouched != nil {
		unit := unitsOf([]adapter.Test{test})
		var fails []bool
		for _, p := range []play{t.without, t.untouched, t.without} {
			heard, err := t.run(p, unit)
			if err != nil {
				return t.controlError(err)
			}
			fails = append(fails, heard.failure != nil)
		}
		if slices.Equal(fails, []bool{true, false, true}) {
			why = readsSource
			t.note("%s fails on any edit to the source, so it earns no kills.", test)
		}
	}
	t.setAside(why, test)
	return errRetrial
}
