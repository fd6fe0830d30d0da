package custom

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/http/httpguts"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/roundtrip"
	"errand/backend/internal/tools/tool"
)

var (
	methods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
	// openHeaders hold no secret, and ownHeaders are the connection's.
	openHeaders = []string{"Accept", "Accept-Language", "Content-Type", "User-Agent"}
	ownHeaders  = []string{"Host", "Content-Length", "Transfer-Encoding", "Connection", "Upgrade", "Accept-Encoding", "Te", "Trailer", "Expect"}
)

func (r *Request) tidy() (err error) {
	if r.Headers, err = tidyPairs("header", r.Headers, httpguts.ValidHeaderFieldName); err != nil {
		return err
	} else if r.Secrets, err = tidyPairs("secret", r.Secrets, identifier().MatchString); err != nil {
		return err
	}
	for i, h := range r.Headers {
		name := http.CanonicalHeaderKey(h.Name)
		if r.Headers[i].Plain = h.Plain || slices.Contains(openHeaders, name); slices.Contains(ownHeaders, name) {
			return bad("Errand sets the header %s itself. Remove it.", name)
		}
	}
	if r.Body = strings.ReplaceAll(r.Body, "\r\n", "\n"); trimmed(r.Body) == "" {
		r.Body, r.BodyType = "", ""
	}
	r.URL = strings.Trim(trimmed(r.URL), `"'<>“”‘’`)
	r.URL = strings.NewReplacer("%7B%7B", "{{", "%7D%7D", "}}").Replace(r.URL) // as an address bar gives them back
	r.liftKeys()
	r.Method = cmp.Or(strings.ToUpper(trimmed(r.Method)), map[bool]string{true: http.MethodGet, false: http.MethodPost}[r.Body == ""])
	switch {
	case !slices.Contains(methods, r.Method):
		return bad("The method must be one of %s.", strings.Join(methods, ", "))
	case r.URL == "":
		return bad("Give the address that the request goes to.")
	case r.Body != "" && r.reads():
		return bad("A %s request has no body. Put the values into the address, or choose POST.", r.Method)
	case r.Body != "" && contentTypes[r.BodyType] == "":
		return bad("Say whether the body is json, form or text.")
	}
	return nil
}

// keyInQuery matches a key as the examples of many an API have it.
var keyInQuery = lazy.Regexp(`(?i)([?&])((?:[a-z][\w-]{0,20})?(?:key|token|secret|password|appid))=([^&#{}•]{12,})(?:[&#]|$)`)

// liftKeys makes a secret of each key that was pasted with the address, which cards and the trail show.
func (r *Request) liftKeys() {
	for range mostPairs {
		m := keyInQuery().FindStringSubmatchIndex(r.URL)
		if m == nil {
			return
		}
		name := r.URL[m[4]:m[5]]
		r.Secrets = slices.DeleteFunc(r.Secrets, func(s Pair) bool { return s.Name == name })
		r.Secrets = append(r.Secrets, Pair{Name: name, Value: site.Unescape(r.URL[m[6]:m[7]])})
		r.URL = r.URL[:m[6]] + "{{" + name + "}}" + r.URL[m[7]:]
	}
}

func (r *Request) reads() bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

func (r *Request) check(known map[string]Parameter) error {
	if err := parseAddress(r.URL).check(known); err != nil {
		return err
	}
	saved := func(h Pair) bool {
		return !onlyHoles(h.Value) && !slices.Contains(openHeaders, http.CanonicalHeaderKey(h.Name))
	}
	if r.origin() == "" && (len(r.Secrets) > 0 || slices.ContainsFunc(r.Headers, saved)) {
		return bad("Saved headers and secrets go only to a host that is written in the address, and here a parameter chooses it. Write the host out, or remove them.")
	}
	for _, h := range r.Headers {
		kind, _, _ := strings.Cut(strings.ToLower(h.Value), ";")
		switch isType := strings.EqualFold(h.Name, "Content-Type"); {
		case strings.ContainsFunc(h.Value, unicode.IsControl):
			return bad("The header %s holds a line break or a control character. Paste it again.", h.Name)
		case isType && hasHole(h.Value):
			return bad("No parameter may choose the Content-Type, as values are encoded for the type of the body.")
		case isType && r.BodyType == "text" && hasHole(r.Body) && !onlyHoles(trimmed(r.Body)) && kind != "text/plain" && kind != "text/markdown":
			return bad("Values stand unencoded in a text body, so it must be text/plain or text/markdown. Choose a JSON or a form body.")
		}
	}
	for _, s := range r.Secrets {
		if hasHole(s.Value) {
			return bad("The secret %s may hold no parameter.", s.Name)
		}
	}
	_, err := r.body(values{})
	return err
}

// filled returns the request of a call. With shown, dots stand for its secrets.
func (r *Request) filled(given values, shown bool) (out roundtrip.Request, err error) {
	all := maps.Clone(given)
	for _, s := range r.Secrets {
		all[s.Name] = value{map[bool]string{true: tool.Dots, false: s.Value}[shown], String, true}
	}
	out = roundtrip.Request{Method: r.Method, Header: http.Header{}}
	if out.Address, err = parseAddress(r.URL).filled(all); err != nil {
		return out, err
	}
	body, err := r.body(all)
	if shown {
		dotted := strings.NewReplacer(escape(tool.Dots), tool.Dots)
		out.Address, body = dotted.Replace(out.Address), dotted.Replace(body)
	}
	if out.Body = []byte(body); err != nil {
		return out, err
	} else if r.Body != "" {
		out.Header.Set("Content-Type", contentTypes[r.BodyType])
	}
	for _, h := range r.Headers {
		text, left, err := all.fill(h.Value, func(at hole, v value) (string, error) {
			// Within a longer header, these marks would begin another cookie, item or attribute.
			if strings.ContainsFunc(v.text, unicode.IsControl) || !v.own && !onlyHoles(h.Value) && strings.ContainsAny(v.text, `;,"\`) {
				return "", bad(`%s stands in a header, so it may hold no line break and, beside other text, none of ; , " \.`, at.name)
			}
			return v.text, nil
		})
		switch {
		case err != nil:
			return out, err
		case left && onlyHoles(h.Value):
		case shown && !h.Plain:
			out.Header.Set(h.Name, tool.Dots)
		default:
			out.Header.Set(h.Name, text)
		}
	}
	return out, nil
}
