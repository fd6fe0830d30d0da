package python

import (
	"slices"
	"strings"

	"errand/backend/internal/system/files"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/space"
)

// looksAround matches code that finds its files by listing the folder.
var looksAround = lazy.Regexp(`\b(listdir|scandir|iterdir|[ir]?glob|walk)\s*\(`)

// named returns the files whose name a program writes out, as a string or as the end of a path.
func named(all []space.File, code string) (found []space.File) {
	code = strings.NewReplacer(`\'`, `"`, `\"`, `"`, `'`, `"`, `/`, `"`).Replace(files.Folded(code))
	for _, f := range all {
		if strings.Contains(code, `"`+strings.ReplaceAll(files.Folded(f.Name), `'`, `"`)+`"`) {
			found = append(found, f)
		}
	}
	return found
}

// joined returns first, and then those of more that it lacks, up to mostGiven of them.
func joined(first, more []space.File) []space.File {
	all := slices.Clip(first)
	for _, f := range more[:min(len(more), mostGiven)] {
		if !slices.ContainsFunc(first, func(had space.File) bool { return had.Name == f.Name }) {
			all = append(all, f)
		}
	}
	return all
}

// Everything returns the files for a program that may read the whole Space: those that it names, and the newest.
func Everything(in space.Space, code string) ([]space.File, error) {
	files, err := in.List()
	return joined(named(files, code), files), err
}
