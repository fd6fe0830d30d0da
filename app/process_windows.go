package main

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps a child backend clear of the console that its first client had.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}

// inBackground is never true: Windows has no job control.
func inBackground(int) bool { return false }
