package fetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"errand/backend/api"
)

const content = "0123456789abcdefghij"

func offer(t *testing.T, handler http.HandlerFunc) (File, string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	f := File{URL: server.URL, Size: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content)))}
	return f, filepath.Join(t.TempDir(), "new folder", "model.gguf")
}

func whole(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

// half sends the first half, and then nothing until the client leaves.
func half(w http.ResponseWriter, r *http.Request) {
	_, _ = io.WriteString(w, content[:10])
	_ = http.NewResponseController(w).Flush()
	<-r.Context().Done()
}

func ignore(Progress) {}

func wantSaved(t *testing.T, err error, path string) {
	t.Helper()
	if data, _ := os.ReadFile(path); err != nil || string(data) != content || len(parts(path)) > 0 {
		t.Errorf("got %q and %v, beside %v", data, err, parts(path))
	}
}

func wantFailure(t *testing.T, err error, path, want string) {
	t.Helper()
	if _, missing := os.Stat(path); missing == nil || !api.HasCode(err, api.NoModel) || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q and no file", err, want)
	}
}

func parts(path string) []string {
	found, _ := filepath.Glob(path + "*" + PartSuffix)
	return found
}

func TestCancelledDownloadIsResumed(t *testing.T) {
	for name, second := range map[string]http.HandlerFunc{
		"by range":                whole,
		"where ranges are denied": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, content) },
	} {
		t.Run(name, func(t *testing.T) {
			f, path := offer(t, func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Range") == "bytes=10-" {
					second(w, r)
					return
				}
				half(w, r)
			})
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := Client{}.Save(ctx, f, path, func(p Progress) {
				if p.Done == 10 {
					cancel()
				}
			})
			if !errors.Is(err, context.Canceled) || len(parts(path)) != 1 {
				t.Fatalf("got %v and %v", err, parts(path))
			}
			var last Progress
			wantSaved(t, Client{}.Save(t.Context(), f, path, func(p Progress) { last = p }), path)
			if last != (Progress{Verifying: true, Done: 20, Total: 20}) {
				t.Errorf("the last report was %+v", last)
			}
		})
	}
}

func TestBrokenConnectionIsOpenedAgain(t *testing.T) {
	f, path := offer(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Range") != "" {
			whole(w, r)
			return
		}
		w.Header().Set("Content-Length", "20")
		_, _ = io.WriteString(w, content[:5])
	})
	wantSaved(t, Client{}.Save(t.Context(), f, path, ignore), path)
}

func TestStalledDownloadEnds(t *testing.T) {
	f, path := offer(t, half)
	wantFailure(t, Client{Stall: 100 * time.Millisecond}.Save(t.Context(), f, path, ignore), path, "Check the")
}

func TestWrongChecksumDeletesTheFile(t *testing.T) {
	f, path := offer(t, whole)
	f.SHA256 = strings.Repeat("0", 64)
	wantFailure(t, Client{}.Save(t.Context(), f, path, ignore), path, "does not match its checksum")
	if len(parts(path)) > 0 {
		t.Error("the bad part was kept")
	}
	f.SHA256 = ""
	wantFailure(t, Client{}.Save(t.Context(), f, path, ignore), path, "no size and checksum")
}

func TestFullDiskIsNoticedFirst(t *testing.T) {
	f, path := offer(t, func(http.ResponseWriter, *http.Request) { t.Error("the download began") })
	full := Client{Free: func(context.Context, string) (uint64, error) { return 1e6, nil }}
	wantFailure(t, full.Save(t.Context(), f, path, ignore), path, "1.0 MB is free")
}

func TestRefusalsAreExplained(t *testing.T) {
	for status, want := range map[int]string{401: "refused", 403: "refused", 404: "does not have", 429: "Wait a few minutes", 502: "Try again later"} {
		f, path := offer(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
		wantFailure(t, Client{}.Save(t.Context(), f, path, ignore), path, want)
	}
	f, path := offer(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	wantFailure(t, Client{}.Save(t.Context(), f, path, ignore), path, "Check the internet connection")
}

func TestDownloadsAtOnceFetchOnce(t *testing.T) {
	var requests atomic.Int32
	f, path := offer(t, func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		whole(w, r)
	})
	var wg sync.WaitGroup
	for range 3 {
		wg.Go(func() { wantSaved(t, Client{}.Save(t.Context(), f, path, ignore), path) })
	}
	wg.Wait()
	if requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
}
