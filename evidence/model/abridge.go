package model

import "fmt"

// Abridge returns the first most items, and after them how many more there are.
func Abridge(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
}
