// Package shop prices orders. All amounts are in cents.
package shop

// Shipping returns what it costs to send an order. It is free from 50 dollars.
func Shipping(total int) int {
	if total >= 5000 {
		return 0
	}
	return 495
}
