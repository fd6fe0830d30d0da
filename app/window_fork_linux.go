//go:build cgo && production

package main

/*
#define _GNU_SOURCE
#include <fcntl.h>
#include <unistd.h>

// The child's id in the parent, 0 in the child, and -1 with no fork.
static pid_t forked = -1;
static int to_child;
static pid_t forked_id(void) { return forked; }
static int forked_stdin(void) { return to_child; }

#ifdef __GLIBC__ // which alone gives a constructor the arguments
// A bare `errand` always needs a window. Forking it here, with the libraries
// linked and Go's threads not yet started, spares it linking WebKit again,
// and the two processes share the linked pages.
__attribute__((constructor)) static void fork_window(int argc) {
	int ends[2];
	if (argc != 1 || fcntl(0, F_GETFD) < 0 || fcntl(1, F_GETFD) < 0 || fcntl(2, F_GETFD) < 0 || pipe2(ends, O_CLOEXEC) != 0) return;
	forked = fork();
	if (forked == 0) dup2(ends[0], STDIN_FILENO);
	close(ends[0]);
	if (forked > 0) to_child = ends[1];
	else close(ends[1]);
}
#endif
*/
import "C"

import (
	"io"
	"os"
)

// isForkedWindow reports whether this process is to act as `errand window`, whatever its arguments.
func isForkedWindow() bool { return C.forked_id() == 0 }

// forkedWindow returns the window's process that was forked at the start, if any, and its stdin. Call it once.
func forkedWindow() (*os.Process, io.WriteCloser) {
	if C.forked_id() <= 0 {
		return nil, nil
	}
	process, _ := os.FindProcess(int(C.forked_id())) // it cannot fail on Unix
	return process, os.NewFile(uintptr(C.forked_stdin()), "the window's stdin")
}
