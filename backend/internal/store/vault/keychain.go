package vault

import (
	"context"
	"encoding/hex"
	"time"

	"github.com/zalando/go-keyring"
)

const (
	service = "Errand"
	// A locked keychain blocks on its prompt, so each call is bounded.
	keychainWait = 8 * time.Second
)

func keychainGet(ctx context.Context, id string) ([]byte, error) {
	text, err := bounded(ctx, func() (string, error) { return keyring.Get(service, id) })
	if err != nil {
		return nil, err
	}
	return hex.DecodeString(text)
}

func keychainSet(ctx context.Context, id string, key []byte) error {
	_, err := bounded(ctx, func() (string, error) { return "", keyring.Set(service, id, hex.EncodeToString(key)) })
	return err
}

func bounded(ctx context.Context, call func() (string, error)) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, keychainWait)
	defer cancel()
	type reply struct {
		text string
		err  error
	}
	done := make(chan reply, 1)
	go func() {
		r := reply{err: reachable()}
		if r.err == nil {
			r.text, r.err = call()
		}
		done <- r
	}()
	select {
	case r := <-done:
		return r.text, r.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
