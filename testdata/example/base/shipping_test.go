package shop

import "testing"

func TestSmallOrdersPayForShipping(t *testing.T) {
	if got := Shipping(1000); got != 495 {
		t.Errorf("got %d", got)
	}
}
