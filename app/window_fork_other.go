//go:build !(linux && cgo && production)

package main

import (
	"io"
	"os"
)

func isForkedWindow() bool { return false }

func forkedWindow() (*os.Process, io.WriteCloser) { return nil, nil }
