package prove

import (
	"runtime"
	"testing"
	"time"

	"github.com/assay-gate/assay/pipeline/run/process"
)

func TestLimitsHaveAFloorAndScale(t *testing.T) {
	instant := limitsFrom(process.Usage{Wall: time.Millisecond, CPU: time.Millisecond}, 1)
	if instant.Wall < 2*time.Second || instant.CPU < 500*time.Millisecond || instant.Memory < 512<<20 {
		t.Errorf("a suite of a millisecond gets %+v", instant)
	}
	control := process.Usage{Wall: time.Minute, CPU: 2 * time.Minute, Memory: 1 << 30}
	slow, alone := limitsFrom(control, 1), limitsFrom(control, 2)
	if slow.CPU < 4*control.CPU || slow.Memory < 4*control.Memory || slow.Wall <= slow.CPU || alone.Wall != 2*slow.Wall {
		t.Errorf("a suite of a minute gets %+v, and %+v alone", slow, alone)
	}
}

func TestAWaitingSuiteGetsMoreWorkers(t *testing.T) {
	for usage, perCore := range map[process.Usage]int{
		{Wall: time.Minute, CPU: time.Minute}: 1, {Wall: time.Minute, CPU: time.Second}: 4, {Wall: time.Second}: 1,
	} {
		s := &Session{usage: map[string]process.Usage{"": usage}}
		if got := s.workersToFillCores(); got != perCore*runtime.GOMAXPROCS(0) {
			t.Errorf("%+v gets %d", usage, got)
		}
	}
}
