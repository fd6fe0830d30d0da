//go:build !linux

package vault

func reachable() error { return nil }
