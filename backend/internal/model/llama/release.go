package llama

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/model/fetch"
)

// githubReleases is the list and not "latest", which may be a release whose
// files are still being uploaded, or one that has none.
const githubReleases = "https://api.github.com/repos/ggml-org/llama.cpp/releases?per_page=10"

// assetSuffix returns how the name of a platform's build ends, or "" if there is none.
func assetSuffix(goos, goarch string) string {
	arch, known := map[string]string{"amd64": "x64", "arm64": "arm64"}[goarch]
	switch {
	case known && goos == "linux":
		return "-bin-ubuntu-" + arch + ".tar.gz"
	case known && goos == "darwin":
		return "-bin-macos-" + arch + ".tar.gz"
	case known && goos == "windows":
		return "-bin-win-cpu-" + arch + ".zip"
	}
	return ""
}

func (i Installer) fromRelease(ctx context.Context, report func(fetch.Progress)) (string, error) {
	suffix := assetSuffix(runtime.GOOS, runtime.GOARCH)
	file, err := i.newestAsset(ctx, suffix)
	if err != nil {
		return "", cause(err)
	}
	archive := filepath.Join(i.Dir, "llama"+suffix)
	if err := i.Client.Save(ctx, file, archive, report); err != nil {
		return "", cause(err)
	}
	defer func() { _ = os.Remove(archive) }()
	dir := filepath.Join(i.Dir, "release")
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	program, err := unpackProgram(archive, dir)
	if err == nil {
		err = i.adopt(ctx, program)
	}
	if err != nil {
		_ = os.RemoveAll(dir)
	}
	return program, err
}

// cause keeps the first sentence of a download's error: its advice is for models.
func cause(err error) error {
	first, _, _ := strings.Cut(api.AsError(err).Message, ". ")
	return errors.New(first)
}

func (i Installer) newestAsset(ctx context.Context, suffix string) (fetch.File, error) {
	if suffix == "" {
		return fetch.File{}, fmt.Errorf("there is no build for %s on %s", runtime.GOOS, runtime.GOARCH)
	}
	var releases []struct {
		Assets []struct {
			Name   string `json:"name"`
			URL    string `json:"browser_download_url"`
			Size   int64  `json:"size"`
			Digest string `json:"digest"`
		} `json:"assets"`
	}
	if err := i.Client.JSON(ctx, cmp.Or(i.Releases, githubReleases), &releases); err != nil {
		return fetch.File{}, err
	}
	for _, release := range releases {
		for _, a := range release.Assets {
			sum, checkable := strings.CutPrefix(a.Digest, "sha256:")
			if checkable && strings.HasPrefix(a.Name, "llama-") && strings.HasSuffix(a.Name, suffix) {
				return fetch.File{URL: a.URL, Size: a.Size, SHA256: sum}, nil
			}
		}
	}
	return fetch.File{}, fmt.Errorf("no recent one has a file llama-*%s with a checksum", suffix)
}

// unpackProgram unpacks an archive, and returns the llama-server in it, at any depth.
func unpackProgram(archive, dir string) (program string, err error) {
	if err := unpack(archive, dir); err != nil {
		return "", fmt.Errorf("the archive could not be unpacked (%w)", err)
	}
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && strings.TrimSuffix(entry.Name(), ".exe") == "llama-server" {
			program = path
			return fs.SkipAll
		}
		return err
	})
	if err == nil && program == "" {
		err = errors.New("the archive holds no llama-server")
	}
	return program, err
}
