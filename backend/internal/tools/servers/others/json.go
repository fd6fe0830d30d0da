package others

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"errand/backend/internal/system/jsonfile"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/servers/entry"
)

// MostServers is the most that one block may hold.
const MostServers = 100

var errTooMany = fmt.Errorf("it holds more than %d servers", MostServers)

// readJSON reads a file's mcpServers, and those that Claude Code keeps there for single projects.
func readJSON(app string, data []byte) ([]Found, error) {
	tree, err := jsonfile.Parse(data)
	if err != nil {
		return nil, err
	}
	all, err := readBlock(app, tree.Find("/"+entry.Block))
	for _, project := range members(tree.Find("/projects")) {
		dir := entry.KeyOf(project)
		found, more := readBlock(app+" (project "+dir+")", project.Value.Find("/"+entry.Block))
		for i, f := range found {
			if f.Command != "" {
				found[i].Dir = cmp.Or(f.Dir, dir)
			}
		}
		all, err = append(all, found...), cmp.Or(err, more)
	}
	return all, err
}

func members(v *hujson.Value) []hujson.ObjectMember {
	if v != nil {
		if object, ok := v.Value.(*hujson.Object); ok {
			return object.Members
		}
	}
	return nil
}

func readBlock(from string, block *hujson.Value) (all []Found, _ error) {
	if len(members(block)) > MostServers {
		return nil, errTooMany
	}
	for _, m := range members(block) {
		all = append(all, carried(from, entry.Read(entry.KeyOf(m), m.Value)))
	}
	return all, nil
}

// carried takes from an entry what Errand uses, and lists the rest.
func carried(from string, e entry.Entry) Found {
	f := Found{Entry: e, From: from}
	f.Unused, f.Disabled = nil, false // it arrives switched off in any case
	for _, p := range e.Unused {
		if slices.Contains([]string{"[]", "{}", `""`}, p.Value) {
			continue
		}
		switch n, err := strconv.ParseFloat(p.Value, 64); {
		case p.Name == "timeout" && err == nil && e.Timeout == 0:
			if n >= 1000 { // Kiro counts milliseconds
				n /= 1000
			}
			if f.Timeout, _ = entry.Seconds(fmt.Sprint(n)); n > entry.LongestTimeout {
				f.Left = append(f.Left, longTimeout)
			}
		case p.Name == "autoApprove" || p.Name == "alwaysAllow":
			f.Left = append(f.Left, "Its "+p.Name+" list. Each call asks, until you allow it.")
		case p.Name == "envFile":
			f.Left = append(f.Left, "Its envFile. Edit the server, and add those variables.")
		case p.Name == "headersHelper":
			f.Left = append(f.Left, "Its headersHelper. Edit the server, and add the headers.")
		default:
			f.Left = append(f.Left, fmt.Sprintf("Its setting %.40q.", p.Name))
		}
	}
	program := strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(e.Command, `\`, "/"))), ".exe")
	if strings.HasPrefix(program, "errand") && len(e.Args) > 0 && (e.Args[0] == "mcp" || e.Args[0] == "bench-mcp") {
		f.Problem = "This is Errand itself."
	}
	return f
}

const longTimeout = "Its timeout, of which Errand keeps 10 minutes."

var (
	fence     = lazy.Regexp("(?m)^[ \t]*```.*$")
	tomlTable = lazy.Regexp(`(?m)^\s*\[mcp_servers\b`)
	fragment  = lazy.Regexp(`^(?:\s|//.*\n)*"`)
	packaging = lazy.Regexp(`(?i)^(?:mcp-server-|server-|mcp-)|(?:-mcp-server|-mcp|-server|\.\w+)$`)
)

// Pasted reads servers as a README gives them: a whole file, the block, some of its members, one server alone, or Codex's tables.
func Pasted(data []byte) ([]Found, error) {
	const from = "Pasted"
	text, err := jsonfile.Text(data)
	if err != nil {
		return nil, err
	}
	text = fence().ReplaceAll(bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")), nil) // web pages indent with no-break spaces
	if tomlTable().Match(text) {
		return readCodex(from, text)
	} else if fragment().Match(text) {
		text = slices.Concat([]byte("{"), text, []byte("\n}"))
	}
	tree, err := jsonfile.Parse(text)
	if err != nil {
		return nil, err
	}
	block := cmp.Or(tree.Find("/"+entry.Block), tree.Find("/servers"), tree.Find("/mcp/servers"), &tree)
	if isServer(block) {
		return []Found{carried(from, entry.Read(nameOf(entry.Read("a", *block)), *block))}, nil
	}
	if !slices.ContainsFunc(members(block), func(m hujson.ObjectMember) bool { return block != &tree || isServer(&m.Value) }) {
		return nil, errors.New(`it holds no server with a "command" or a "url"`)
	}
	return readBlock(from, block)
}

func isServer(v *hujson.Value) bool {
	found := cmp.Or(v.Find("/command"), v.Find("/url"), v.Find("/serverUrl"), v.Find("/httpUrl"))
	return found != nil && found.Value.Kind() != '{'
}

// nameOf names a server that came without a name, after its host or its package.
func nameOf(e entry.Entry) string {
	shown := e.Shown()
	name := shown.Command
	if _, host, remote := strings.Cut(e.Origin(), "://"); remote {
		labels := strings.Split(strings.Split(host, ":")[0], ".")
		name = labels[max(0, len(labels)-2)]
	} else if at := slices.IndexFunc(shown.Args, func(arg string) bool { return strings.Contains(arg, "mcp") || strings.Contains(arg, "server") }); at >= 0 {
		name = shown.Args[at]
	}
	base, _, _ := strings.Cut(path.Base(name), "@")
	if base == "mcp" {
		base = path.Dir(name)
	}
	return cmp.Or(entry.NameFor(packaging().ReplaceAllString(base, "")), "server")
}
