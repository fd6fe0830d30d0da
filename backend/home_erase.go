package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"errand/backend/api"
	"errand/backend/client"
	"errand/backend/internal/browser/host"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/store/home"
	"errand/backend/internal/store/vault"
	"errand/backend/internal/system/login"
)

// EraseOptions say what Erase takes besides the user's data.
type EraseOptions struct {
	// Downloads takes the models and programs in the cache folder, which all data folders share.
	Downloads bool
}

// Erase removes all that Errand has stored in a data folder, the folder's key in the keychain, and its
// registrations with browsers and for the start at login. It returns a sentence for each thing that it
// leaves. It fails with api.Busy while a backend has the folder. Of c it takes Home, Cache and Wait.
func Erase(ctx context.Context, c Config, o EraseOptions) (left []string, err error) {
	b, c, err := takeAlone(ctx, c)
	if err != nil {
		return nil, err
	}
	if !home.Used(b.home) {
		left = []string{fmt.Sprintf("%s held no data of Errand's, and no file there was touched.", b.home)}
	} else if left, err = doom(ctx, b.home); err == nil {
		err = errors.Join(home.Erase(b.home), os.RemoveAll(filepath.Join(b.home, client.SocketName))) // a killed backend leaves that
	}
	if err == nil && o.Downloads {
		cache := cmp.Or(c.Cache, filepath.Join(b.home, "cache"))
		left, err = append(left, besideDownloads(cache)...), eraseDownloads(cache)
	}
	if err = errors.Join(err, b.Close()); err == nil {
		// The folder stays if it holds anything else, or if a start has come in between.
		_, _ = os.Remove(filepath.Join(b.home, home.Lock)), os.Remove(b.home)
	}
	return left, err
}

// Erase closes the backend and erases its folder, but only once it has returned: closing ends the request that asked.
// The backend's owner, who calls Close, then waits for that and hears how it went.
func (k keeper) Erase(ctx context.Context, withDownloads bool) (left []string, err error) {
	b := k.b
	if left, err = doom(context.WithoutCancel(ctx), b.home); err != nil {
		return nil, err
	}
	if withDownloads {
		left = append(left, besideDownloads(k.cache)...)
	}
	ended := make(chan error, 1)
	b.mu.Lock()
	defer b.mu.Unlock()
	closers := b.closers
	if len(closers) < 2 { // it is closing or erasing already, and at the latest the next start finishes
		return left, nil
	}
	b.closers = []func() error{func() error { return <-ended }}
	go func() {
		unlock := closers[0]
		for _, closer := range slices.Backward(closers[1:]) {
			_ = closer() // whatever it could not save is about to go
		}
		err := home.Erase(b.home)
		if withDownloads {
			err = errors.Join(err, eraseDownloads(k.cache))
		}
		ended <- errors.Join(err, unlock())
		b.server.Changes.Beat() // for WaitUnused
	}()
	return left, nil
}

// doom removes what lies outside the data folder, and makes the erasure of that certain. A failure leaves the data and its key.
func doom(ctx context.Context, dir string) (left []string, _ error) {
	self, err := os.Executable()
	if err == nil {
		err = login.Command{self, "--tray", "--home", dir}.Set(false)
	}
	if err != nil {
		left = append(left, fmt.Sprintf("Errand may still start at login (%v).", err))
	}
	for _, brand := range launch.Brands() {
		if err := host.Remove(brand.ID, dir); err != nil {
			left = append(left, fmt.Sprintf("%s may still know of Errand (%v).", brand.Name, err))
		}
	}
	if err := home.Doom(dir); err != nil {
		return nil, api.Errorf(api.Internal, "Your data was not erased, as Errand cannot write to its folder (%v). Mend that and try again.", err)
	}
	for _, entry := range forgetKeys(ctx, dir) {
		left = append(left, fmt.Sprintf("The keychain did not answer, so it may still hold the key %s under the service Errand. Delete that in the keychain's own app.", entry))
	}
	for _, path := range home.Spared(dir, client.SocketName) {
		left = append(left, fmt.Sprintf("%s is left, since Errand did not put it there.", path))
	}
	return left, nil
}

func forgetKeys(ctx context.Context, dir string) (left []string) {
	return vault.Forget(ctx, home.Databases(dir), home.Kin(dir))
}
