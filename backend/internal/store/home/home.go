// Package home knows what Errand keeps in a data folder, and replaces or
// erases that as a whole, in steps that the next start finishes. The folder may
// hold other files of the user's, which it never touches. The caller holds the lock.
package home

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"errand/backend/internal/store/archive"
)

// The files that the user's data is in.
const (
	Database  = "errand.db"
	TrailHead = "trail.head"
	Payments  = "payments.latest"
	Servers   = "mcp.json"
	Hooks     = "hooks.json"
	// HeldHooks is what Hooks is called in a restored folder until the user has read it.
	HeldHooks = "hooks.json.restored"
	Window    = "window.json"
)

// Lock is the file whose lock the folder's one owner holds.
const Lock = "errand.lock"

const (
	scratch = "errand.scratch"
	// arriving begins the name of a file that is on its way into the Space.
	arriving = ".arriving-"
)

// loose and folders are what an archive holds beside the Database and the TrailHead.
var (
	loose   = []string{Payments, Servers, Hooks, HeldHooks, Window}
	folders = []string{"space", "hooks"}
	// local is what belongs to this computer, and to no archive.
	local = []string{"browsers", "extension", "loans", "loans.json"}
)

// Belongs reports whether an archive may hold a file at this path.
func Belongs(name string) bool {
	top, _, nested := strings.Cut(name, "/")
	if nested {
		return slices.Contains(folders, top)
	}
	return name == Database || name == TrailHead || slices.Contains(loose, name)
}

// isData reports whether a name in the folder is of what a restore replaces.
func isData(name string) bool {
	return Belongs(name) || slices.Contains(folders, name) || strings.HasPrefix(name, Database+".") || strings.HasPrefix(name, Database+"-")
}

// Sources lists the files for an archive, but for the Database and the TrailHead, which change too fast to be copied.
// It follows a link only in the data folder itself, and names what it leaves out: other links, and all that is no ordinary file.
func Sources(dir string) (sources []archive.Source, leftOut []string, _ error) {
	for _, top := range slices.Concat(loose, folders) {
		root, err := filepath.EvalSymlinks(filepath.Join(dir, top))
		if err == nil {
			err = filepath.WalkDir(root, func(file string, e fs.DirEntry, err error) error {
				within, _ := filepath.Rel(root, file) // it lies in root
				switch name := path.Join(top, filepath.ToSlash(within)); {
				case errors.Is(err, fs.ErrNotExist): // it has just been deleted
				case err != nil:
					return err
				case e.IsDir(), strings.HasPrefix(name, "space/"+arriving):
				case e.Type().IsRegular() && fs.ValidPath(name) && Belongs(name):
					sources = append(sources, archive.Source{Name: name, Path: file})
					return readable(file)
				default:
					leftOut = append(leftOut, strings.ToValidUTF8(name, "?"))
				}
				return nil
			})
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, nil, err
		}
	}
	return sources, leftOut, nil
}

// readable fails now, since an archive that has begun to stream can only break off.
func readable(path string) error {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return f.Close()
}

// Scratch makes an empty private folder on the data folder's disk. Finish removes it, if its maker is killed first.
func Scratch(dir string) (string, error) {
	if err := os.Mkdir(filepath.Join(dir, scratch), 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return os.MkdirTemp(filepath.Join(dir, scratch), "")
}

// Finish completes a Replace or an Erase that was cut short, and clears the scratch folders.
func Finish(dir string) error {
	if Doomed(dir) {
		return Erase(dir)
	}
	if _, err := finishReplace(dir, os.Rename); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(dir, scratch))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// names lists what a folder holds that is wanted.
func names(dir string, wanted func(string) bool) (found []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		if wanted(e.Name()) {
			found = append(found, e.Name())
		}
	}
	return found, err
}

// settle puts the folders' lists of names on the disk, where the system can.
func settle(dirs ...string) {
	for _, dir := range dirs {
		if f, err := os.Open(dir); err == nil {
			_, _ = f.Sync(), f.Close()
		}
	}
}
