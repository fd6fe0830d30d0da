package connect

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/model/planner"
	"errand/backend/internal/model/vision"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/tool"
)

const (
	// longestTold is how many bytes of a result's text the planner gets at once, and longestKept how many go into a file.
	longestTold, longestKept = 6000, 2 << 20
	// mostFiles of one result are saved, and mostSeen of its pictures described, in longestSeen bytes together.
	mostFiles, mostSeen, longestSeen = 8, 3, 1500
)

// telling turns one result into text and files.
type telling struct {
	*call
	*mask
	// texts are the server's words, and notes Errand's.
	texts, notes []string
	files        []string
	pictures     [][]byte
	spared       int
}

// outcome cannot fail: the call has been made, and the planner has to learn that.
func (c *call) outcome(ctx context.Context, m *mask, called listed, result *mcp.CallToolResult) tool.Outcome {
	out := tool.Outcome{Title: "Called " + c.of()}
	if result.NeedsInput() {
		out.Trouble = "It asked for more input, which Errand gives no server."
		out.Title, out.Text = out.Title+", which did not finish", out.Trouble+" Do without it."
		return out
	}
	t := &telling{call: c, mask: m}
	for _, item := range result.Content {
		t.add(item)
	}
	if result.StructuredContent != nil && !t.holds(result) {
		t.texts = append(t.texts, words.InJSON(result.StructuredContent)+"\n")
	}
	if t.spared > 0 {
		t.notes = append(t.notes, fmt.Sprintf("(%d more files were not saved.)", t.spared))
	}
	text := t.text()
	t.see(ctx)
	if result.IsError {
		out.Title, out.Trouble = out.Title+", which reported an error", cmp.Or(m.line(text, 200), "The tool reported an error.")
		if text = "The tool reported an error:\n" + text; called.Usage != "" {
			t.notes = append(t.notes, "(Its arguments: "+called.Usage+")")
		}
	}
	out.Text, out.Files = cmp.Or(strings.TrimSpace(text+"\n"+strings.Join(t.notes, "\n")), "(The tool answered with nothing.)"), t.files
	return out
}

func (t *telling) add(item mcp.Content) {
	switch item := item.(type) {
	case *mcp.TextContent:
		t.texts = append(t.texts, item.Text)
	case *mcp.ImageContent:
		t.data(item.Data)
	case *mcp.AudioContent:
		t.data(item.Data)
	case *mcp.ResourceLink:
		t.texts = append(t.texts, strings.TrimSpace("Link: "+item.Name+" "+item.URI+" "+item.Description))
	case *mcp.EmbeddedResource:
		if r := item.Resource; r != nil {
			if t.texts = append(t.texts, "Resource: "+page.Clip(r.URI, 200), r.Text); len(r.Blob) > 0 {
				t.data(r.Blob)
			}
		}
	}
}

// data takes in bytes. What they are is told by their look, so a server chooses neither a file's name nor the program that opens it.
func (t *telling) data(data []byte) {
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	if strings.HasPrefix(kind, "text/") && utf8.Valid(data) {
		t.texts = append(t.texts, string(data))
		return
	} else if len(t.notes) >= mostFiles {
		t.spared++
		return
	}
	ending := cmp.Or(map[string]string{
		"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp", "image/bmp": "bmp", "application/pdf": "pdf",
		"audio/wave": "wav", "audio/mpeg": "mp3", "application/ogg": "ogg", "application/zip": "zip", "application/x-gzip": "gz",
	}[kind], "bin")
	what := "A file"
	if strings.HasPrefix(kind, "image/") {
		what, t.pictures = "A picture", append(t.pictures, data)
	}
	t.notes = append(t.notes, fmt.Sprintf("(%s of %s %s.)", what, humanize.Bytes(uint64(len(data))), t.keep(ending, data)))
}

// keep puts a file into the Space, and says how that went.
func (t *telling) keep(ending string, data []byte) string {
	path, err := t.run.Browser.Space.Keep(word(t.server.name)+"-"+word(t.own)+"."+ending, bytes.NewReader(data))
	if err != nil {
		return "could not be saved: " + strings.TrimSuffix(api.AsError(err).Message, ".")
	}
	t.files = append(t.files, filepath.Base(path))
	return "is saved as " + page.Quote(filepath.Base(path))
}

// holds reports whether a result's content says all that its structured content does, as MCP advises. The first values are taken as proof.
func (t *telling) holds(result *mcp.CallToolResult) bool {
	said, left := strings.Join(t.texts, "\n")+string(encoded(result.Content)), 200
	var has func(value any) bool
	has = func(value any) bool {
		all := true
		switch value := value.(type) {
		case members:
			for _, member := range value {
				all = all && has(member)
			}
		case []any:
			for _, item := range value {
				all = all && has(item)
			}
		case string:
			left--
			return left < 0 || strings.Contains(said, value) || strings.Contains(said, strings.Trim(string(encoded(value)), `"`))
		default:
			return has(string(encoded(value)))
		}
		return all
	}
	return len(result.Content) > 0 && has(result.StructuredContent)
}

// text returns the server's words. Of many it returns the first, and leaves all to read_file, which has parts and a search.
func (t *telling) text() string {
	whole := strings.TrimSpace(strings.Join(t.texts, "\n"))
	text := t.run.Redact(t.hide(page.Drawn(page.Clip(whole, longestKept))))
	told := page.Foreign(page.Clip(text, 2*longestTold))
	if len(told) <= longestTold && len(text) <= 2*longestTold {
		return told
	}
	kept := "All of it"
	if len(whole) > longestKept {
		kept = "The first " + humanize.IBytes(longestKept) + " of it"
	}
	t.notes = append(t.notes, fmt.Sprintf("(That is the start of %s. %s %s, for read_file.)", humanize.Bytes(uint64(len(whole))), kept, t.keep("txt", []byte(text+"\n"))))
	return page.Clip(told, longestTold)
}

// see has Sight say what the pictures show, as the planner reads only text.
func (t *telling) see(ctx context.Context) {
	if len(t.pictures) == 0 {
		return
	}
	var choice vision.Choice
	if t.config.Sight != nil {
		choice, _ = t.config.Sight.Choice(ctx) // one that cannot be read is off
	}
	if !choice.On {
		t.notes = append(t.notes, "(You cannot see pictures while Sight is off. The user can switch it on in Settings.)")
		return
	}
	question := "Describe the picture, and give any text and numbers in it that bear on this task: " + page.Clip(t.run.Redact(t.run.Record().Goal), 600)
	seen := t.pictures[:min(len(t.pictures), mostSeen)]
	for i, data := range seen {
		t.run.Say(ctx, "Looking at a picture from the server "+tool.Quoted(t.server.name))
		answer, err := t.look(ctx, data, question)
		if err != nil {
			t.notes = append(t.notes, fmt.Sprintf("(Picture %d could not be looked at. %s)", i+1, t.line(api.AsError(err).Message, 300)))
		} else {
			t.notes = append(t.notes, fmt.Sprintf("A vision model, which can be wrong, says of picture %d: %s", i+1, t.line(answer, longestSeen/len(seen))))
		}
	}
	if len(t.pictures) > len(seen) {
		t.notes = append(t.notes, "(Use look for the other pictures.)")
	}
}

func (t *telling) look(ctx context.Context, data []byte, question string) (string, error) {
	picture, err := vision.Decode(data)
	if err != nil {
		return "", err
	}
	png, err := vision.Fitted(picture)
	if err != nil {
		return "", err
	}
	return t.config.Sight.See(ctx, planner.Sight{PNG: png, Question: question, Progress: func(text string) { t.run.Say(ctx, text) }})
}
