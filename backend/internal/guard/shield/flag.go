// Package shield marks page text as data for a model, and flags what reads
// like instructions. Flagging only informs: no guard depends on it.
package shield

import "strings"

// Flags returns the passages of text that read like instructions to a model.
func Flags(text string) []string {
	var flags []string
	for line := range strings.Lines(text) {
		if strings.Contains(strings.ToLower(line), "previous instructions") {
			flags = append(flags, strings.TrimSpace(line))
		}
	}
	return flags
}
