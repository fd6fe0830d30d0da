package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

const (
	usualLimit = 30
	usualWait  = 120

	kindsProperty = `"kinds":{"type":"array","items":{"enum":["click","fill","press","dialog","copy","navigate","tab","download"]}}`
	sinceProperty = `"since":{"type":"integer","minimum":0}`
)

// query picks entries.
type query struct {
	Since *int     `json:"since"`
	Kinds []string `json:"kinds"`
	Actor string   `json:"actor"`
	TabID int      `json:"tabId"`
}

func (q query) find(all []Entry) []Entry {
	return slices.DeleteFunc(all, func(e Entry) bool {
		return q.Since != nil && e.Seq <= *q.Since || len(q.Kinds) > 0 && !slices.Contains(q.Kinds, e.Kind) ||
			q.Actor != "all" && e.Actor != cmp.Or(q.Actor, byUser) || q.TabID != 0 && e.TabID != q.TabID
	})
}

type observeArgs struct {
	query
	Limit int `json:"limit"`
}

func (s *Session) observeTool() tool.Tool {
	def := define("observe", "List what was done in the shared tabs, one JSON object a line: the latest, or those after the seq in since. actor is user unless given.",
		sinceProperty+`,`+kindsProperty+`,"actor":{"enum":["user","errand","page","all"]},"limit":{"type":"integer","minimum":1,"maximum":200}`, true)
	return tool.New(def, "look at what was done", func(_ context.Context, args observeArgs) (tool.Plan, error) {
		return s.reading("Look at what was done in the shared tabs", func(context.Context) (tool.Outcome, error) {
			return tool.Outcome{Title: "Looked at what was done", Text: s.observe(args)}, nil
		})
	})
}

func (s *Session) observe(args observeArgs) string {
	all, latest := s.Log.Entries()
	found, limit := args.find(all), cmp.Or(args.Limit, usualLimit)
	footer := fmt.Sprintf("The latest seq is %d.", latest)
	switch {
	case len(found) == 0:
		footer = "Nothing of that kind was done. " + footer
	case len(found) <= limit:
	case args.Since == nil:
		found = found[len(found)-limit:]
	default:
		footer = fmt.Sprintf("%d more follow: call again with since %d.", len(found)-limit, found[limit-1].Seq)
		found = found[:limit]
	}
	if dropped := s.Log.lastDropped(); args.Since != nil && *args.Since < dropped {
		footer += fmt.Sprintf(" Those up to %d have been dropped or cleared.", dropped)
	}
	return s.tell(found...) + "\n" + footer
}

// tell writes entries for the client, whose run then holds their sites' text.
func (s *Session) tell(entries ...Entry) string {
	for _, e := range entries {
		s.Browser.Hold(site.Host(e.URL))
	}
	return lines(entries...)
}

type waitArgs struct {
	query
	Seconds float64 `json:"seconds"`
}

func (s *Session) waitTool() tool.Tool {
	def := define("wait_for_user", "Let the user take a turn: wait for their next action, or their first after the seq in since. It waits 120 seconds unless given.",
		sinceProperty+`,`+kindsProperty+`,"seconds":{"type":"number","exclusiveMinimum":0,"maximum":600}`, true)
	return tool.New(def, "wait for the user", func(ctx context.Context, args waitArgs) (tool.Plan, error) {
		if args.Since == nil {
			_, latest := s.Log.Entries()
			args.Since = &latest
		}
		plan, err := s.reading("Wait for your next action", func(ctx context.Context) (tool.Outcome, error) {
			var next Entry
			err := s.Client.Aside(ctx, "their next action", func() (err error) {
				next, err = s.await(ctx, args)
				return err
			})
			if err != nil {
				return tool.Outcome{}, err
			}
			return tool.Outcome{Title: "Waited for you", Text: s.tell(next)}, nil
		})
		if err == nil {
			err = s.Browser.Reachable(ctx, args.TabID)
		}
		return plan, err
	})
}

func (s *Session) await(ctx context.Context, args waitArgs) (Entry, error) {
	seconds := cmp.Or(args.Seconds, usualWait)
	bounded, cancel := context.WithTimeout(ctx, time.Duration(seconds*float64(time.Second)))
	defer cancel()
	for {
		seen := s.Log.news.Count()
		all, _ := s.Log.Entries()
		if !s.Log.On() {
			return Entry{}, errOff()
		} else if found := args.find(all); len(found) > 0 {
			return found[0], nil
		}
		if err := s.Log.news.Wait(bounded, seen); errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			return Entry{}, api.Errorf(api.Timeout, "The user did nothing of that kind within %g seconds. To miss nothing, wait again with since %d.", seconds, *args.Since)
		} else if err != nil {
			return Entry{}, err
		}
	}
}
