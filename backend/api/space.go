package api

const (
	// MaxFile is the most bytes that a file which the user adds to the Space may hold.
	MaxFile = 2_000_000_000
	// MaxAttached is the most files that one request may attach to its goal.
	MaxAttached = 20
)
