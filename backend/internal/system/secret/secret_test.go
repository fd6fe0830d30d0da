package secret_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/secret"
)

func setOf(kind secret.Kind, texts ...string) *secret.Set {
	s := &secret.Set{}
	for _, text := range texts {
		s.Learn(text, kind, "")
	}
	return s
}

func eachByte(format string) func(string) string {
	return func(text string) (out string) {
		for _, b := range []byte(text) {
			out += fmt.Sprintf(format, b)
		}
		return out
	}
}

func inJSON(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

func b64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

var encodings = map[string]func(string) string{
	"plain":          func(s string) string { return s },
	"capitals":       strings.ToUpper,
	"query":          url.QueryEscape,
	"path":           url.PathEscape,
	"percent":        eachByte("%%%02x"),
	"double percent": func(s string) string { return url.QueryEscape(eachByte("%%%02X")(s)) },
	"JSON":           inJSON,
	"JSON in JSON":   func(s string) string { return inJSON(inJSON(s)) },
	"JSON in query":  func(s string) string { return url.QueryEscape(inJSON(s)) },
	"HTML":           html.EscapeString,
	"base64":         b64,
	"base64url":      func(s string) string { return base64.RawURLEncoding.EncodeToString([]byte(s)) },
	"base64 query":   func(s string) string { return url.QueryEscape(b64(s)) },
	"hex":            func(s string) string { return hex.EncodeToString([]byte(s)) },
	"HEX":            eachByte("%02X"),
}

var passwords = []string{"hunter2", "Tr0ub4dor&3", `a"b\n%41<c> +d&amp;`, "two words here", "pässwörd😀9", "???>>>~~~1", `ends-in\`, "100%sure%"}

func TestEveryFormIsFoundAndReplacedWhole(t *testing.T) {
	for _, password := range passwords {
		s := setOf(secret.Password, password)
		for name, encode := range encodings {
			text := "caf%C3%A9 &lt; (" + encode(password) + ") \\u00e9"
			if !secret.Carries(text, password) || len(s.Within(text)) != 1 {
				t.Errorf("%s: %q is not found in %q", name, password, text)
			}
			if got, want := s.Redact(text), "caf%C3%A9 &lt; (SECRET_01) \\u00e9"; got != want || s.Redact(got) != got {
				t.Errorf("%s of %q: got %q", name, password, got)
			}
		}
	}
}

func TestAValueInsideABlobIsFoundAtEveryOffset(t *testing.T) {
	for _, password := range passwords {
		s := setOf(secret.Password, password)
		for _, name := range []string{"base64", "base64url", "base64 query", "hex"} {
			for _, lead := range []string{"sam:", "samu:", "samue:"} {
				for _, inner := range []string{password, url.QueryEscape(password)} {
					blob := encodings[name](lead + inner + " and more")
					if clean := s.Redact(blob); !secret.Carries(blob, password) || secret.Carries(clean, password) || !strings.Contains(clean, "SECRET_01") {
						t.Errorf("%s of %q after %q: got %q", name, inner, lead, clean)
					}
				}
			}
		}
	}
}

func TestNumbersAreFoundWithOrWithoutGaps(t *testing.T) {
	for _, given := range []string{"4242424242424242", "4242 4242 4242 4242"} {
		for _, text := range []string{"4242424242424242", "4242-4242-4242-4242", "4242+4242%204242\u00a04242", b64("4242424242424242"), b64("4242 4242 4242 4242")} {
			if got := setOf(secret.Number, given).Redact("card " + text + "."); got != "card SECRET_01." || !secret.Carries(text, given) {
				t.Errorf("%q in %q: got %q", given, text, got)
			}
		}
	}
}

func TestCommonValuesCountOnlyAsWholeTokens(t *testing.T) {
	s := setOf(secret.Password, "1234", "US", "test", "password", "25", "7")
	for _, text := range []string{
		"the latest contest", "https://test.example/test/en-US", "test@example.com", "order 912345, id a1234, 1234.50", "127.0.0.1:1234",
		"2026-12-25T10:25:00Z", "USB for us", `[e7] textbox "Password"`, "7 items", "SECRET_01",
	} {
		if got := s.Redact(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	for text, want := range map[string]string{
		"PIN:1234.": "PIN:SECRET_01.", "?pw=test&x=%55%53": "?pw=SECRET_03&x=SECRET_02", "http://sam:test@a.example": "http://sam:SECRET_03@a.example",
		"密码是1234。": "密码是SECRET_01。", "dGVzdA 31323334": "SECRET_03 SECRET_01",
	} {
		if got := s.Redact(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	for _, address := range []string{"https://a.example/oslo/", "https://oslo.a.example/", "/?q=in+OSLO+today"} {
		if !secret.Carries(address, "Oslo") {
			t.Errorf("%q does not carry Oslo", address)
		}
	}
}

func noise(size int) string {
	data := make([]byte, size*3/4)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return b64(string(data))
}

func TestRandomBase64CarriesNothing(t *testing.T) {
	blob := secret.Read(noise(4 << 20))
	for _, value := range []string{"", "7", "US", "abc", "1234", "test", "Oslo", "123456", "hunter2"} {
		if blob.Carries(value) {
			t.Errorf("noise carries %q", value)
		}
	}
}

func TestNoHandleStartsAnother(t *testing.T) {
	s := &secret.Set{}
	for i := range 1100 {
		s.Learn(fmt.Sprint("password-", i), secret.Password, "")
	}
	all := s.All()
	for i, a := range all {
		for _, b := range all[i+1:] {
			if strings.HasPrefix(b.Handle, a.Handle) {
				t.Fatalf("%s starts %s", a.Handle, b.Handle)
			}
		}
	}
	if got, _ := s.Resolve(" secret_02 "); got != all[1] || s.Learn("password-1", secret.Number, "x") != all[1] {
		t.Errorf("got %v, want %v", got, all[1])
	}
}

func TestJSONStaysValidAndKeepsItsKeys(t *testing.T) {
	s := setOf(secret.Password, "value", "1234", `a"b<c>d`)
	got := s.RedactJSON([]byte(`{"z":1234,"value" : "value","a":["x a\"b\u003cc>d",12345,true],"a\"b<c>d":"\u00e9"}`))
	if want := `{"z":"SECRET_02","value" : "SECRET_01","a":["x SECRET_03",12345,true],"SECRET_03":"\u00e9"}`; string(got) != want {
		t.Errorf("got %s", got)
	}
	got = s.RedactSchema([]byte(`{"maxLength":1234,"required":["value"],"enum":["PIN 1234"]}`))
	if want := `{"maxLength":1234,"required":["value"],"enum":["PIN SECRET_02"]}`; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestARecordIsCopiedWithItsNamesAndNumbersIntact(t *testing.T) {
	at := time.Now()
	event := func(text string) api.Event {
		return api.Event{
			Status: api.Done, Tool: "done", Time: at, Text: text, Args: json.RawMessage(`["` + text + `"]`), Metrics: &api.Metrics{TokensIn: 1234},
			Card: &api.Card{Fields: []api.Value{{Label: text}}},
		}
	}
	given := map[string]any{"event": event("done")}
	got := secret.Redacted(setOf(secret.Password, "done", "1234"), given)
	if !reflect.DeepEqual(got["event"], event("SECRET_01")) || !reflect.DeepEqual(given["event"], event("done")) {
		t.Errorf("got %+v from %+v", got, given)
	}
}

func FuzzRedactIsIdempotent(f *testing.F) {
	f.Add("12:34long-secret SECRET_01", "12", "34long-secret")
	f.Add("SECRET_0 secret_01 %53ECRET_01", "SECRET_0", "secret_01")
	f.Add("xSECRET_02 SECRET_01", "SECRET_02", "SECRET_01")
	f.Fuzz(func(t *testing.T, text, a, b string) {
		s := setOf(secret.Password, a, b)
		if once := s.Redact(text); s.Redact(once) != once {
			t.Errorf("%q became %q, and then %q", text, once, s.Redact(once))
		}
	})
}

func BenchmarkCarries(b *testing.B) {
	row := `{"id":1234,"name":"Ada \"L\" Byron","url":"https://a.example/?q=a%20b&c=d"},`
	for name, body := range map[string]string{"address": row, "JSON": strings.Repeat(row, 1<<20/len(row)), "base64": noise(1 << 20)} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(body)))
			for b.Loop() {
				secret.Carries(body, "Tr0ub4dor&3")
			}
		})
	}
}
