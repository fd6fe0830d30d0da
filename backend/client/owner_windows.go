package client

// checkOwner has nothing to do: the socket has the access list of the user's own folder.
func checkOwner(string) error { return nil }
