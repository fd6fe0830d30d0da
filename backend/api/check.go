package api

// Health grades a Check.
type Health string

// The grades of a Check.
const (
	Healthy Health = "ok"
	// Limited means that errands run, with something missing.
	Limited Health = "warn"
	// Broken means that no errand can run until it is mended.
	Broken Health = "fail"
)

// Check is one finding of `errand doctor`.
type Check struct {
	Name   string `json:"name"`
	Health Health `json:"health" enum:"ok,warn,fail"`
	Detail string `json:"detail"`
	// Fix says how to mend what is wrong.
	Fix string `json:"fix,omitempty"`
}
