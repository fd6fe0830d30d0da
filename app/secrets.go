package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"errand/backend/api"
)

// mostSecretBytes is far more than any secret that the backend takes.
const mostSecretBytes = 64 << 10

// noSecretArguments wants a number of ids. Cobra's own checks would print a password that was given as an argument.
func noSecretArguments(ids int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > ids:
			return errors.New("too many arguments; a secret is never one, and comes from the terminal or stdin")
		case len(args) < ids || (ids > 0 && strings.TrimSpace(args[0]) == ""):
			return errors.New("the id is missing; copy it from `" + cmd.Parent().CommandPath() + " list`")
		}
		return nil
	}
}

// readSecrets asks for each at the terminal without showing it, or else takes one line of stdin for each.
func readSecrets(ctx context.Context, names ...string) (secrets []string, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	if term.IsTerminal(stdin()) {
		for _, name := range names {
			typed, err := askSecret(ctx, name+": ")
			if err != nil && !errors.Is(err, io.EOF) {
				return nil, err
			}
			secrets = append(secrets, typed)
		}
	} else if secrets, err = stdinLines(); err != nil {
		return nil, err
	}
	if len(secrets) > len(names) {
		return nil, api.Errorf(api.BadArgs, "Stdin has %d lines, and should have %s: %s.", len(secrets), english.Plural(len(names), "line", ""), strings.ToLower(strings.Join(names, ", then ")))
	}
	for i, name := range names {
		if i >= len(secrets) || secrets[i] == "" {
			return nil, api.Errorf(api.BadArgs, "The %s is empty. Type it at the terminal, or give it as line %d of stdin.", strings.ToLower(name), i+1)
		}
	}
	return secrets, nil
}

// stdinLines returns the lines of stdin, less a byte order mark and the line ends, and with their spaces.
func stdinLines() ([]string, error) {
	data, err := io.ReadAll(io.LimitReader(unmarked(os.Stdin), mostSecretBytes+1))
	if err == nil && len(data) > mostSecretBytes {
		err = api.Errorf(api.TooLarge, "Stdin holds more than a secret would. Check what is piped in.")
	}
	return strings.Split(strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r\n"), "\n"), err
}

// readNewSecret is readSecrets for one that the user makes up, and at a terminal types twice.
func readNewSecret(ctx context.Context, name string) (string, error) {
	names := []string{name}
	if term.IsTerminal(stdin()) {
		names = append(names, "Repeated passphrase")
	}
	typed, err := readSecrets(ctx, names...)
	if err != nil {
		return "", err
	} else if typed[0] != typed[len(typed)-1] {
		return "", api.Errorf(api.BadArgs, "The two passphrases differ, so nothing was changed. Try again.")
	}
	return typed[0], nil
}
