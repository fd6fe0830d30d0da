package backend

import "io/fs"

// ownedByUser trusts the access list that a folder in the user's profile inherits.
func ownedByUser(fs.FileInfo) bool { return true }
