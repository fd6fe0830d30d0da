package space

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"errand/backend/api"
	"errand/backend/internal/system/files"
	"errand/internal/bounds"
)

// arriving starts the name of a file while it is written. It is hidden, and so never listed or found.
const arriving = ".arriving-"

// naming is held from the choice of a free name until the file has it. One process owns a Space.
var naming sync.Mutex

// Keep writes what r gives into the Space, under name or the first free
// variant of it, and returns the file's path. The file appears only once it is whole.
func (s Space) Keep(name string, r io.Reader) (string, error) {
	name, err := s.keep(name, r, false)
	if err != nil {
		return "", err
	}
	return filepath.Join(s.Dir, name), nil
}

// Add is Keep for a file that the user brings, of at most api.MaxFile bytes.
// If it is there already, with that name and content, no second copy is made.
func (s Space) Add(name string, r io.Reader) (File, error) {
	name, err := s.keep(name, &bounded{Reader: r, name: name}, true)
	if err != nil {
		return File{}, err
	}
	return Space{Dir: s.Dir}.Stat(name)
}

// Sweep removes what a crash left half written. It is for the start, when no file is arriving.
func (s Space) Sweep() {
	entries, _ := os.ReadDir(s.Dir) // no such folder holds nothing
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), arriving) {
			_ = os.Remove(filepath.Join(s.Dir, e.Name())) // it only takes room, and the next start tries again
		}
	}
}

// keep returns the name that the content has got. If once is set, a file of that name and content will do in its stead.
func (s Space) keep(name string, r io.Reader, once bool) (string, error) {
	name, err := Plain(name)
	if err != nil {
		return "", err
	}
	if s.Dir == "" {
		return "", api.Errorf(api.NoGrant, "This run has no files, so %.60q was not kept.", name)
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(s.Dir, arriving+"*")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name()) // once it has its name, there is nothing to remove
	size, err := io.Copy(file, r)
	if err == nil {
		err = file.Sync()
	}
	if closing := file.Close(); err != nil {
		return "", err
	} else if closing != nil {
		return "", closing
	}

	naming.Lock()
	defer naming.Unlock()
	taken, err := s.taken()
	if err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		free := variant(name, n)
		twin, there := taken[files.Folded(free)]
		if !there {
			return free, os.Rename(file.Name(), filepath.Join(s.Dir, free))
		}
		if once && same(twin, file.Name(), size) {
			return filepath.Base(twin), nil
		}
	}
}

// same reports whether a file holds what has arrived.
func same(path, arrived string, size int64) bool {
	content, err := os.Open(arrived)
	if err != nil {
		return false
	}
	defer content.Close()
	return files.Holds(path, content, size)
}

// taken returns the path of everything in the folders, by its folded name.
// Extra counts, since a file there would hide a new one of its name.
func (s Space) taken() (map[string]string, error) {
	taken := map[string]string{}
	for _, dir := range s.dirs() {
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return nil, err
		}
		for _, e := range entries {
			if taken[files.Folded(e.Name())] = ""; dir == s.Dir && e.Type().IsRegular() {
				taken[files.Folded(e.Name())] = filepath.Join(dir, e.Name())
			}
		}
	}
	return taken, nil
}

// bounded fails once it has given more than a file may hold.
type bounded struct {
	io.Reader
	name string
	size int64
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	b.size += int64(n)
	if large := bounds.CheckFileSize(b.name, b.size); large != nil {
		return n, large
	}
	return n, err
}
