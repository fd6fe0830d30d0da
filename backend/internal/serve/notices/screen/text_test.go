package screen

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
)

func TestTextStaysTextInEachOfBeeepsWays(t *testing.T) {
	for _, c := range []struct{ goos, text, want string }{
		{"linux", `--help \074b\076`, "‐-help ⧵074b⧵076"},
		{"linux", "a\x00b\u202ec\td\xff", "abc d\ufffd"},
		{"linux", "می\u200cخواهم 👩\u200d🍳", "می\u200cخواهم 👩\u200d🍳"},
		{"windows", "$5 $(calc) `n\n\"@\n”@", "＄5 ＄(calc) ˋn\n\"＠\n”＠"},
	} {
		if got := forBeeep(c.goos, c.text); got != c.want {
			t.Errorf("%s: %q became %q, want %q", c.goos, c.text, got, c.want)
		}
	}

	var toast struct {
		Text []string `xml:"text"`
	}
	text := forBeeep("windows", "a]]]>\x1b</text><text><![CDATA[b")
	if err := xml.Unmarshal([]byte("<toast><text><![CDATA["+text+"]]></text></toast>"), &toast); err != nil || len(toast.Text) != 1 || toast.Text[0] != text {
		t.Errorf("the toast holds %q (%v)", toast.Text, err)
	}

	if script := fmt.Sprintf("%q", forBeeep("darwin", "“é”\u00a0\u200d\x07\"")); script != `"“é” \""` {
		t.Errorf("AppleScript gets %s", script)
	}
}

func TestMarkupIsEscaped(t *testing.T) {
	const text = `<b>Tom & "Jerry"</b> &amp; <a href="x">`
	var read string
	if err := xml.NewDecoder(strings.NewReader("<p>" + unmarked(text) + "</p>")).Decode(&read); err != nil || read != text {
		t.Errorf("a daemon reads %q (%v)", read, err)
	}
}
