package gate

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/gate/catalog"
	"github.com/assay-gate/assay/pipeline/gate/step"
)

// perform runs the fixes one by one, and then the lanes side by side, the tests first since they take longest.
func (s *Session) perform(ctx context.Context, tasks []Task) ([]*model.Step, error) {
	steps := make([]*model.Step, len(tasks))
	var telling sync.Mutex
	tell := func(i int) {
		if telling.Lock(); s.Progress != nil {
			s.Progress(tasks[i].ID, steps[i])
		}
		telling.Unlock()
	}
	runLane := func(ctx context.Context, lane []int) (err error) {
		for _, i := range lane {
			tell(i)
			if steps[i], err = tasks[i].run(ctx); err != nil {
				return err
			}
			tell(i)
		}
		return nil
	}
	var fixes []int
	var order []string
	lanes := map[string][]int{}
	for i, task := range slices.Backward(tasks) {
		if task.Kind == step.KindFix {
			fixes = slices.Insert(fixes, 0, i)
			continue
		}
		lane := cmp.Or(task.lane, task.ID)
		if lanes[lane] == nil {
			order = append(order, lane)
		}
		// Tests go first in a lane, in their own order: a linter may need what they build.
		at := 0
		for task.Kind != catalog.Test && at < len(lanes[lane]) && tasks[lanes[lane][at]].Kind == catalog.Test {
			at++
		}
		lanes[lane] = slices.Insert(lanes[lane], at, i)
	}
	err := runLane(ctx, fixes)
	if err == nil {
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(cmp.Or(s.Jobs, runtime.NumCPU()+1))
		for _, lane := range order {
			group.Go(func() error { return runLane(ctx, lanes[lane]) })
		}
		err = group.Wait()
	}
	return slices.DeleteFunc(steps, func(s *model.Step) bool { return s == nil }), err
}
