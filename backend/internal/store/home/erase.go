package home

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// erasing is there from when an Erase is certain until it is done.
const erasing = "errand.erasing"

// isOurs reports whether a name in the folder is one that Errand gave. The lock and the socket are their holder's to remove.
func isOurs(name string) bool {
	halfWritten := func(whole string) bool { return strings.HasPrefix(name, "."+whole+"-") } // as files.Replace names it
	return isData(name) || isKept(name) || slices.Contains(slices.Concat(local, []string{scratch, waiting, entering, leaving}), name) ||
		slices.ContainsFunc(slices.Concat(loose, local, []string{TrailHead}), halfWritten)
}

// isWebKits reports whether the window made a name. On Linux WebKit keeps its files in a folder that is
// named for the program, which is the usual data folder. A "storage" may also be the user's, so it goes by a file within.
func isWebKits(dir, name string) bool {
	mark, ok := map[string]string{"hsts-storage.sqlite": ".", "mediakeys": "v1/salt", "storage": "salt"}[name]
	return ok && filepath.Base(dir) == "errand" && exists(filepath.Join(dir, name, mark))
}

// Used reports whether Errand has ever kept data in the folder. In any other, a "hooks" or an "extension" is not Errand's.
func Used(dir string) bool {
	found, _ := names(dir, func(name string) bool { return name == TrailHead || isKept(name) || strings.HasPrefix(name, Database) })
	return len(found) > 0
}

// Databases returns the paths at which the folder may hold a database: its own, the backup, and those that restores kept.
func Databases(dir string) (paths []string) {
	kept, _ := names(dir, isKept) // a folder that cannot be read fails the Erase
	for _, name := range append(kept, ".") {
		paths = append(paths, filepath.Join(dir, name, Database), filepath.Join(dir, name, Database+".backup"))
	}
	return paths
}

// Kin returns the databases that may share a key with the folder's, and outlast its erasure:
// for a folder that a restore kept, those of the data folder around it.
func Kin(dir string) []string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	if !isKept(filepath.Base(dir)) {
		return nil
	}
	return slices.DeleteFunc(Databases(filepath.Dir(dir)), func(path string) bool { return filepath.Dir(path) == dir })
}

// Spared returns the paths that Erase leaves: what the user has put into the folder, and what a link of theirs leads to.
func Spared(dir, socket string) (paths []string) {
	entries, _ := os.ReadDir(dir) // as above
	for _, e := range entries {
		switch path := filepath.Join(dir, e.Name()); {
		case e.Name() == Lock || e.Name() == socket || e.Name() == erasing:
		case !isOurs(e.Name()) && !isWebKits(dir, e.Name()):
			paths = append(paths, path)
		case e.Type() == os.ModeSymlink:
			if target, err := filepath.EvalSymlinks(path); err == nil {
				paths = append(paths, target)
			}
		}
	}
	return paths
}

// Doom makes an Erase certain: if this process does not get to it, the next one does.
func Doom(dir string) error {
	defer settle(dir)
	return os.WriteFile(filepath.Join(dir, erasing), nil, 0o600)
}

// Doomed reports whether an Erase is certain, and not yet done.
func Doomed(dir string) bool { return exists(filepath.Join(dir, erasing)) }

// Erase removes all that Errand keeps in the folder. It follows no link. A full disk does not stop it.
func Erase(dir string) error {
	_ = Doom(dir)
	all, err := names(dir, func(name string) bool { return isOurs(name) || isWebKits(dir, name) })
	for _, name := range all {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, name)))
	}
	if err != nil {
		return fmt.Errorf("not all could be erased (%w); remove that by hand, and Errand erases the rest when it next starts", err)
	}
	settle(dir)
	return os.RemoveAll(filepath.Join(dir, erasing))
}
