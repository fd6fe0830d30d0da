package main

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readInput returns the first bytes of a file, or for "-" of stdin.
func readInput(path string, most int64) ([]byte, error) {
	file := os.Stdin
	if path != "-" {
		opened, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer opened.Close()
		file = opened
	}
	return io.ReadAll(io.LimitReader(file, most))
}

// unmarked reads text as UTF-8. Windows puts a byte order mark before a text, and its PowerShell writes UTF-16.
func unmarked(text io.Reader) io.Reader {
	return transform.NewReader(text, unicode.BOMOverride(transform.Nop))
}
