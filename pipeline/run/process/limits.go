package process

import "time"

// Usage is what a process and its descendants took.
type Usage struct {
	Wall   time.Duration
	CPU    time.Duration
	Memory int64 // the most resident bytes seen; zero if it ended before the first look
}

// Limits bound a Usage. A zero time is no bound. Memory is never unbounded:
// zero, or any figure past it, means half of the machine's.
type Limits Usage

// Patience is how long to wait for work like some that took this long, before taking it to hang.
func Patience(took time.Duration) time.Duration { return 2*time.Minute + 10*took }

// A Limit names one field of Limits.
type Limit string

// The limits that can stop a run.
const (
	WallTime Limit = "time"
	CPUTime  Limit = "processor time"
	Memory   Limit = "memory"
)

func (l Limits) exceededBy(used Usage) Limit {
	switch {
	case l.Memory > 0 && used.Memory > l.Memory, used.Memory > MachineMemory()/2:
		return Memory
	case l.CPU > 0 && used.CPU > l.CPU:
		return CPUTime
	case l.Wall > 0 && used.Wall > l.Wall:
		return WallTime
	}
	return ""
}
