package prove

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

func TestAKillerIsGuessedWhereOnlyItsUnitIsKnownToReach(t *testing.T) {
	near, far := adapter.Test{Unit: "near", Name: "a"}, adapter.Test{Unit: "far", Name: "b"}
	s := &Session{killers: map[string][]adapter.Test{"code": {far, near}}}
	if got := s.killersIn("code", []adapter.Test{{Unit: "near"}}, 3); !slices.Equal(got, []adapter.Test{near}) {
		t.Errorf("got %v, want %v", got, near)
	}
}

func TestQuickTestsGoBeforeASlowRun(t *testing.T) {
	s := &switched{index: map[adapter.Test]int{}}
	for i, ms := range []time.Duration{9000, 300, 100, 1900} {
		s.traced = append(s.traced, adapter.Result{Test: adapter.Test{Name: strconv.Itoa(i)}, Duration: ms * time.Millisecond})
		s.index[s.traced[i].Test] = i
	}
	all := append(testsOf(s.traced), adapter.Test{Unit: "whole"})
	if got, want := s.quickest(all, s.pace(nil)), []adapter.Test{{Name: "2"}, {Name: "1"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := s.quickest(all, 900*time.Millisecond); got != nil {
		t.Errorf("a quick run is preceded by %v", got)
	}
}
