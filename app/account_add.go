package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"errand/backend/api"
	"errand/backend/client"
)

const accountNameUsage = "what you call it in a goal, such as “Work”"

func addIMAPCommand() *cobra.Command {
	cmd := addAccountCommand("imap", " --server HOST[:PORT] --username NAME", "Add a mailbox. The password comes from the terminal or stdin", "password")
	cmd.Flags().String("server", "", "the IMAP server's `host`; not needed for Gmail, iCloud, Fastmail or Yahoo")
	cmd.Flags().String("username", "", "the account's `name`, usually its email address")
	cmd.Flags().String("security", "", "`tls`, starttls, or plain for a server on this computer; by default it follows from the port")
	return cmd
}

func addCalDAVCommand() *cobra.Command {
	cmd := addAccountCommand("caldav", " --server ADDRESS --username NAME", "Add a CalDAV account. The password comes from the terminal or stdin", "password")
	cmd.Flags().String("server", "", "the `address` of the server or of one calendar; not needed for iCloud, Fastmail or Yahoo")
	cmd.Flags().String("username", "", "the account's `name`")
	return cmd
}

func addICSCommand() *cobra.Command {
	return addAccountCommand("ics", "", "Add a published calendar. Its address is a secret, and comes from the terminal or stdin", "address")
}

// addAccountCommand sends the flags that its caller adds, and one secret.
func addAccountCommand(kind, use, short, secret string) *cobra.Command {
	cmd := &cobra.Command{Use: kind + use, Short: short, Args: noSecretArguments(0)}
	flags := cmd.Flags()
	flags.String("name", "", accountNameUsage)
	certificate := flags.String("certificate", "", "a PEM `file` with the certificate to trust for this server")
	show := accountPrinter(cmd, "Added")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if kind != "ics" && !flags.Changed("username") && !flags.Changed("server") {
			return api.Errorf(api.BadArgs, "Give --server and --username, as in `errand account add %s --server %[1]s.example.com --username sam@example.com`.", kind)
		}
		return nil
	}
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) (err error) {
		draft := map[string]string{"kind": kind}
		for _, name := range []string{"name", "server", "username", "security"} {
			if flags.Changed(name) {
				draft[name] = flags.Lookup(name).Value.String()
			}
		}
		if draft["certificate"], err = smallFile(*certificate); err != nil {
			return err
		}
		if err := needVault(ctx, c); err != nil {
			return err
		}
		typed, err := readSecrets(ctx, map[string]string{"password": askPassword, "address": "Calendar's address"}[secret])
		if err != nil {
			return err
		}
		draft[secret] = typed[0]
		var added account
		if err := c.Do(ctx, http.MethodPost, "/ui/accounts", draft, &added); err != nil {
			return err
		}
		return show(added)
	})
	return cmd
}

// smallFile returns the text of a certificate's or a client's file, and "" for no path.
func smallFile(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", api.Errorf(api.BadArgs, "That file cannot be opened (%v). Check its path.", errors.Unwrap(err)) // what was given may be the secret itself
	}
	defer file.Close()
	const most = 16000
	text, err := io.ReadAll(io.LimitReader(unmarked(file), most+1))
	if err == nil && (len(text) > most || len(text) == 0) {
		err = api.Errorf(api.BadArgs, "%s is empty, or too large for a certificate or an OAuth client. Check that it is the right file.", path)
	}
	return string(text), err
}

func addGoogleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "google --client FILE", Short: "Sign in at Google with your own OAuth client, or sign in again", Args: noSecretArguments(0),
	}
	flags := cmd.Flags()
	file := flags.String("client", "", "the JSON `file` of your OAuth client; by default the client of your last Google account")
	id := flags.String("client-id", "", "the client's `id`, in place of its file; its secret comes from the terminal or stdin")
	name, only := flags.String("name", "", accountNameUsage), flags.String("only", "", "ask for `mail` or calendar alone")
	stay := flags.Bool("no-browser", false, "only print the address to open, in a browser on this computer")
	cmd.MarkFlagsMutuallyExclusive("client", "client-id")
	show := accountPrinter(cmd, "Signed in to")
	cmd.RunE = connected(func(ctx context.Context, c *client.Client, _ []string) (err error) {
		if !slices.Contains([]string{"", "mail", "calendar"}, *only) {
			return api.Errorf(api.BadArgs, "--only takes mail or calendar.")
		}
		draft := map[string]any{"name": *name, "mail": *only != "calendar", "calendar": *only != "mail"}
		if draft["clientId"], err = smallFile(*file); err != nil {
			return err
		}
		if err := needVault(ctx, c); err != nil {
			return err
		}
		if *id != "" {
			typed, err := readSecrets(ctx, "Client secret")
			if err != nil {
				return err
			}
			draft["clientId"], draft["clientSecret"] = *id, typed[0]
		}
		added, err := signInAtGoogle(ctx, c, draft, !*stay)
		if err != nil {
			return err
		}
		return show(added)
	})
	return cmd
}

func signInAtGoogle(ctx context.Context, c *client.Client, draft any, open bool) (account, error) {
	var at struct {
		ID, URL, Withheld string
		Account           *account
	}
	if err := c.Do(ctx, http.MethodPost, "/ui/google-sign-ins", draft, &at); err != nil {
		return account{}, err
	}
	path := "/ui/google-sign-ins/" + at.ID
	defer c.Do(context.WithoutCancel(ctx), http.MethodDelete, path, nil, nil) //nolint:errcheck // the port also closes by itself
	fmt.Fprintf(os.Stderr, "Sign in at this address, in a browser on this computer. Errand waits 10 minutes.\n%s\n", at.URL)
	if open {
		browser.Stdout, browser.Stderr = nil, nil
		go browser.OpenURL(at.URL) //nolint:errcheck // the address has been printed
	}
	for at.Account == nil {
		if err := c.Do(ctx, http.MethodGet, path, nil, &at); err != nil {
			return account{}, err
		}
	}
	if at.Withheld != "" {
		fmt.Fprintln(os.Stderr, at.Withheld)
	}
	return *at.Account, nil
}
