package prove

import (
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// A runner runs unmutated tests on one worker. All workers are made ready before
// any starts, so that their runs overlap.
type runner struct {
	ready func(*worker) error
	run   func(*worker, adapter.Request) (adapter.Report, error)
}

// settle runs unmutated tests until it knows their nature. It returns those
// that keep failing. One that passes on a retry is unstable, unless it fails
// only beside another run: then the suite gets one worker.
func (s *Session) settle(run runner, skip []adapter.Test, inCompany bool) (adapter.Report, []adapter.Result, error) {
	const mostRounds = 6
	for round := 1; ; round++ {
		workers := 1
		if inCompany {
			workers = s.headcount(2)
		}
		request := adapter.Request{Skip: slices.Concat(s.asideTests(), skip), Limits: unbounded}
		report, failed, err := s.runTogether(run, request, workers)
		if err != nil || len(failed) == 0 || round == mostRounds {
			s.rehearsed = s.rehearsed || workers > 1
			return report, failed, err
		}
		request.Only = s.processesOf(failed)
		again, _, err := s.runTogether(run, request, 1)
		if err != nil {
			return report, nil, err
		}
		if lasting := slices.DeleteFunc(slices.Clone(failed), passedIn(again)); len(lasting) > 0 {
			return report, lasting, nil
		}
		if workers > 1 {
			if _, clashed, err := s.runTogether(run, request, workers); err != nil {
				return report, nil, err
			} else if len(clashed) > 0 {
				s.serial = true
				s.note("%s fails beside another run of the tests, so they ran one at a time.", clashed[0].Test)
				continue
			}
		}
		s.setAside(unstable, testsOf(failed)...)
	}
}

// processesOf selects all that ran in one process with these failures. With less,
// a test that always fails after some other one would pass, and look unstable.
func (s *Session) processesOf(failed []adapter.Result) []adapter.Test {
	units := unitsOf(testsOf(failed))
	for _, unit := range units {
		if _, ownProcess := s.usage[unit.Unit]; !ownProcess || unit.Unit == "" {
			return nil
		}
	}
	return units
}

// passedIn tells whether a failure is over in a later report. A test that a crash kept from running has not passed.
func passedIn(later adapter.Report) func(adapter.Result) bool {
	return func(failure adapter.Result) bool {
		has := func(status adapter.Status) bool {
			return slices.ContainsFunc(later.Results, func(r adapter.Result) bool { return r.Status == status && failure.Includes(r.Test) })
		}
		return has(adapter.Passed) && !has(adapter.Failed) && later.Exceeded == ""
	}
}

// runTogether starts the same request on several workers at once. It returns the
// first one's report and everyone's failures.
func (s *Session) runTogether(run runner, request adapter.Request, n int) (adapter.Report, []adapter.Result, error) {
	workers, err := s.crew.hire(n)
	if err != nil {
		return adapter.Report{}, nil, err
	}
	reports := make([]adapter.Report, n)
	var readying, running errgroup.Group
	for _, w := range workers {
		readying.Go(func() error { return run.ready(w) })
	}
	if err := readying.Wait(); err != nil {
		return adapter.Report{}, nil, err
	}
	for i, w := range workers {
		running.Go(func() (err error) { reports[i], err = run.run(w, request); return err })
	}
	if err := running.Wait(); err != nil {
		return adapter.Report{}, nil, err
	}
	var failed []adapter.Result
	for _, report := range reports {
		if report.Exceeded != "" {
			return report, []adapter.Result{{Status: adapter.Failed, Output: "The tests passed the limit of " + string(report.Exceeded) + "."}}, nil
		}
		s.learnUsage(report)
		failed = append(failed, report.Failures(slices.Concat(request.Skip, testsOf(failed)))...)
	}
	return reports[0], failed, nil
}
