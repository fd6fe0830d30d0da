package watch

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/record"
)

// mostListed bounds a listing, for the sake of the client's context.
const mostListed = 200

type routinesArgs struct {
	Op    string                     `json:"op"`
	Name  string                     `json:"name"`
	Set   map[string]json.RawMessage `json:"set"`
	TabID int                        `json:"tabId"`
}

func (s *Session) routinesTool() tool.Tool {
	def := define("routines", "List the saved routines, show one, or run one with no model. set gives its parameters values, by label.",
		`"op":{"enum":["list","show","run"]},"name":{"type":"string"},"set":{"type":"object","additionalProperties":{"type":["string","number","boolean"]}}`, false)
	return tool.New(def, "use the routines", func(_ context.Context, args routinesArgs) (tool.Plan, error) {
		if args.Op == "" && args.Name != "" {
			args.Op = "show"
		} else if args.Op = cmp.Or(args.Op, "list"); args.Op != "list" && strings.TrimSpace(args.Name) == "" {
			return tool.Plan{}, api.Errorf(api.BadArgs, "Give the routine's name. op list shows them.")
		}
		return s.reading("Use your routines", func(ctx context.Context) (out tool.Outcome, err error) {
			switch args.Op {
			case "run":
				return s.run(ctx, args)
			case "show":
				out.Text, err = s.show(ctx, args.Name)
			default:
				out.Text, err = s.list(ctx)
			}
			out.Title = "Looked at your routines"
			return out, err
		})
	})
}

// brief is a routine in a listing.
type brief struct {
	Name       string   `json:"name"`
	Site       string   `json:"site"`
	Steps      int      `json:"steps"`
	Parameters []string `json:"parameters"`
}

func (s *Session) list(ctx context.Context) (string, error) {
	all, err := s.Shelf.Store.List(ctx)
	var briefs []brief
	for _, r := range all[:min(len(all), mostListed)] {
		b := brief{Name: r.Name, Site: site.Of(r.URL), Steps: len(r.Steps), Parameters: []string{}}
		for _, p := range r.Parameters {
			b.Parameters = append(b.Parameters, p.Label)
		}
		briefs = append(briefs, b)
	}
	if len(all) > mostListed {
		return lines(briefs...) + "\nThere are more. Ask the user for the name.", err
	}
	return cmp.Or(lines(briefs...), "There are no routines. Make one with record."), err
}

// show tells of a routine, whose values the run then holds as private.
func (s *Session) show(ctx context.Context, name string) (string, error) {
	r, err := s.Shelf.Store.Get(ctx, strings.TrimSpace(name))
	if err != nil {
		return "", err
	}
	s.Browser.Hold(site.Host(r.URL))
	head := struct {
		Name       string          `json:"name"`
		URL        string          `json:"url"`
		Grants     []string        `json:"grants"`
		Parameters []api.Parameter `json:"parameters"`
	}{r.Name, r.URL, r.Grants, r.Parameters}
	return lines(head) + "\n" + numbered(record.Lines(r)), nil
}

// run replays a routine as a run of its own, each of whose steps meets the gate.
func (s *Session) run(ctx context.Context, args routinesArgs) (tool.Outcome, error) {
	call := api.RoutineCall{Name: args.Name, Set: map[string]string{}}
	for label, raw := range args.Set {
		value := string(raw)
		_ = json.Unmarshal(raw, &value) // a number or a boolean stays as it is written
		call.Set[label] = value
	}
	run, err := s.Client.Replay(ctx, call, args.TabID)
	if err != nil {
		return tool.Outcome{}, err
	}
	reply := struct {
		Done    bool        `json:"done"`
		Status  api.Status  `json:"status"`
		Summary string      `json:"summary"`
		Log     []string    `json:"log"`
		Metrics api.Metrics `json:"metrics"`
	}{Done: run.Status == api.Done, Status: run.Status, Summary: run.Summary, Log: []string{}, Metrics: run.Metrics}
	for _, step := range run.Steps {
		reply.Log = append(reply.Log, step.Title)
	}
	return tool.Outcome{Title: "Ran the routine “" + run.Routine + "”", Text: lines(reply)}, nil
}
