package python

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"errand/backend/api"
	"errand/backend/internal/browser/sandbox"
	"errand/backend/internal/model/fetch"
	"errand/backend/internal/system/files"
	"errand/backend/internal/system/lazy"
)

// The release of Pyodide, as its makers publish it on npm. The sandbox's scripts depend on its inner workings, so its tests judge a new one.
const (
	version       = "314.0.8"
	tarball       = "pyodide-" + version + ".tgz"
	tarballSize   = 6487361
	tarballSHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
)

// Runtime returns the folder that Fetch fills.
func (p *Python) Runtime() string { return filepath.Join(p.dir, "runtime") }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Fetch downloads and unpacks Pyodide, unless that is done.
func (p *Python) Fetch(ctx context.Context, say func(string)) error {
	if !slices.ContainsFunc(sandbox.Parts(), func(name string) bool { return !exists(filepath.Join(p.Runtime(), name)) }) {
		return nil
	}
	return p.install(ctx, say)
}

func (p *Python) install(ctx context.Context, say func(string)) error {
	archive := filepath.Join(p.dir, tarball)
	if !exists(archive) {
		say(fmt.Sprintf("Downloading Python (Pyodide %s, %s). This happens once.", version, humanize.Bytes(tarballSize)))
	}
	client := fetch.Client{Instead: "Name a registry that has the npm package pyodide in NPM_CONFIG_REGISTRY."}
	file := fetch.File{URL: npmRegistry() + "/pyodide/-/" + tarball, Size: tarballSize, SHA256: tarballSHA256}
	if err := client.Save(ctx, file, archive, inQuarters("Python", say)); err != nil {
		return cmp.Or(ctx.Err(), api.Errorf(api.NotFound, "Python could not be downloaded. %s", api.AsError(err).Message))
	}
	unlock, err := fetch.Lock(ctx, archive+".lock")
	if err != nil {
		return err
	}
	defer unlock()
	if err := unpack(archive, p.Runtime()); err != nil {
		_ = os.Remove(archive)
		return api.Errorf(api.Internal, "Python could not be unpacked in %s (%v). Check that the disk has room, and try again.", p.dir, err)
	}
	return nil
}

// inQuarters tells of a download in few lines.
func inQuarters(what string, say func(string)) func(fetch.Progress) {
	const worthTelling = 2 << 20
	told := int64(0)
	return func(at fetch.Progress) {
		if at.Verifying || at.Total < worthTelling {
			return
		}
		if quarters := at.Done * 4 / at.Total; quarters > told && quarters < 4 {
			told = quarters
			say(fmt.Sprintf("Downloading %s: %d%%", what, quarters*25))
		}
	}
}

// unpack writes the sandbox's Parts into dir. Each appears only once it is whole.
func unpack(archive, dir string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for entries := tar.NewReader(plain); ; {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if name := strings.TrimPrefix(entry.Name, "package/"); slices.Contains(sandbox.Parts(), name) {
			data, err := io.ReadAll(entries)
			if err == nil { // one that is right is left alone: another Errand's browser may be reading it
				err = files.Replace(filepath.Join(dir, name), data, 0o600)
			}
			if err != nil {
				return err
			}
		}
	}
}

var (
	registryLine = lazy.Regexp(`(?m)^\x{feff}?[ \t]*registry[ \t]*=[ \t]*["']?([^\s"';#]+)`)
	variable     = lazy.Regexp(`\$\{\w+\}`)
)

// npmRegistry returns the one that the user has told npm to use: in the environment, or else in their .npmrc.
func npmRegistry() string {
	setting := func(name string) string {
		return strings.TrimSpace(cmp.Or(os.Getenv("npm_config_"+name), os.Getenv("NPM_CONFIG_"+strings.ToUpper(name))))
	}
	home, _ := os.UserHomeDir() // with no home, there is no such file
	text, _ := os.ReadFile(cmp.Or(setting("userconfig"), filepath.Join(home, ".npmrc")))
	written := ""
	for _, line := range registryLine().FindAllStringSubmatch(string(text), -1) {
		written = variable().ReplaceAllStringFunc(line[1], os.ExpandEnv)
	}
	return strings.TrimRight(cmp.Or(setting("registry"), written, "https://registry.npmjs.org"), "/")
}

// Downloads names the folder in the cache that Pyodide and its packages go into.
const Downloads = "python/" + version
