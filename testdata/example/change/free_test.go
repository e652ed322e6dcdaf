package shop

import "testing"

func TestLargeOrdersShipFree(t *testing.T) {
	if got := Shipping(9000); got != 0 {
		t.Errorf("got %d", got)
	}
}
