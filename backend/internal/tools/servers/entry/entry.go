// Package entry is one server of an mcpServers block: how it is read, checked, shown and
// written, and where its secrets lie. It touches no file and no vault, and starts nothing.
package entry

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/system/lazy"
)

const (
	// LongestTimeout is the most that a call may be given, in seconds.
	LongestTimeout = 600
	mostName       = 48
	mostValues     = 200
	mostBytes      = 32 << 10
)

// Pair is an environment variable or a header.
type Pair struct{ Name, Value string }

// Definition says what a server is. It has a Command or a URL.
type Definition struct {
	Command string   `json:",omitempty"`
	Args    []string `json:",omitempty"`
	Dir     string   `json:",omitempty"`
	Env     []Pair   `json:",omitempty"`
	URL     string   `json:",omitempty"`
	SSE     bool     `json:",omitempty"`
	Headers []Pair   `json:",omitempty"`
	// Hidden are the tools that no run gets.
	Hidden []string `json:",omitempty"`
}

// Entry is a member of an mcpServers block.
type Entry struct {
	// Key is its name as written, and Name as it comes before its tools' names.
	Key, Name string
	Definition
	// Timeout is in seconds, and 0 for the default.
	Timeout  int  `json:",omitempty"`
	Disabled bool `json:",omitempty"`
	// Unused are the keys that Errand has no use for, each with its JSON.
	Unused []Pair `json:",omitempty"`
	Line   int    `json:"-"`
	// Problem is a sentence that says why it cannot be used. Only Key, Name and Line are then set.
	Problem string `json:"-"`
}

var (
	nameGap  = lazy.Regexp(`[^A-Za-z0-9_-]+`)
	nameRuns = lazy.Regexp(`[_-]*__[_-]*`)
	accents  = lazy.Regexp(`\p{Mn}`)
)

// NameFor returns the name that a key gives its tools, or "". It has no "__", which ends it in a tool's name.
func NameFor(key string) string {
	name := nameGap().ReplaceAllString(accents().ReplaceAllString(norm.NFKD.String(key), ""), "-")
	name = strings.Trim(nameRuns().ReplaceAllString(name, "_"), "_-")
	return strings.TrimRight(name[:min(len(name), mostName)], "_-")
}

// Fault is a sentence about an entry. It quotes no value.
type Fault string

func (f Fault) Error() string { return string(f) }

func faultf(format string, args ...any) error { return Fault(fmt.Sprintf(format, args...)) }

// Check returns a Fault for an entry that cannot be used.
func (e Entry) Check() error {
	texts := e.texts()
	switch {
	case e.Name == "":
		return Fault("Its name needs a Latin letter or a digit, since it starts the names of its tools.")
	case e.Command == "" && e.URL == "":
		return Fault("It needs a command to start, or a URL to reach.")
	case e.Command != "" && e.URL != "":
		return Fault("It has both a command and a URL. Keep one.")
	case e.Timeout < 0 || e.Timeout > LongestTimeout:
		return faultf("Its timeout must be from 1 to %d seconds.", LongestTimeout)
	case len(e.Args)+len(e.Env)+len(e.Headers)+len(e.Hidden) > mostValues:
		return faultf("It has more than %d arguments, variables, headers and hidden tools.", mostValues)
	case len(strings.Join(texts, "")) > mostBytes:
		return Fault("It holds more than 32 KiB of text.")
	case slices.ContainsFunc(texts, func(s string) bool { return strings.ContainsRune(s, 0) }):
		return Fault("It holds a NUL character, which no program can be given.")
	case slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(s, "•••") }):
		return Fault("It holds dots where a secret should be. Write the whole value anew.")
	case placeholder().MatchString(e.Command + " " + e.Dir):
		return Fault("Its command and its folder cannot hold a secret.")
	}
	return firstOf(checkPairs("variable", e.Env, func(p Pair) bool { return !strings.ContainsAny(p.Name, "= \t\r\n\x00") }),
		checkPairs("header", e.Headers, func(p Pair) bool {
			return httpguts.ValidHeaderFieldName(p.Name) && httpguts.ValidHeaderFieldValue(p.Value)
		}), e.checkURL())
}

func firstOf(errs ...error) error {
	if at := slices.IndexFunc(errs, func(err error) bool { return err != nil }); at >= 0 {
		return errs[at]
	}
	return nil
}

