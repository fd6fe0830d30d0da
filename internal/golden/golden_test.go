package golden

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// judged fails unless the change from was to is has been called what it is: "BROKEN", "ADDED", or "" for none.
func judged(t *testing.T, change string, was, is []string, want string) {
	t.Helper()
	text := verdict("# About\n\n"+strings.Join(was, "\n")+"\n", is)
	if got, _, _ := strings.Cut(strings.TrimPrefix(text, "Nothing is broken. If that is meant, run"), ":"); got != want {
		t.Errorf("%s should be %q:\n%s", change, want, text)
	}
}

func TestAChangeToARecordIsToldAsAnAdditionOrABreak(t *testing.T) {
	const record = `{"id":"a","steps":[{"n":1},{"ok":true}],"last":null}`
	for _, c := range []struct{ from, to, want string }{
		{`"a"`, `"b"`, ""},
		{`null`, `"now"`, "ADDED"},
		{`"n":1`, `"n":1,"m":2`, "ADDED"},
		{`"ok"`, `"OK"`, "BROKEN"},
		{`"n":1`, `"n":"1"`, "BROKEN"},
	} {
		var was, is any
		if json.Unmarshal([]byte(record), &was) != nil || json.Unmarshal([]byte(strings.Replace(record, c.from, c.to, 1)), &is) != nil {
			t.Fatalf("%s is no JSON", c.to)
		}
		judged(t, c.to, Shape("run", was), Shape("run", is), c.want)
	}
}

func TestAChangeToASchemaIsToldAsAnAdditionOrABreak(t *testing.T) {
	const schema = `{"type":"object","description":"Acts.","required":["op"],"properties":{"op":{"type":"string","enum":["a","b"]},"n":{"type":"integer"}}}`
	for _, c := range []struct{ from, to, taken, given string }{
		{`Acts.`, `Does it.`, "", ""},
		{`"n":{`, `"m":{},"n":{`, "ADDED", "ADDED"},
		{`"b"]`, `"b","c"]`, "ADDED", "ADDED"},
		{`["op"],"properties":{`, `["op","m"],"properties":{"m":{},`, "BROKEN", "ADDED"},
		{`,"b"`, ``, "BROKEN", "BROKEN"},
		{`"n":`, `"m":`, "BROKEN", "BROKEN"},
		{`"integer"`, `"string"`, "BROKEN", "BROKEN"},
		{`"integer"`, `"integer","maximum":9`, "BROKEN", "BROKEN"},
		{`"integer"`, `"integer","enum":[1]`, "BROKEN", "BROKEN"},
	} {
		var was, is any
		if json.Unmarshal([]byte(schema), &was) != nil || json.Unmarshal([]byte(strings.Replace(schema, c.from, c.to, 1)), &is) != nil {
			t.Fatalf("%s is no JSON", c.to)
		}
		judged(t, "in a request, "+c.to, Schema("act", was, true), Schema("act", is, true), c.taken)
		judged(t, "in an answer, "+c.to, Schema("act", was, false), Schema("act", is, false), c.given)
	}
}

const code = `package p
import ("io"; "errand/backend/api"; "errand/backend/internal/store/db"; "gorm.io/gorm")
const Most = 3
type T struct { A, B int ` + "`json:\"a\"`" + `; hidden db.File }
type inner struct{}
func (inner) Shown(*gorm.DB) {}
func (t *T) Do(r io.Reader, x, y api.Run) error { return nil }`

func namesOf(t *testing.T, from, to string) ([]string, error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "p.go"), []byte(strings.Replace(code, from, to, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	return Names(dir, "errand/backend/api")
}

func TestAChangeToAPackageIsToldAsAnAdditionOrABreak(t *testing.T) {
	was, _ := namesOf(t, "", "")
	for _, c := range []struct{ from, to, want string }{
		{"x, y api.Run", "a api.Run, b api.Run", ""},
		{"hidden", "other", ""},
		{"A, B", "A, B, C", "ADDED"},
		{"x, y", "x", "BROKEN"},
		{"= 3", "= 4", "BROKEN"},
		{`"a"`, `"b"`, "BROKEN"},
		{") Do(", ") do(", "BROKEN"},
	} {
		is, err := namesOf(t, c.from, c.to)
		if err != nil {
			t.Error(err)
		}
		judged(t, c.to, was, is, c.want)
	}
}

func TestATypeThatIsNotPublicMayNotShow(t *testing.T) {
	for from, to := range map[string]string{"hidden db.File": "File db.File", "io.Reader": "func(*gorm.DB)", "error {": "[]inner {"} {
		if _, err := namesOf(t, from, to); err == nil || !strings.Contains(err.Error(), "is not public") {
			t.Errorf("%s gave %v", to, err)
		}
	}
}
