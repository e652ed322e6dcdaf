package main

import "testing"

func TestAUCCountsPairsAndHalvesTies(t *testing.T) {
	// Of the four pairs of a miss and a catch, two are in order, one is tied and one is not.
	if got := auc([]guess{{chance: 0.9, missed: 1}, {chance: 0.2, missed: 1}, {chance: 0.2}, {chance: 0.5}}); got != 0.625 {
		t.Errorf("got %v", got)
	}
}
