package prove

import (
	"context"
	"sync"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// A headStart is a board that was traced, with no failure, beside the control.
type headStart struct {
	board  adapter.Switchboard
	scene  *scene
	report adapter.Report
	reach  adapter.Reach
}

// raceControl runs the control on one worker while another weaves and traces,
// which saves a run of the suite. It explains nothing: at any failure it reports
// false or keeps no head start, and the work is done again, in turn.
func (s *Session) raceControl(ctx context.Context, next Batch) (control adapter.Report, sound bool) {
	switcher, switches := s.Runner.(adapter.Switcher)
	if !switches || !s.description.SwitchesAlone || next.Reference || len(s.Suite.Build) > 0 || s.headcount(len(next.Mutants)) < 2 {
		return control, false
	}
	workers, err := s.crew.hire(2)
	if err != nil {
		return control, false
	}
	request := adapter.Request{Skip: s.asideTests(), Limits: unbounded}
	passed := func(report adapter.Report, err error) bool {
		return err == nil && report.Exceeded == "" && len(report.Failures(request.Skip)) == 0
	}
	var ahead headStart
	var traced bool
	var tracing sync.WaitGroup
	traceCtx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	tracing.Go(func() {
		var err error
		if ahead.board, ahead.scene, err = s.weave(ctx, switcher, workers[1], next); err == nil && len(ahead.scene.files) > 0 {
			ahead.report, ahead.reach, err = s.traceOn(traceCtx, workers[1], ahead.board, ahead.scene, request)
			traced = passed(ahead.report, err)
		}
	})
	started := time.Now()
	control, err = workers[0].play(ctx, s, pristine, request)
	sound = passed(control, err)
	patience := time.AfterFunc(process.Patience(time.Since(started)), giveUp)
	defer patience.Stop()
	// Even after a failure the trace is let run, or it could leave a lock or a database behind.
	if tracing.Wait(); sound && traced {
		s.ahead, s.rehearsed = &ahead, true
		s.learnUsage(ahead.report)
	} else if workers[1].session = nil; ahead.board != nil {
		_ = ahead.board.Close()
	}
	if s.stumbled = control.Failures(request.Skip); sound {
		s.stumbled = ahead.report.Failures(request.Skip)
		s.learnUsage(control)
	}
	return control, sound
}

// accountForRace names as unstable the tests that failed in the race, once they have passed in company on the same files.
func (s *Session) accountForRace(later adapter.Report) {
	if !s.serial && len(s.carried) == 0 && !s.unconfined {
		for _, failure := range s.stumbled {
			if failure.Name != "" && passedIn(later)(failure) {
				s.setAside(unstable, failure.Test)
			}
		}
	}
	s.stumbled = nil
}

// Close ends a head start that was not used.
func (s *Session) Close() {
	if s.ahead != nil {
		_ = s.ahead.board.Close()
		s.ahead = nil
		s.spoilCopies()
	}
}
