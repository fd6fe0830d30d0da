package python

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/kit"
	"errand/backend/internal/tools/space"
	"errand/backend/internal/tools/tool"
)

var definition = api.Tool{
	Name:        "python",
	Description: "Run Python to calculate, or to make a file or a chart. open() files by name. print() the result. No internet. Each run starts afresh.",
	Schema:      json.RawMessage(`{"type":"object","properties":{"code":{"type":"string","minLength":1}},"required":["code"],"additionalProperties":false}`),
}

// asksToCompute matches a goal that plainly asks for computing, a chart or a file.
var asksToCompute = lazy.Regexp(`(?i)\b(python|calculat(e|ion)|compute|work out|add up|sum (of|up|the)|average|median|standard deviation|percentage|` +
	`(chart|graph) of|(chart|graph|plot) (the|it|them|these)|(a|an|as|bar|pie|line|scatter) (chart|graph|plot)|histogram|csv|tsv|xlsx|spreadsheet|(as|to|into|in) an? (\w+ )?file|` +
	`berechne\w*|diagramm|durchschnitt|calcul(a|ar|er|ez|a?te)|calcola|graphique|moyenne|promedio|gr[aá]fic[oa]|bereken|grafiek)\b|计算|图表|計算|グラフ`)

// Kit gives runs the python tool.
func (p *Python) Kit() kit.Kit {
	return kit.Kit{Listed: kit.Lists(definition), Personal: true, Tools: func(_ context.Context, run kit.Run) []tool.Tool {
		t := tool.New(definition, "run the program", func(_ context.Context, args struct{ Code string }) (tool.Plan, error) {
			return p.plan(run, unwrapped(args.Code))
		})
		t.Due = func() bool {
			return asksToCompute().MatchString(run.Record().Goal) || len(run.Browser.Space.Names()) > 0
		}
		return []tool.Tool{t}
	}}
}

var fenced = lazy.Regexp("(?s)^\\s*```[\\w ]*\\r?\\n(.*?)(```)?\\s*$")

// unwrapped returns code without what a model is apt to put round it: a Markdown fence, and a margin.
func unwrapped(code string) string {
	if m := fenced().FindStringSubmatch(code); m != nil {
		code = m[1]
	}
	code = strings.TrimLeft(code, "\r\n")
	margin := code[:len(code)-len(strings.TrimLeft(code, " \t"))]
	return strings.ReplaceAll(code[len(margin):], "\n"+margin, "\n")
}

// filesFor returns those that a run's program gets. Its Action lists them all, so the gate judges each.
func filesFor(run kit.Run, code string) ([]space.File, error) {
	in, record := run.Browser.Space, run.Record()
	var own []space.File
	for _, name := range run.Own() {
		if f, err := in.Stat(name); err == nil && f.Name == name { // else it has been deleted
			own = append(own, f)
		}
	}
	all, err := in.List()
	files := joined(own, named(all, code))
	if slices.Contains(record.Reads, api.Files) || len(record.Attached) == 0 && looksAround().MatchString(code) {
		files = joined(files, all)
	}
	return files, err
}

func (p *Python) plan(run kit.Run, code string) (tool.Plan, error) {
	files, err := filesFor(run, code)
	if err != nil {
		return tool.Plan{}, err
	}
	plan, on := tool.Plan{Action: api.Action{Effect: api.Read}}, ""
	for _, f := range files {
		plan.Action.Effect, plan.Action.Store = api.ReadPrivate, api.Files
		plan.Action.Values = append(plan.Action.Values, api.Value{Label: "File", Text: f.Name, Field: api.FileField})
	}
	if meant := named(files, code); len(meant) == 1 {
		on = " on " + meant[0].Name
	} else if len(meant) > 1 {
		on = " on " + english.Plural(len(meant), "file", "")
	} else if len(files) > 0 && looksAround().MatchString(code) {
		on = " on " + english.Plural(len(files), "file", "")
	}
	plan.Sentence = "Run Python" + on
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		var printed excerpt
		result, err := p.Run(ctx, Job{
			Name: "program.py", Code: code, Space: run.Browser.Space, Files: files, Stdout: &printed, Stderr: &printed,
			Hint: "For another file of the Space, write its whole name in the code.", Say: func(text string) { run.Say(ctx, text) },
		})
		if err == nil && result.Traceback != "" {
			err = api.Errorf(api.BadArgs, "The program failed, and kept no file. Mend it, and run all of it again.")
		}
		text := strings.TrimSpace(asData(printed.String()+"\n"+page.Clip(result.Gist, mostNotes)) + "\n" + page.Clip(strings.Join(result.Notes, "\n"), mostNotes))
		if text == "" && err == nil {
			text = "The program ran, and printed nothing. Use print() to see a result."
		}
		return tool.Outcome{Title: "Ran Python" + on, Text: text, Files: result.Files}, err
	}
	return plan, nil
}

// asData keeps what a program printed, which may come from a file or a page, from passing for Errand's own words.
func asData(text string) string { return page.Foreign(strings.ToValidUTF8(text, "\ufffd")) }

// The bytes of a result that go to the start of the output, its end, and the notes.
const mostHead, mostTail, mostNotes = 4000, 2000, 1500

// excerpt keeps the start and the end of what is written to it.
type excerpt struct {
	head, tail []byte
	size       int
}

func (e *excerpt) Write(p []byte) (int, error) {
	e.size += len(p)
	n := min(len(p), mostHead-len(e.head))
	e.head, e.tail = append(e.head, p[:n]...), append(e.tail, p[n:]...)
	e.tail = e.tail[max(0, len(e.tail)-mostTail):]
	return len(p), nil
}

func (e *excerpt) String() string {
	head, tail := string(e.head), string(e.tail)
	if e.size == len(head)+len(tail) {
		return head + tail
	}
	// Half a line could be half a number.
	if end := strings.LastIndexByte(head, '\n'); end > 0 {
		head = head[:end]
	}
	if _, rest, _ := strings.Cut(tail, "\n"); rest != "" {
		tail = rest
	}
	return fmt.Sprintf("%s\n… %d characters are left out. Print less, or write to a file. …\n%s", head, e.size-len(head)-len(tail), tail)
}
