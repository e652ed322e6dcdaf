package prove

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// sendCanaries breaks each file on purpose, to prove that the tests load this
// copy of it. It returns the files that they do not load at all, and a problem
// for each that they load from somewhere else.
func (c *campaign) sendCanaries(ctx context.Context, mutants []*model.Mutant) (unloaded map[string]bool, elsewhere map[string]error, err error) {
	var files []string
	for _, m := range mutants {
		if c.Sources[m.File].Language.Canary != "" && !slices.Contains(files, m.File) {
			files = append(files, m.File)
		}
	}
	unloaded, elsewhere = map[string]bool{}, map[string]error{}
	if len(files) == 0 {
		return unloaded, elsewhere, nil
	}
	c.Step("Making sure that the tests load the private copy")
	var noting sync.Mutex
	err = share(ctx, c.Session, files, func(ctx context.Context, w *worker, file string) error {
		source := c.Sources[file]
		broken := c.sceneOf("canary", file, source.Language.WithCanary(source.Content))
		broken.edit.Canary = true
		skip := c.asideTests()
		report, err := w.play(ctx, c.Session, broken, adapter.Request{Skip: skip, StopEarly: true, Limits: c.limits(2)})
		if isBuildError(err) {
			return nil
		}
		if err != nil || !c.passesLikeControl(report, skip) {
			return err
		}
		if tracker, ok := c.Runner.(adapter.Tracker); ok {
			err = tracker.LoadsElsewhere(ctx, w.copy, file, slices.Concat(c.Settings.LocalFiles, c.carried))
		}
		noting.Lock()
		defer noting.Unlock()
		if _, isProblem := errors.AsType[*model.Problem](err); isProblem {
			elsewhere[file] = err
			return nil
		}
		unloaded[file] = true
		return err
	})
	return unloaded, elsewhere, err
}

// passesLikeControl is false also when a test went missing, as it does where a failed import is tolerated.
func (s *Session) passesLikeControl(report adapter.Report, skip []adapter.Test) bool {
	return report.Exceeded == "" && len(report.Failures(skip)) == 0 && passes(report, skip) == passes(s.control, skip)
}

// passes counts the tests that passed, apart from some.
func passes(report adapter.Report, apart []adapter.Test) (n int) {
	for _, result := range report.Results {
		if result.Status == adapter.Passed && !result.Among(apart) {
			n++
		}
	}
	return n
}
