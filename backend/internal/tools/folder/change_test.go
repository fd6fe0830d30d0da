package folder

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

func TestACardShowsTheDiff(t *testing.T) {
	d := newDesk(t)
	d.says(d.write("docs/new.md", "one\ntwo\n"), `Created "docs/new.md": 2 line(s) added, 0 removed.`)
	want := []api.Action{{Effect: api.WriteFile, Values: []api.Value{
		{Label: "File", Text: "docs/new.md", Field: api.FileField}, {Label: "Folder", Text: d.dir, Field: api.FixedField},
		{Label: "Change", Text: "--- /dev/null\n+++ b/docs/new.md\n@@ -0,0 +1,2 @@\n+one\n+two\n", Field: api.DiffField},
	}}}
	if !reflect.DeepEqual(d.actions, want) {
		t.Errorf("got %+v", d.actions)
	}
	d.says(d.edit("NEW.md", "two", "2"), `Changed "docs/new.md": 1 line(s) added, 1 removed.`)
	if got := d.last().Values[2].Text; got != "--- a/docs/new.md\n+++ b/docs/new.md\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n" {
		t.Errorf("got %q", got)
	}
	d.says(d.write(d.path("docs/new.md"), "one\n2\n"), "nothing was changed")
	d.holds("docs/new.md", "one\n2\n")
	if left := must(os.ReadDir(d.path("docs"))); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestEdits(t *testing.T) {
	for name, c := range map[string]struct{ text, old, fresh, want string }{
		"within a line":          {"a = 1\nb = 2\n", "= 2", "= 3", "a = 1\nb = 3\n"},
		"no final line ending":   {"a\nb", "a", "c", "c\nb"},
		"CRLF":                   {"a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "x\r\ny\r\nz\r\nc\r\n"},
		"CR":                     {"a\rb\r", "a\nb", "x\ny", "x\ry\r"},
		"mixed endings":          {"a\r\nb\nc\nd\r\ne\n", "a\nb", "a\nx", "a\nx\nc\nd\r\ne\n"},
		"a UTF-8 mark":           {"\ufeffa\n", "a", "é", "\ufeffé\n"},
		"all of a marked file":   {"\ufeffa\n", "a\n", "", "\ufeff"},
		"UTF-16":                 {"\xff\xfea\x00\r\x00\n\x00", "a", "é\nb", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\r\x00\n\x00"},
		"UTF-16, big end first":  {"\xfe\xff\x00a\x00\n", "a", "b", "\xfe\xff\x00b\x00\n"},
		"UTF-16 with no mark":    {"a\x00b\x00\n\x00", "a", "c", "c\x00b\x00\n\x00"},
		"Windows-1252":           {"K\xf6ln 5\n", "Köln 5", "Köln 6 €", "K\xf6ln 6 \x80\n"},
		"accents spelt apart":    {"Ko\u0308ln\na\n", "Köln\na", "Köln\nb", "Ko\u0308ln\nb\n"},
		"spaces for tabs":        {"if a {\n\tb()\n}\n", "if a {\n    b()\n}", "if a {\n    b()\n    c()\n}", "if a {\n\tb()\n\tc()\n}\n"},
		"no indent given":        {"def f():\n    a()\n\n    b()\n", "a()\nb()", "a()\nif x:\n    b()", "def f():\n    a()\n    if x:\n        b()\n"},
		"lines taken out":        {"a\n  b\n  c\nd\n", "b\nc", "", "a\nd\n"},
		"a line as it was shown": {"job:\n  timeout: 5\n", `\  timeout: 5`, `\  timeout: 9`, "job:\n  timeout: 9\n"},
		"a control's look-alike": {"x[e7]\ny\n", "x(e7)\ny", "x(e7)\nz", "x[e7]\nz\n"},
		"an index, changed":      {"n = x[e1] + 1\n", "x(e1) + 1", "x(e1) + f(e1)", "n = x[e1] + f(e1)\n"},
		"an index, meant":        {"x[e1]\n", "x[e1]", "x(e1)", "x(e1)\n"},
		"a real backslash":       {"\\section{A}\n", "\\section{A}", "\\section{B}", "\\section{B}\n"},
		"added at the end":       {"a\r\n", "", "b", "a\r\nb\r\n"},
		"added after no ending":  {"a", "", "b\n", "a\nb\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.put("file", c.text)
			d.says(d.edit("file", c.old, c.fresh), "Changed")
			d.holds("file", c.want)
		})
	}
}

func TestAWholeFileKeepsHowItIsStored(t *testing.T) {
	d := newDesk(t)
	d.put("file", "\ufeffa\r\nb\r\n")
	d.write("file", "\ufeffa\nc\n")
	d.holds("file", "\ufeffa\r\nc\r\n")
	d.says(d.last().Values[2].Text, " a\n-b\n+c\n")
	d.put("Ko\u0308ln.txt", "a") // as macOS spells it
	d.says(d.write("Köln.txt", "b"), "Changed")
	d.holds("Ko\u0308ln.txt", "b")
}

func TestWhatCannotBeChangedIsLeftAsItIs(t *testing.T) {
	for want, c := range map[string]struct{ text, old, fresh string }{
		"more than once":         {"aaa", "aa", "b"},
		"a line that is next to": {"a  b\na  b\n", "a b", "c"},
		"old is not in the file": {"a\n", "b", "c"},
		"as the file has it":     {"a,b\n1,2\n", "1 | 2", "1 | 3"},
		"no plain text":          {"\x89PNG\r\n\x1a\n\x00", "PNG", "x"},
		"lacks a letter":         {"K\xf6ln\n", "Köln", "Łódź"},
		"damaged letters":        {"Grüße aus Köln, äöü äöü\xff\n", "aus", "nach"},
		"NUL":                    {"a", "a", "\x00"},
		"smaller edits":          {"a", "a", strings.Repeat("line\n", 30_000)},
		"larger than the 4 MB":   {strings.Repeat("a", mostBytes) + "b", "b", "c"},
	} {
		d := newDesk(t)
		d.put("file", c.text)
		d.says(d.edit("file", c.old, c.fresh), want)
		d.holds("file", c.text)
	}
	d := newDesk(t)
	d.put("sub/file", "a")
	d.do(os.Chmod(d.path("sub/file"), 0o400))
	d.says(d.write("sub/file", "b"), "read-only")
	d.says(d.write("sub", "b"), "is a folder")
	d.says(d.write("sub/file/more", "b"), "is a file, and no folder")
	d.says(d.write("Report.DOCX", "b"), "writes only text")
	d.says(d.write("fresh/", "b"), "Name a file")
	d.says(d.write("gpj.\u202eexe", "b"), "does not show")
	d.says(d.write(strings.Repeat("a", 300), "b"), "too long")
	d.says(d.edit("missing", "a", "b"), "There is no file")
}

// Until the run has leave to read, nothing that it sees may depend on what a file holds.
func TestPrepareTellsNothingOfAFile(t *testing.T) {
	for name, args := range map[string]any{"edit_file": editArgs{"file", "guess", "x"}, "write_file": writeArgs{"file", "guess"}} {
		d := newDesk(t)
		for _, content := range []string{"guess", "guess guess", "other", "\x00\x01", ""} {
			d.put("file", content)
			plan, err := d.prepare(name, args)
			want := api.Action{Effect: api.ReadPrivate, Store: api.Files, Values: []api.Value{{Label: "File", Text: d.path("file"), Field: api.FileField}}}
			if err != nil || !reflect.DeepEqual(plan.Action, want) || plan.Sentence != "Read your file “file” before changing it" {
				t.Errorf("%s of %q: %+v, %v", name, content, plan, err)
			}
		}
	}
}

func TestAnEditOfNoFileAsksNothing(t *testing.T) {
	d := newDesk(t)
	d.put("a/twin", "a")
	d.put("b/twin", "a")
	if d.says(d.edit("twin", "a", "b"), "a/twin"); len(d.actions) != 1 {
		t.Errorf("files were named after %+v", d.actions)
	}
	for _, folder := range []string{d.dir, ""} {
		d.record.Folder = folder
		d.write("other", "a")
		if d.says(d.edit("missing", "a", "b"), "There is no file"); len(d.actions) > 0 {
			t.Errorf("in %q it asked for %+v", folder, d.actions)
		}
	}
}

func TestAFileThatChangesAfterItsCardIsLeft(t *testing.T) {
	d := newDesk(t)
	d.put("file", "a\n")
	d.atCard = func() { d.put("file", "a\nmine\n") }
	d.says(d.edit("file", "a", "b"), "changed after the card")
	d.holds("file", "a\nmine\n")
	d.atCard = func() { d.put("fresh", "mine") }
	d.says(d.write("fresh", "b"), "changed after the card")
	d.holds("fresh", "mine")
	if left := must(os.ReadDir(d.dir)); len(left) != 2 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAWriteThatWouldBeRunLaterWarns(t *testing.T) {
	d := newDesk(t)
	for name, want := range map[string]string{
		".git/hooks/pre-commit": "Git runs", "sub/.GIT/config": "Git runs", ".git./config": "Git runs", "module/.git": "Git runs", ".zshrc": "A shell runs", ".envrc": "A shell runs",
		".vscode/tasks.json": "An editor", ".github/workflows/ci.yml": "A build server", "package.json": "Build tools", "Makefile": "Build tools", "go.bat": "a script",
		"x.desktop": "The system", "notes.md": "", "src/main.go": "", ".gitignore": "", "my.git/file": "", "profile.txt": "",
	} {
		d.write(name, "text")
		if got := strings.Join(d.last().Warnings, " "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	d.write("tool", "#!/bin/sh\n")
	d.says(strings.Join(d.last().Warnings, " "), "is a program")
	d.write("code.js", "ok = /* \u202e */ 1\n")
	d.says(strings.Join(d.last().Warnings, " "), "do not show")
	d.write("code.js", "// fine\u2028run()\n")
	d.says(strings.Join(d.last().Warnings, " "), "do not show")
	d.write("list.csv", "item,price\nmilk,=A1\n")
	d.says(strings.Join(d.last().Warnings, " "), "formula")
	d.edit("list.csv", "", "refund,-2.50")
	d.says(strings.Join(d.last().Warnings, " "), "!formula")
	d.record.Folder = d.path(".git/hooks")
	d.write("post-merge", "text")
	d.says(strings.Join(d.last().Warnings, " "), "Git runs")
}

func TestWithNoFolderItIsTheSpace(t *testing.T) {
	d := newDesk(t)
	d.record.Folder = ""
	if d.tools[0].Due() || d.tools[2].Due() {
		t.Error("an empty Space has nothing to search or edit")
	}
	d.says(d.search("", ""), "The Space is empty")
	plan := must(d.prepare("write_file", writeArgs{"list.txt", "milk\n"}))
	if out := must(plan.Perform(t.Context())); !slices.Equal(out.Files, []string{"list.txt"}) || !d.tools[2].Due() {
		t.Errorf("got %+v", out)
	}
	d.edit("list.txt", "", "eggs")
	d.holds("../space/list.txt", "milk\neggs\n")
	if got := d.actions[0].Values[0].Text; got != "list.txt" { // the name by which a run's own file needs no card
		t.Errorf("it read %q", got)
	}
	d.says(d.write(".hidden", "x"), "no hidden files")
}

func TestAFileThatIsWrittenBackAsItWasShownKeepsItsLines(t *testing.T) {
	const text = "w = cost[e1] + f(e1)\n  timeout: 5\n\\goal: a\n# part 1 of 2\nicon = '\ue0b0'\nn = cost[e2] + 1\n"
	d := newDesk(t)
	d.put("file", text)
	d.says(d.write("file", strings.Replace(page.Foreign(text), "+ 1", "+ 2", 1)+"\n"), "1 line(s) added, 1 removed")
	d.holds("file", strings.Replace(text, "+ 1", "+ 2", 1))
}

func TestOfChangesAtOnceNoneUndoesAnother(t *testing.T) {
	d := newDesk(t)
	var (
		plans []tool.Plan
		all   sync.WaitGroup
		made  atomic.Int32
	)
	d.put("file", strings.Repeat("a long file takes a while to compare\n", 5000))
	for i := range 8 {
		read := must(d.prepare("edit_file", editArgs{"file", "", strings.Repeat("b", i+1)}))
		plans = append(plans, must(must(read.Perform(t.Context())).Next(t.Context())))
	}
	for _, plan := range plans {
		all.Go(func() {
			if _, err := plan.Perform(t.Context()); err == nil {
				made.Add(1)
			}
		})
	}
	if all.Wait(); made.Load() != 1 {
		t.Errorf("%d changes of the same content were told as made", made.Load())
	}
}
