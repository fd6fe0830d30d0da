package traffic

import (
	"fmt"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for body, want := range map[string]string{
		``:                                  "q=a b",
		`b=2&a=1%25&user%5Bemail%5D=x&c=5%`: "q=a b, b=2, a=1%, user[email]>email=x, c=5%",
		`{"n":10.50,"o":{"p":[{"k":null},true]}}`: "q=a b, n=10.50, o.p[].k>k=, o.p[]>p=true",
		`just words = here`:                       "q=a b, Text=just words = here",
		"--x\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.pdf\"\r\n\r\n%PDF\r\n--x\r\nContent-Disposition: form-data; name=\"t\"\r\n\r\ncut o": "q=a b, f=a.pdf, t=cut o",
		`{"query":"mutation($id: ID) { pay(id: $id, to: {iban: \"DE1\"}) }","variables":{"id":7}}`:                                                            "q=a b, id=7, mutation=pay, to.iban>iban=DE1",
		"\xff\xfe": "q=a b (unread)",
	} {
		c := Read(Request{Method: "POST", URL: "https://x.example/?q=a+b#c=d", Body: [][]byte{[]byte(body[:len(body)/2]), []byte(body[len(body)/2:])}})
		var fields []string
		for _, f := range c.Fields {
			fields = append(fields, fmt.Sprintf("%s=%s", strings.TrimPrefix(f.Path+">"+f.Name, f.Name+">"), f.Value))
		}
		if got := strings.Join(fields, ", ") + map[bool]string{true: " (unread)"}[c.Unread]; got != want {
			t.Errorf("%q gave %q", body, got)
		}
	}
}

func TestAHostileBodyIsReadInBoundedWork(t *testing.T) {
	for _, body := range []string{
		strings.Repeat("[", 1<<20), strings.Repeat(`{"aaaaaaaaaa":`, 9000) + "1" + strings.Repeat("}", 9000),
		`{"query":"` + strings.Repeat("{a", 200_000) + `"}`, strings.Repeat("a=1&", 500_000), "[" + strings.Repeat("1,", 900_000) + "1]",
	} {
		c := Read(Request{Method: "POST", URL: "https://x.example/", Body: [][]byte{[]byte(body)}})
		if c.Queries || len(c.Fields) > mostFields || (len(c.Fields) == mostFields && !c.Unread) || (len(c.Fields) > 0 && len(c.Fields[0].Path) > 2*longestPath) {
			t.Errorf("%.30q gave %d fields", body, len(c.Fields))
		}
	}
}
