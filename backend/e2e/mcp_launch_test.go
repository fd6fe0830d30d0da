//go:build linux

package e2e

import (
	"bytes"
	"image/png"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/backend/api"
)

// typeScriptClient has the official TypeScript client start `errand mcp` and make the calls.
func (u user) typeScriptClient(flags []string, calls ...string) ([]*mcp.Tool, []reply) {
	u.t.Helper()
	script, err := filepath.Abs("testdata/mcp-client.mjs")
	must(u.t, err)
	args := slices.Concat([]string{script, "[" + strings.Join(calls, ",") + "]", program, "mcp"}, flags)
	node := startJob(u.t, u.command("node", args...)).exits(0)
	var replies []reply
	for _, result := range records[*mcp.CallToolResult](node)[1:] {
		replies = append(replies, reply{u.t, result})
	}
	return records[mcp.ListToolsResult](node)[0].Tools, replies
}

// wantTools checks the tools' names, and that each is marked as read-only or else as destructive.
func wantTools(t *testing.T, tools []*mcp.Tool, readOnly, others string) {
	t.Helper()
	got, want := map[string]bool{}, map[string]bool{}
	for name := range strings.FieldsSeq(readOnly + " " + others) {
		want[name] = slices.Contains(strings.Fields(readOnly), name)
	}
	for _, tool := range tools {
		a := tool.Annotations
		if a == nil || a.DestructiveHint == nil || *a.DestructiveHint == a.ReadOnlyHint || a.OpenWorldHint == nil || !*a.OpenWorldHint {
			t.Fatalf("%s is annotated %+v", tool.Name, a)
		}
		got[tool.Name] = a.ReadOnlyHint
	}
	if !maps.Equal(got, want) {
		t.Errorf("the tools, and whether each is read-only: %v, want %v", got, want)
	}
}

const (
	browseReading = "list_tabs snapshot wait screenshot"
	browseActing  = "open_url click fill act dialog tab run_task"
)

func TestMCPWithTheTypeScriptClient(t *testing.T) {
	inBoth(t, func(t *testing.T, browser string) {
		u, s := newUser(t).with("ERRAND_HOME="), newSite(t, "signup")
		tools, replies := u.typeScriptClient(launching(browser, "--approve", "all", "--tools", "browse,extra"),
			open(s.url), click("No such button"), `{"tool":"click","args":{"colour":"red"}}`, `{"tool":"screenshot"}`, `{"tool":"form","args":{}}`, signUp)
		wantTools(t, tools, browseReading+" extract links form search", browseActing+" download clipboard eval")
		replies[0].works(`textbox "Email"`, `button "Create account"`)
		replies[1].fails(api.NotFound)
		replies[2].fails(api.BadArgs)
		replies[4].works("Full name")
		replies[5].works("Welcome, Sam Lee")
		s.wantForms(signedUp)

		content := replies[3].works().Content
		picture, ok := content[len(content)-1].(*mcp.ImageContent)
		if !ok || picture.MIMEType != "image/png" {
			t.Fatalf("the screenshot is %+v", content)
		}
		if size, err := png.DecodeConfig(bytes.NewReader(picture.Data)); err != nil || size.Width < 300 || size.Height < 200 {
			t.Errorf("the picture is %+v: %v", size, err)
		}
		u.awaitNothingTemporary()

		tools, _ = u.typeScriptClient(launching(browser))
		wantTools(t, tools, browseReading, browseActing)
	})
}

func TestMCPWithLaunchGrantsTheFirstPageAndATasksOwnStart(t *testing.T) {
	t.Parallel()
	first, second := newSite(t, "signup"), newSite(t, "signup")
	u := newUser(t).with("ERRAND_HOME=")
	c := u.connect(launching("chromium", u.scripted(finish)...)...)
	c.call(open(first.url)).works("Create account")
	c.call(open(second.url)).fails(api.ApprovalTimeout) // nobody can reach a temporary data folder to answer
	c.call(runTask(lookGoal, `"url":"`+second.url+`"`)).task(true)
}

func TestMCPRefusesAnUnknownSet(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	for _, flags := range [][]string{nil, launching("chromium")} {
		if j := u.run(2, append([]string{"mcp", "--tools", "browse,magic"}, flags...)...).says(`"magic"`, "extra"); j.stdout.String() != "" {
			t.Errorf("stdout is for the protocol alone: %s", j)
		}
	}
}
