package traffic

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
)

const (
	// mostFields bounds the fields that are read of one request. Past it, the request is Overlong.
	mostFields = 10000
	// longestBody is what the extension passes on of a longer body.
	longestBody = 2 << 20
	// longestPath is the length past which a field's path stops growing.
	longestPath = 200
)

// Field is one named value of a request's query or body.
type Field struct {
	// Path names it within nested data, as in "order.items[].name". Name is the last part.
	Path, Name, Value string
}

// Content is what a Request says.
type Content struct {
	Request
	// Verb is the Method, or the one that a "_method" field stands in for.
	Verb string
	// Text is the address and the body as they are sent.
	Text   string
	Fields []Field
	// Operation is the name of a GraphQL operation or a JSON-RPC method, or what a field such as "action" says.
	Operation string
	// Mutates and Queries tell the two kinds of GraphQL request. Neither is set for any other.
	Mutates, Queries bool
	// Overlong is set if it goes on past what is read, so that a value could hide behind padding.
	Overlong bool
}

// Read decodes a request's query and body. The body's own shape tells its
// type, since Firefox does not say and a page may lie.
func Read(r Request) Content {
	body := bytes.Join(r.Body, nil)
	if rest, socket := strings.CutPrefix(r.URL, "ws"); socket { // its handshake is a GET like any other
		r.URL = "http" + rest
	}
	c := Content{Request: r, Verb: strings.ToUpper(r.Method), Text: r.URL + "\n" + string(body)}
	address, _, _ := strings.Cut(r.URL, "#")
	_, query, _ := strings.Cut(address, "?")
	c.Fields = Query(query)
	var data any
	switch trimmed := bytes.TrimSpace(body); {
	case len(trimmed) == 0:
		c.readGraphQL(objectOf(c.Fields))
	case decode(trimmed, &data):
		c.readGraphQL(data)
		c.Fields = flatten(c.Fields, "", "Text", c.withoutDocument(data))
	case bytes.HasPrefix(trimmed, []byte("--")) && bytes.Contains(body, []byte("\r\n")):
		c.Fields = append(c.Fields, parts(body)...)
	case formLike().Match(trimmed):
		c.Fields = append(c.Fields, Query(string(trimmed))...)
	case utf8.Valid(body):
		c.Fields = append(c.Fields, Field{"Text", "Text", string(body)})
	default:
		c.Unread = true
	}
	c.Fields = unwrapped(c.Fields)
	if c.Overlong = len(c.Fields) >= mostFields || len(body) >= longestBody; c.Overlong {
		c.Fields, c.Unread = c.Fields[:min(len(c.Fields), mostFields)], true
	}
	for _, f := range c.Fields {
		if f.Path == "_method" && c.Verb == http.MethodPost && !strings.EqualFold(f.Value, http.MethodGet) {
			c.Verb = strings.ToUpper(f.Value)
		}
		// Many sites read and write through one address, and name the deed in a field.
		if c.Operation == "" && deedNames().MatchString(f.Path) && deed().MatchString(f.Value) && c.Writes() && words.OfWrite(r.URL, "") == words.Unclear {
			c.Operation = f.Value
		}
	}
	return c
}

// Writes reports whether the request is of a kind that can change something.
func (c Content) Writes() bool {
	return c.Mutates || !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, strings.ToUpper(c.Method))
}

// Navigates reports whether the request loads a tab or a frame.
func (r Request) Navigates() bool { return r.Kind == Page || r.Kind == Frame }

// Route is the request's path, with its Operation if it has one. It stays the same from one use to the next.
func (c Content) Route() string {
	path := c.URL
	if u, err := url.Parse(c.URL); err == nil {
		path = u.EscapedPath()
	}
	return strings.TrimSuffix(path+"#"+c.Operation, "#")
}

var (
	formLike  = lazy.Regexp(`^[^\s=&<]+=\S*$`)
	deedNames = lazy.Regexp(`(?i)^(action|op|operation|cmd|command|method|do|task|fn)$`)
	deed      = lazy.Regexp(`^[\w./:-]{1,80}$`)
	lastName  = lazy.Regexp(`([^.\[\]]*\pL[^.\[\]]*)[\[\].\d]*$`)
)

// Named returns the Field of a form's entry, whose name may be a path such as "user[email]".
func Named(path, value string) Field {
	if m := lastName().FindStringSubmatch(path); m != nil {
		return Field{path, m[1], value}
	}
	return Field{path, path, value}
}

// Query returns the fields of a query string in their order, which url.ParseQuery
// loses, as it does those with a stray "%" or ";".
func Query(query string) []Field {
	var fields []Field
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(strings.ReplaceAll(pair, "+", " "), "="); pair != "" && len(fields) < mostFields {
			fields = append(fields, Named(site.Unescape(name), site.Unescape(value)))
		}
	}
	return fields
}

func objectOf(fields []Field) map[string]any {
	object := map[string]any{}
	for _, f := range fields {
		object[f.Path] = f.Value
	}
	return object
}

func decode(text []byte, into *any) bool {
	if (text[0] != '{' && text[0] != '[') || !json.Valid(text) {
		return false
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into) == nil
}

func flatten(fields []Field, path, name string, data any) []Field {
	if len(fields) >= mostFields {
		return fields
	} else if len(path) > longestPath {
		path = page.Clip(path, longestPath)
	}
	switch data := data.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			fields = flatten(fields, strings.TrimPrefix(path+"."+key, "."), key, data[key])
		}
	case []any:
		for _, item := range data {
			fields = flatten(fields, path+"[]", name, item)
		}
	case nil:
		fields = append(fields, Field{path, name, ""})
	default:
		fields = append(fields, Field{path, name, fmt.Sprint(data)})
	}
	return fields
}

// unwrapped opens the values that are JSON themselves.
func unwrapped(fields []Field) (all []Field) {
	for _, f := range fields {
		var data any
		if len(f.Value) > len("{}") && decode([]byte(f.Value), &data) {
			all = flatten(all, f.Path, f.Name, data)
		} else {
			all = append(all, f)
		}
	}
	return all
}

// parts reads a multipart body as far as it goes. A file stands as its name.
func parts(body []byte) []Field {
	first, _, _ := bytes.Cut(bytes.TrimLeft(body, "\r\n"), []byte("\r\n"))
	reader := multipart.NewReader(bytes.NewReader(body), strings.TrimPrefix(string(first), "--"))
	var fields []Field
	for {
		part, err := reader.NextPart()
		if err != nil || len(fields) >= mostFields {
			return fields
		}
		value := []byte(part.FileName())
		if len(value) == 0 {
			value, _ = io.ReadAll(part) // a body that was cut off gives what it has
		}
		fields = append(fields, Named(part.FormName(), string(value)))
	}
}
