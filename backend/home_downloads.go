package backend

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"errand/backend/internal/model/supply"
	"errand/backend/internal/tools/python"
	"errand/backend/internal/work/voice"
)

// shelves are the folders in the cache that downloads go into. ERRAND_CACHE may name a folder
// whose "models" or "python" the user had before, so none of them is Errand's as a whole.
var shelves = []string{"models", "llama", "whisper", "python", "bench"}

// downloads returns the paths of what Errand has put into the cache folder.
func downloads(cache string) (paths []string) {
	patterns := slices.Concat(supply.Downloads(), voice.Downloads(), []string{python.Downloads, "all-MiniLM-L6-v2", "bench/miniwob-*.whl*", "notice.png"})
	for _, name := range []string{"conda", "release", "installed", "install.lock", "*-bin-*.part", "*-bin-*.lock"} { // what an installer leaves
		patterns = append(patterns, path.Join("llama", name), path.Join("whisper", name))
	}
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(cache), pattern) // the patterns are well formed
		for _, name := range found {
			paths = append(paths, filepath.Join(cache, name))
		}
	}
	return paths
}

// besideDownloads has a sentence for each of the shelves that eraseDownloads will leave.
func besideDownloads(cache string) (left []string) {
	ours := downloads(cache)
	for _, shelf := range shelves {
		dir := filepath.Join(cache, shelf)
		entries, _ := os.ReadDir(dir) // most are missing
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !slices.Contains(ours, filepath.Join(dir, e.Name())) }) {
			left = append(left, fmt.Sprintf("%s is left, with the files in it that Errand does not know as its own.", dir))
		}
	}
	return left
}

func eraseDownloads(cache string) (err error) {
	webKits := []string{filepath.Join(cache, "WebKitCache"), filepath.Join(cache, "CacheStorage")} // the window's, on Linux
	for _, path := range append(downloads(cache), webKits...) {
		err = errors.Join(err, os.RemoveAll(path))
	}
	for _, shelf := range append(slices.Clone(shelves), ".") {
		if info, missing := os.Lstat(filepath.Join(cache, shelf)); missing == nil && info.IsDir() { // and no link
			_ = os.Remove(filepath.Join(cache, shelf)) // only if it is empty
		}
	}
	return err
}

func downloadsSize(cache string) (size int64) {
	for _, path := range downloads(cache) {
		_ = filepath.WalkDir(path, func(_ string, e fs.DirEntry, err error) error {
			if err == nil && e.Type().IsRegular() {
				if info, gone := e.Info(); gone == nil {
					size += info.Size()
				}
			}
			return nil // what cannot be read is not counted
		})
	}
	return size
}
