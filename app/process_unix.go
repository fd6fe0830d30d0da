//go:build unix

package main

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// detached keeps a child backend clear of the terminal that its first client had.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// inBackground reports whether reading the terminal would suspend this process,
// as it does after "&" or under `timeout`.
func inBackground(terminal int) bool {
	front, err := unix.IoctlGetInt(terminal, unix.TIOCGPGRP)
	return err == nil && front != syscall.Getpgrp()
}
