// Package shop prices orders. All amounts are in cents.
package shop

// Shipping returns what it costs to send an order.
func Shipping(total int) int {
	return 495
}
