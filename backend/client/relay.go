package client

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
)

// RelayTokenVariable, in a launched browser's environment, says which launch its relay belongs to.
const RelayTokenVariable = "ERRAND_RELAY_TOKEN" //nolint:gosec // a variable's name

// Relay is the browser's native host: it carries the extension's messages
// between in and out and the backend, until either side ends. It never starts
// a backend, and does not keep one alive. A program that opens a backend must
// call it when started with the argument "relay".
func Relay(ctx context.Context, in io.Reader, out io.Writer) error {
	home, err := DefaultHome()
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://errand/ui/arm?token="+url.QueryEscape(os.Getenv(RelayTokenVariable)), nil)
	if err != nil {
		return err
	}
	req.Header.Set("Connection", "Upgrade")
	req.Header.Set("Upgrade", "errand-arm")
	resp, err := transportTo(home).RoundTrip(req)
	if err != nil {
		return errors.Join(ErrNoBackend, err)
	}
	defer resp.Body.Close()
	backend, upgraded := resp.Body.(io.ReadWriter)
	if !upgraded {
		return errors.New("the backend refused the relay: " + resp.Status)
	}
	ended := make(chan error, 2)
	carry := func(to io.Writer, from io.Reader) {
		_, err := io.Copy(to, from)
		ended <- err
	}
	go carry(backend, in)
	go carry(out, backend)
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
