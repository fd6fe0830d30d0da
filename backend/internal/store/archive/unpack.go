package archive

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/disk"

	"errand/backend/api"
)

const (
	largestManifest = 64 << 20
	// An archive may unpack to mostGrowth times its size, and freeGrowth bytes more.
	mostGrowth = 100
	freeGrowth = 256 << 20
)

// Unpack checks the archive at path and writes its files into dir, which is an empty folder. belongs says
// which names an archive may hold. After an error, dir may hold some files, and nothing else has changed.
func Unpack(ctx context.Context, path, dir string, belongs func(name string) bool) (Manifest, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Manifest{}, api.Errorf(api.NotFound, "There is no file %s. Check its name.", path)
	} else if err == nil && !info.Mode().IsRegular() {
		return Manifest{}, api.Errorf(api.BadArgs, "%s is no ordinary file. Give the .zip file that Errand made. If that was unpacked, zip its folder again.", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return Manifest{}, err
	}
	defer file.Close()
	z, err := zip.NewReader(file, info.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // paths are checked below
		return Manifest{}, api.Errorf(api.BadArgs, "%s is no backup of Errand's, or it is cut short. Copy it again, or use another.", path)
	}
	u := &unpacking{path: path, dir: dir, entries: map[string]*zip.File{}}
	if err := u.index(z); err != nil {
		return Manifest{}, err
	}
	m, err := u.manifest()
	if err == nil {
		err = u.checkNames(m, belongs)
	}
	if err == nil {
		err = u.checkSize(ctx, uint64(info.Size())) //nolint:gosec // a file's size is not negative
	}
	for _, f := range m.Files {
		if err == nil {
			err = u.extract(ctx, f)
		}
	}
	return m, err
}

type unpacking struct {
	path, dir string
	entries   map[string]*zip.File
}

func (u *unpacking) damaged(how string, name string) error {
	return api.Errorf(api.BadArgs, "The backup %s is damaged or was changed: %.100q %s. Copy it again, or use another.", u.path, name, how)
}

// index also takes a backup that was unpacked, as Safari does to a download, and zipped again.
// That adds folders, perhaps one around everything, and the file manager's own files.
func (u *unpacking) index(z *zip.Reader) error {
	files := slices.DeleteFunc(z.File, func(f *zip.File) bool {
		return strings.HasSuffix(f.Name, "/") || strings.HasPrefix(f.Name, "__MACOSX/")
	})
	if len(files) > MostFiles+1 {
		return api.Errorf(api.TooLarge, "%s holds more than the %d files that a backup may. Use another.", u.path, MostFiles)
	}
	around := ""
	if !slices.ContainsFunc(files, func(f *zip.File) bool { return f.Name == manifestName }) && len(files) > 0 {
		around = files[0].Name[:strings.Index(files[0].Name, "/")+1]
	}
	for _, entry := range files {
		name := strings.TrimPrefix(entry.Name, around)
		if u.entries[name] != nil {
			return u.damaged("is in it twice", name)
		}
		u.entries[name] = entry
	}
	return nil
}

// manifest reads it, and takes it out of the entries.
func (u *unpacking) manifest() (m Manifest, _ error) {
	entry := u.entries[manifestName]
	if entry == nil {
		return m, api.Errorf(api.BadArgs, "%s is no backup of Errand's: it has no %s. Give a file that `errand backup` or Export made.", u.path, manifestName)
	} else if entry.UncompressedSize64 > largestManifest {
		return m, u.damaged("is far too large", manifestName)
	}
	delete(u.entries, manifestName)
	var data []byte
	content, err := entry.Open()
	if err == nil {
		data, err = io.ReadAll(content) // it gives no more than the entry declares
	}
	// A later format keeps this field, whatever becomes of the others.
	var version struct{ Format int }
	if err == nil && json.Unmarshal(data, &version) == nil && version.Format > format {
		return m, api.Errorf(api.BadArgs, "%s was made by a newer Errand (format %d; this one knows %d). Update Errand to restore it.", u.path, version.Format, format)
	}
	if version.Format < 1 || json.Unmarshal(data, &m) != nil {
		return Manifest{}, u.damaged("cannot be read", manifestName)
	}
	return m, nil
}

// checkNames wants the entries and the manifest to name the same plain files, each within the data folder.
func (u *unpacking) checkNames(m Manifest, belongs func(string) bool) error {
	listed := map[string]bool{}
	for _, f := range m.Files {
		_, unfit := filepath.Localize(f.Name)
		switch entry := u.entries[f.Name]; {
		case entry == nil || listed[f.Name]:
			return u.damaged("is missing", f.Name)
		case !fs.ValidPath(f.Name) || !belongs(f.Name):
			return u.damaged("has no place in a data folder", f.Name)
		case !entry.Mode().IsRegular():
			return u.damaged("is no ordinary file", f.Name)
		case unfit != nil:
			return api.Errorf(api.BadArgs, "This system allows no file called %.100q. Rename it where the backup was made, and make another.", f.Name)
		}
		listed[f.Name] = true
	}
	for name := range u.entries {
		if !listed[name] && path.Base(name) != ".DS_Store" {
			return u.damaged("was added to it", name)
		}
	}
	return nil
}

// checkSize goes by the sizes that the entries declare. Package zip fails one that holds more.
func (u *unpacking) checkSize(ctx context.Context, packed uint64) error {
	var total uint64
	most := packed*mostGrowth + freeGrowth
	for _, entry := range u.entries {
		if entry.UncompressedSize64 > most-total {
			return api.Errorf(api.TooLarge, "%s unpacks to over %d times its size, as no backup of Errand's does. Use another.", u.path, mostGrowth)
		}
		total += entry.UncompressedSize64
	}
	if usage, err := disk.UsageWithContext(ctx, u.dir); err == nil && usage.Free < total { // else a full disk shows as it is written to
		return api.Errorf(api.Internal, "The backup unpacks to %s, and the data folder's disk has %s free. Free some room there.", humanize.Bytes(total), humanize.Bytes(usage.Free))
	}
	return nil
}

func (u *unpacking) extract(ctx context.Context, f File) error {
	content, err := u.entries[f.Name].Open()
	if err != nil {
		return u.damaged("cannot be read", f.Name)
	}
	defer content.Close()
	path := filepath.Join(u.dir, filepath.FromSlash(f.Name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, f.mode())
	if errors.Is(err, fs.ErrExist) {
		return api.Errorf(api.BadArgs, "This system takes %.100q for another file of the backup. Rename it where the backup was made, and make another.", f.Name)
	} else if err != nil {
		return err
	}
	digest, err := digestCopy(ctx, file, content)
	_, ofDisk := errors.AsType[*fs.PathError](err)
	if !ofDisk && ctx.Err() == nil && (err != nil || digest != f.SHA256) {
		err = u.damaged("is not as it was saved", f.Name)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	_ = os.Chtimes(path, f.Modified, f.Modified) // a time that this system cannot keep is no reason to fail
	return nil
}
