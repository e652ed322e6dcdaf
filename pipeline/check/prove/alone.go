package prove

import (
	"errors"
	"fmt"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// An aloneKey names one control: a test by itself, with a harmless edit to a file or with none.
type aloneKey struct {
	test     adapter.Test
	file     string
	reloaded bool
}

// isProvenKiller reports whether a test has been through a whole confirmation, each run apart.
func (t *trial) isProvenKiller(test adapter.Test) bool {
	_, hasKilled := t.hasKilled.Load(test)
	t.learning.Lock()
	defer t.learning.Unlock()
	return hasKilled && t.passesAlone[aloneKey{test: test}]
}

// standsAlone reports whether a test passes by itself without the mistake.
func (t *trial) standsAlone(test adapter.Test) (bool, error) {
	key := aloneKey{test: test, reloaded: t.reloads}
	if t.untouched != nil && !t.editable[t.file] {
		key.file = t.file
	}
	t.learning.Lock()
	passes, known := t.passesAlone[key]
	t.learning.Unlock()
	// In a worn worker, only a control that follows the failure clears the worker of it. A stuck test may have left things too.
	if known && (!passes || !t.worn && len(t.stuck) == 0) {
		return passes, nil
	}
	heard, err := t.run(t.without, []adapter.Test{test})
	if err != nil {
		return false, t.controlError(err)
	}
	if passes = heard.failure == nil && heard.exceeded == ""; !passes && t.worn {
		return false, errWorn
	}
	t.learning.Lock()
	defer t.learning.Unlock()
	t.passesAlone[key] = passes
	// A runner that can select no less than a class or a file has just run this same control for the others in it.
	for _, other := range heard.results {
		if passes && test.Name != "" && other.Status == adapter.Passed {
			t.passesAlone[aloneKey{other.Test, key.file, key.reloaded}] = true
		}
	}
	return passes, nil
}

// controlError keeps a control's failed build from being taken for the mutant's.
func (t *trial) controlError(err error) error {
	if refused, ok := errors.AsType[*adapter.BuildError](err); ok {
		return &model.Problem{
			Cause:  fmt.Sprintf("the build fails once a comment is added to %s: %s", t.file, process.LastLines(refused.Output)),
			Remedy: "Give .assay/tests.yaml a command without the step that checks the source's text.",
		}
	}
	return err
}
