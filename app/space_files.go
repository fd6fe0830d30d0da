package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"errand/backend/api"
	"errand/backend/client"
	"errand/internal/bounds"
)

// spaceFile is a file in the Space.
type spaceFile struct {
	Name     string    `json:"name"`
	Size     int64     `json:"size"`
	Modified time.Time `json:"modified"`
}

func fileRoute(route, name string) string {
	return "/ui/space" + route + "?name=" + url.QueryEscape(name)
}

// openFile opens a file of this computer that is to go into the Space.
func openFile(path string) (*os.File, error) {
	name := filepath.Base(path)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, api.Errorf(api.BadArgs, "There is no file %q. Check the path.", path)
	case err != nil:
		return nil, unreadable(name, err)
	case info.IsDir():
		return nil, api.Errorf(api.BadArgs, "%q is a folder. Add the files in it, or zip it first.", name)
	case !info.Mode().IsRegular(): // opening a pipe could wait for ever
		return nil, api.Errorf(api.BadArgs, "%q is no ordinary file. Save it as one first.", name)
	}
	if err := bounds.CheckFileSize(name, info.Size()); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return file, nil
}

func unreadable(name string, err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err
	}
	return api.Errorf(api.BadArgs, "%q cannot be read (%v). Check that you may open it, and that no other program holds it.", name, err)
}

// checkFiles says what is wrong with the first path that cannot be added, so that a slip in one adds none.
func checkFiles(paths []string) error {
	for _, path := range paths {
		file, err := openFile(path)
		if err != nil {
			return err
		}
		_ = file.Close() // nothing was written
	}
	return nil
}

// addFile streams a file of this computer into the Space.
func addFile(ctx context.Context, c *client.Client, path string) (added spaceFile, err error) {
	file, err := openFile(path)
	if err != nil {
		return added, err
	}
	defer file.Close()
	answer, err := c.Stream(ctx, http.MethodPost, fileRoute("", filepath.Base(path)), file)
	if err != nil {
		return added, err
	}
	defer answer.Close()
	err = json.NewDecoder(answer).Decode(&added)
	return added, err
}

// attach adds files to the Space, and returns their names there.
func attach(ctx context.Context, c *client.Client, paths []string) (names []string, err error) {
	for _, path := range paths {
		file, err := addFile(ctx, c, path)
		if err != nil {
			return nil, err
		}
		names = append(names, file.Name)
	}
	return names, nil
}
