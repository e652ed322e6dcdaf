package model

import (
	"fmt"
	"testing"
)

func TestAbridgeCountsTheRestAndLeavesItsInputAlone(t *testing.T) {
	items := []string{"a", "b", "c"}
	if got := fmt.Sprint(Abridge(items, 2), Abridge(items, 3), items); got != "[a b and 1 more] [a b c] [a b c]" {
		t.Error(got)
	}
}
