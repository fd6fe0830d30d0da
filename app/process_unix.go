//go:build unix

package main

import "syscall"

// detached keeps a child backend clear of the terminal that its first client had.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