func checkPairs(what string, pairs []Pair, valid func(Pair) bool) error {
	for i, p := range pairs {
		if p.Name == "" || !valid(p) {
			return faultf("Its %s number %d has no name, or a character that no %s may hold.", what, i+1, what)
		}
		if slices.ContainsFunc(pairs[:i], func(q Pair) bool {
			return q.Name == p.Name || (what == "header" && strings.EqualFold(q.Name, p.Name))
		}) {
			return faultf("It has the %s %s twice. Keep one.", what, p.Name)
		}
	}
	return nil
}

func (d Definition) checkURL() error {
	if d.URL == "" {
		return nil
	}
	_, err := d.address()
	return err
}

// address returns the URL with a plain word in the place of each secret.
func (d Definition) address() (*url.URL, error) {
	const standIn = "0secret0"
	u, err := url.Parse(strings.ReplaceAll(Definition{URL: d.URL}.Shown().URL, Dots, standIn))
	if err == nil && (u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || strings.Contains(u.Host, standIn)) {
		err = errors.ErrUnsupported
	}
	if err != nil && reference().MatchString(d.URL) {
		return nil, Fault("Its URL holds a ${…} reference, which Errand does not expand. Write the value in its place.")
	} else if err != nil {
		return nil, Fault("Its URL must be a whole address that starts with https:// or http://.")
	}
	return u, nil
}

// Origin returns the scheme and host of a remote server, and "" for a local one.
func (d Definition) Origin() string {
	if u, err := d.address(); err == nil {
		return u.Scheme + "://" + strings.ToLower(u.Host)
	}
	return ""
}

// Target says where a server's secrets go: its URL up to the query, or "" for a program.
func (d Definition) Target() string {
	if u, err := d.address(); err == nil {
		return d.Origin() + strings.TrimSuffix(u.EscapedPath(), "/")
	}
	return ""
}

// Equal reports whether two definitions say the same.
func (d Definition) Equal(o Definition) bool { return len(d.Differences(o)) == 0 }

// SameServer reports whether two definitions start the same program in the same way, or reach the same URL. Their secrets may differ.
func (d Definition) SameServer(o Definition) bool {
	d.SSE, d.Headers, d.Hidden = o.SSE, o.Headers, o.Hidden
	return d.Shown().Equal(o.Shown())
}

// Differences names the parts in which two definitions differ.
func (d Definition) Differences(o Definition) (parts []string) {
	differs := func(part string, same bool) {
		if !same && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	pairs := func(what string, a, b []Pair) {
		for _, p := range slices.Concat(a, b) {
			differs(what+p.Name, slices.Contains(a, p) && slices.Contains(b, p))
		}
	}
	differs("the command", d.Command == o.Command)
	differs("the arguments", slices.Equal(d.Args, o.Args))
	differs("the folder", d.Dir == o.Dir)
	differs("the URL", d.URL == o.URL)
	differs("the transport", d.SSE == o.SSE)
	pairs("the variable ", d.Env, o.Env)
	pairs("the header ", d.Headers, o.Headers)
	differs("the hidden tools", slices.Equal(d.Hidden, o.Hidden))
	return parts
}

func (d Definition) texts() []string {
	texts := append([]string{d.Command, d.Dir, d.URL}, d.Args...)
	for _, p := range slices.Concat(d.Env, d.Headers) {
		texts = append(texts, p.Value)
	}
	return texts
}

// Cautions are sentences about what may not work as its writer means.
func (d Definition) Cautions() (cautions []string) {
	var unexpanded []string
	for _, found := range reference().FindAllStringSubmatch(placeholder().ReplaceAllString(strings.Join(d.Shown().texts(), "\n"), ""), -1) {
		// A program such as mcp-remote expands its own variables.
		own := slices.ContainsFunc(d.Env, func(p Pair) bool { return p.Name == found[1] && !strings.Contains(p.Value, found[0]) })
		if !own && !slices.Contains(unexpanded, found[0]) {
			unexpanded = append(unexpanded, found[0])
		}
	}
	if len(unexpanded) > 0 {
		cautions = append(cautions, "Errand does not expand "+strings.Join(unexpanded, ", ")+". Edit the server, and write the value in its place.")
	}
	if u, err := d.address(); err == nil && u.Scheme == "http" && !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, u.Hostname()) {
		cautions = append(cautions, "Its URL starts with http://, so what is sent to it is not encrypted.")
	}
	return cautions
}
