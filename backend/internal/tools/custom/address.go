package custom

import (
	"net/url"
	"slices"
	"strings"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/roundtrip"
)

// address is a template's, in its parts. With no scheme, host is one hole, whose value is the start of a whole address.
type address struct{ scheme, host, path, query string }

var (
	schemed  = lazy.Regexp(`^(?i)([a-z][a-z0-9+.-]*)://`)
	hostText = lazy.Regexp(`^[\pL\pN.-]+$`)
)

func parseAddress(template string) (a address) {
	if m := schemed().FindStringSubmatch(template); m != nil {
		a.scheme, template = strings.ToLower(m[1]), template[len(m[0]):]
	}
	template, _ = cut(template, "#")
	template, a.query = cut(template, "?")
	a.host, a.path = cut(template, `/\`)
	if a.query = strings.TrimPrefix(a.query, "?"); a.scheme == "" && !onlyHoles(a.host) {
		a.scheme = map[bool]string{true: "http", false: "https"}[site.IsLocal(a.host)]
	}
	return a
}

// origin returns the one that is written in the template, or "" if a value has a say in it.
func (r *Request) origin() string {
	if a := parseAddress(r.URL); !hasHole(a.host) {
		return site.Origin(a.scheme + "://" + a.host)
	}
	return ""
}

func (a address) check(known map[string]Parameter) error {
	list := holes(a.host)
	sample := a.scheme + "://" + holePattern().ReplaceAllString(a.host, "1") // which can be a port too
	switch {
	case a.scheme != "" && a.scheme != "http" && a.scheme != "https":
		return bad("The address must begin with https:// or http://.")
	case strings.Contains(a.host, "@"):
		return bad("The address may hold no username or password. Put them into an Authorization header, which is kept in the vault.")
	case len(list) == 0 && (site.Origin(sample) == "" || strings.ContainsAny(a.host, `{}$"'`)):
		return bad("The address is not one like https://api.example.com/items/{{id}}.")
	case len(list) > 0 && !onlyHoles(a.host) && list[len(list)-1].end == len(a.host) && !strings.ContainsAny(a.host[max(0, list[len(list)-1].start-1):][:1], ".:"):
		return bad("{{%s}} would become a part of the host's name. For a path, put a / before it.", list[len(list)-1].name)
	case len(list) > 1 && a.scheme == "":
		return bad("One parameter may stand for the start of the address. Put a / after it.")
	case len(list) > 0 && site.IsLocal(strings.TrimSuffix(literal(a.host), ":")):
		return bad("A host or a port that a parameter chooses must be public. For this computer, write both into the address.")
	}
	for _, h := range list {
		if p := known[h.name]; p.Optional && p.Default == "" || h.flag != "" {
			return bad("%s stands in the host, so it cannot be left out. Make it required, or give it a default.", h.name)
		}
	}
	for _, pair := range split(a.query, "&") {
		if name, _ := cut(pair, "="); hasHole(name) {
			return bad("In the query, a parameter may be a value and not a name. Write it like ?q={{%s}}.", holes(name)[0].name)
		}
	}
	return nil
}

// escape leaves only letters, digits and -_.~ as they are. A colon or a semicolon in a path means something to many a server.
func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func escaped(_ hole, v value) (string, error) { return escape(v.text), nil }

// filled returns the whole address, as a browser would write it.
func (a address) filled(all values) (string, error) {
	start, err := a.start(all)
	if err != nil {
		return "", err
	}
	var segments, pairs []string
	for _, template := range split(a.path, "/") {
		segment, left, err := all.fill(template, inPath)
		if dot := site.Unescape(segment) == "."; err == nil && hasHole(template) && (dot || climbs(segment)) {
			err = climbing(holes(template)[0])
		}
		if err != nil {
			return "", err
		} else if !left || segment != "" {
			segments = append(segments, segment)
		}
	}
	for _, template := range split(a.query, "&") {
		if pair, left, _ := all.fill(template, escaped); !left && pair != "" { // escaped refuses nothing
			pairs = append(pairs, pair)
		}
	}
	whole := start + strings.Join(segments, "/")
	if len(pairs) > 0 {
		whole += "?" + strings.Join(pairs, "&")
	}
	if len(whole) > site.MaxURL {
		return "", bad("With these values the address is longer than the %d bytes that it may be.", site.MaxURL)
	} else if whole, err = site.Resolve(whole, ""); err != nil { // its error would quote a secret
		return "", bad("With these values the address is no web address.")
	} else if hasHole(a.host) {
		err = roundtrip.Public(whole)
	}
	whole, _, _ = strings.Cut(whole, "#")
	return whole, err
}

// start returns the address up to the template's path.
func (a address) start(all values) (string, error) {
	if a.scheme != "" {
		host, _, err := all.fill(a.host, func(h hole, v value) (string, error) {
			if !hostText().MatchString(trimmed(v.text)) {
				return "", bad("%s stands in the host's name, so it may hold only letters, digits, dots and hyphens.", h.name)
			}
			return trimmed(v.text), nil
		})
		return a.scheme + "://" + host, err
	}
	name := holes(a.host)[0].name
	start, err := site.Resolve(all[name].text, "")
	switch {
	case err != nil || a.path+a.query == "":
		return start, err
	case strings.ContainsAny(start, "?#"):
		return "", bad("%s is the start of the address, so it may hold no ? or #.", name)
	case a.path != "":
		start = strings.TrimRight(start, "/")
	}
	return start, nil
}

func inPath(h hole, v value) (string, error) {
	if climbs(v.text) {
		return "", climbing(h)
	} else if !h.spans {
		return escape(v.text), nil
	}
	steps := slices.DeleteFunc(strings.Split(v.text, "/"), func(step string) bool { return step == "" || step == "." })
	if len(steps) == 0 {
		return "", bad("%s names no path.", h.name)
	}
	for i := range steps {
		steps[i] = escape(steps[i])
	}
	return strings.Join(steps, "/"), nil
}

func climbing(h hole) error {
	return bad("%s may not lead out of its place with . or .. as a step of a path.", h.name)
}
