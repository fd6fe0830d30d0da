package planner

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"errand/backend/api"
)

func TestScriptPlaysInOrderAndThenFails(t *testing.T) {
	p := NewScripted([]api.Call{{Tool: "snapshot"}, {Tool: "click", Args: []byte(`{"label":"Go"}`)}})
	for _, want := range []string{`{"tool":"snapshot","args":{}}`, `{"tool":"click","args":{"label":"Go"}}`} {
		if reply, err := p.Next(t.Context(), Request{}); err != nil || reply.Text != want || len(reply.Call.Args) == 0 {
			t.Errorf("got %+v, %v; want %s", reply, err, want)
		}
	}
	_, err := p.Next(t.Context(), Request{})
	wantError(t, err, api.NoModel, "ended before `finish`")
}

func TestScriptAsEditorsSaveIt(t *testing.T) {
	const script = "[\r\n{\"tool\": \"snapshot\", \"args\": null},\r\n{\"tool\": \"finish\", \"args\": {\"summary\":\"Zoë\"}}\r\n]\r\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(script)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(script)
	for _, data := range []string{script, "\ufeff" + script, little, big} {
		calls, err := ParseScript([]byte(data))
		if err != nil || len(calls) != 2 || string(calls[0].Args) != "{}" || string(calls[1].Args) != `{"summary":"Zoë"}` {
			t.Errorf("%q gave %s, %v", data, calls, err)
		}
	}
}

func TestBadScriptsNameLineAndCause(t *testing.T) {
	const first = "[\n{\"tool\":\"snapshot\"},\n"
	for script, want := range map[string]string{
		"\r\n":                               "is empty",
		"[]":                                 "holds no call",
		"null":                               "not an array",
		"\n" + `{"tool":"finish"}`:           "line 2: it is not an array",
		first + "]":                          "line 3: invalid character ']'",
		first + `{"tool":"a"`:                "line 3: unexpected end",
		first + `{"tool":"a"}] x`:            "line 3: invalid character 'x'",
		first + `"click"]`:                   "line 3: call 2 is not an object",
		first + `{"args":{}}]`:               `line 3: call 2 names no "tool"`,
		first + `{"tool":7}]`:                "not a string",
		first + `{"tool":"a","args":[]}]`:    `"args" that are not an object`,
		first + `{"tool":"a","label":"Go"}]`: `unknown field "label"`,
		"[\"\xe9\"]":                         "Save it as UTF-8",
		strings.Repeat(" ", MaxScript+1):     "larger than",
	} {
		_, err := ParseScript([]byte(script))
		wantError(t, err, api.BadArgs, want)
	}
}
