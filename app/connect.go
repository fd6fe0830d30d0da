package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"errand/backend"
	"errand/backend/api"
	"errand/backend/client"
	"errand/frontend"
)

const (
	passphraseVariable = "ERRAND_VAULT_PASSPHRASE" //nolint:gosec // a variable's name
	// exitTaken is how a child backend says that another got the data folder first.
	exitTaken = 75
)

// connected makes a command's RunE of work that needs the backend.
func connected(work func(ctx context.Context, c *client.Client, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, err := connect(cmd.Context())
		if err != nil {
			return err
		}
		defer c.Close()
		return work(cmd.Context(), c, args)
	}
}

// connect reaches the backend of the data folder, and starts one if there is none.
func connect(ctx context.Context) (*client.Client, error) {
	home, err := client.DefaultHome()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var started *child
	defer func() { started.release() }()
	for {
		if c, err := client.Dial(ctx, home); err == nil {
			return c, nil
		}
		if started == nil {
			if started, err = startChild(); err != nil {
				return nil, err
			}
		}
		select {
		case err := <-started.ended:
			if err != nil {
				return nil, err
			}
			// Another backend is coming up or going down. Give it time before the next try.
			started.release()
			started = nil
			time.Sleep(150 * time.Millisecond)
		case <-time.After(10 * time.Millisecond):
		case <-ctx.Done():
			return nil, fmt.Errorf("the Errand that holds %s does not answer; end that process and try again", home)
		}
	}
}

// child is a backend that this process started. It lives at least until release.
type child struct {
	leash interface{ Close() error }
	// ended gives nil if it found the folder taken, and else why it failed.
	ended chan error
}

func startChild() (*child, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var said bytes.Buffer
	cmd := exec.Command(self, "serve", "--on-demand") //nolint:noctx // it outlives this process
	cmd.Stderr, cmd.SysProcAttr = &said, detached()
	leash, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	c := &child{leash: leash, ended: make(chan error, 1)}
	go func() {
		if err := cmd.Wait(); err == nil || cmd.ProcessState.ExitCode() == exitTaken {
			c.ended <- nil
		} else {
			c.ended <- errors.New(strings.TrimPrefix(strings.TrimSpace(cmp.Or(said.String(), "the backend did not start: "+err.Error())), "errand: "))
		}
	}()
	return c, nil
}

func (c *child) release() {
	if c != nil {
		_ = c.leash.Close()
	}
}

// openBackend opens a backend in this process.
func openBackend(ctx context.Context, config backend.Config) (_ *backend.Backend, err error) {
	if config.Passphrase, err = takePassphrase(); err != nil {
		return nil, err
	}
	return backend.Open(ctx, withPhonePage(config))
}

// withPhonePage gives a backend what it cannot import, and needs before a phone can connect.
func withPhonePage(config backend.Config) backend.Config {
	config.PhonePage = frontend.PhonePage()
	return config
}

// takePassphrase takes it out of the environment: neither a browser nor a model server has any business with it.
func takePassphrase() (string, error) {
	return os.Getenv(passphraseVariable), os.Unsetenv(passphraseVariable)
}

// ownBackend opens a backend in this process, and runs work with a client of it.
func ownBackend(ctx context.Context, config backend.Config, work func(*client.Client) error) (err error) {
	b, err := openBackend(ctx, config)
	if err != nil {
		return err
	}
	defer func() {
		if closeErr := b.Close(); err == nil {
			err = closeErr
		}
	}()
	c, err := client.Dial(ctx, b.Home())
	if err != nil {
		return err
	}
	defer c.Close()
	return work(c)
}

// unlockVault gives a backend whose key is behind a passphrase that passphrase:
// from the environment or, at a terminal, from the user.
func unlockVault(ctx context.Context, c *client.Client) error {
	var about struct{ Vault string }
	if err := c.Do(ctx, http.MethodGet, "/ui/about", nil, &about); err != nil {
		return err
	}
	passphrase := os.Getenv(passphraseVariable)
	if passphrase == "" && about.Vault == "locked" && atTerminal() {
		var err error
		if passphrase, err = askSecret(ctx, "Vault passphrase (or Enter to go on with an unkeyed trail): "); err != nil {
			return err
		}
	}
	if passphrase == "" || (about.Vault != "locked" && about.Vault != "none") {
		return nil
	}
	if err := c.Do(ctx, http.MethodPost, "/ui/vault/unlock", map[string]string{"passphrase": passphrase}, nil); err != nil {
		return errors.New(api.AsError(err).Message)
	}
	return nil
}
