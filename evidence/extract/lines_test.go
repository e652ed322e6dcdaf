package extract

import (
	"maps"
	"testing"
)

func TestABackslashAtTheEndOfTheTextLosesNoLine(t *testing.T) {
	got := maps.Collect(LogicalLines("a\nb \\\n  c\\"))
	if want := map[int]string{1: "a", 2: "b  c"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
