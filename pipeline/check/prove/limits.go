package prove

import (
	"cmp"
	"runtime"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// controlLimits end only a run that would never end, such as a runner in watch mode.
var controlLimits = process.Limits{Wall: time.Hour}

func unbounded(string) process.Limits { return controlLimits }

// limitsFrom gives a mutant's run room to be several times worse than the control's.
//
// Processor time and memory belong to a process: other workers cannot use them
// up, so an overrun would also happen alone. Wall time they can, so that limit
// is the widest, and an overrun is tried again alone with twice the patience.
func limitsFrom(control process.Usage, patience time.Duration) process.Limits {
	return process.Limits{
		Wall:   patience * (2*time.Second + 6*max(control.Wall, control.CPU)),
		CPU:    500*time.Millisecond + 4*control.CPU,
		Memory: 512<<20 + 4*control.Memory,
	}
}

func (s *Session) limits(patience time.Duration) func(string) process.Limits {
	return func(key string) process.Limits {
		usage, known := s.usage[key]
		if !known {
			usage = s.heaviest()
		}
		return limitsFrom(usage, patience)
	}
}

// traceLimits ends a trace that hangs, or is so much slower than the control that it is not worth the wait.
func (s *Session) traceLimits(string) process.Limits {
	return process.Limits{Wall: process.Patience(s.heaviest().Wall)}
}

// The processor time that the fewest tests may take: where an overrun is a timeout, and where it only moves on to more tests.
const (
	narrowFloor = 1500 * time.Millisecond
	hasteFloor  = 30 * time.Millisecond
)

// narrowed fits the limits of a whole process to the few of its tests that are
// run, so that an endless loop in a slow suite does not cost the suite's time.
func narrowed(whole func(string) process.Limits, room, patience time.Duration) func(string) process.Limits {
	return func(key string) process.Limits {
		limits := whole(key)
		limits.CPU, limits.Wall = min(limits.CPU, room), min(limits.Wall, patience*3*room)
		return limits
	}
}

func most(a, b process.Usage) process.Usage {
	return process.Usage{Wall: max(a.Wall, b.Wall), CPU: max(a.CPU, b.CPU), Memory: max(a.Memory, b.Memory)}
}

func (s *Session) heaviest() (all process.Usage) {
	for _, usage := range s.usage {
		all = most(all, usage)
	}
	return all
}

func (s *Session) learnUsage(report adapter.Report) {
	if s.usage == nil {
		s.usage = map[string]process.Usage{}
	}
	for key, usage := range report.Usage {
		s.usage[key] = most(s.usage[key], usage)
	}
}

// headcount is how many workers may share this many jobs. Together, at their
// memory limits, they fit in the machine.
func (s *Session) headcount(jobs int) int {
	if s.serial {
		return 1
	}
	fit := int(process.MachineMemory() * 3 / 4 / limitsFrom(s.heaviest(), 1).Memory)
	return max(1, min(cmp.Or(s.crew.jobs, s.workersToFillCores()), jobs, fit))
}

// workersToFillCores is one for each core, and up to four for a slow suite that mostly waits.
func (s *Session) workersToFillCores() int {
	var wall, cpu time.Duration
	for _, usage := range s.usage {
		wall, cpu = wall+usage.Wall, cpu+usage.CPU
	}
	// A busy machine stretches wall time too, so it takes a wide margin to say that a suite waits.
	const margin, mostPerCore = 8, 4
	perCore := 1
	if wall > 2*time.Second {
		perCore = min(max(int(wall/(margin*cpu+1)), 1), mostPerCore)
	}
	return perCore * runtime.GOMAXPROCS(0)
}
