// Package bounds words the limits that a command checks before it sends anything, and the backend again.
package bounds

import "errand/backend/api"

// CheckFileSize returns the error for a file that is too large for the Space, or nil.
func CheckFileSize(name string, size int64) error {
	if size > api.MaxFile {
		return api.Errorf(api.TooLarge, "%.100q is larger than the %d GB that a file in the Space may hold. Split it, or add a part of it.", name, api.MaxFile/1_000_000_000)
	}
	return nil
}

// CheckAttached returns the error for more files than a goal takes, or nil.
func CheckAttached(files int) error {
	if files > api.MaxAttached {
		return api.Errorf(api.TooLarge, "A goal takes %d files at most, and this one has %d. Leave some out.", api.MaxAttached, files)
	}
	return nil
}
