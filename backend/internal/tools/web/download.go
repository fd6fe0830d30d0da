package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/browser/traffic"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
)

type downloadArgs struct {
	inTab
	target
	URL string `json:"url"`
}

func (s *Session) downloadTool() tool.Tool {
	def := define("download", "Save a file: the one at url, or the one that a link or button gives.", s.targetProperties()+`,"url":{"type":"string"}`)
	return tool.New(def, "download the file", func(ctx context.Context, args downloadArgs) (tool.Plan, error) {
		return s.act(ctx, args.inTab, func(ctx context.Context, t *tab, p *page.Page) (tool.Plan, error) {
			if args.URL != "" {
				address, err := site.Resolve(args.URL, p.URL)
				return s.planDownload(api.Action{Destination: address, Values: s.Addressed(address)}, moveOn(p, nil, api.OpDownload, address)), err
			}
			p, c, err := t.locate(ctx, p, args.target, page.ToClick)
			if err != nil {
				return tool.Plan{}, err
			}
			moves := moveOn(p, c, api.OpDownload, "")
			if c.Leads() && !c.Is("download") {
				action := planIn(c.Frame, api.Navigate, "").Action
				action.Control, action.Destination = c.Record(), c.Href
				return s.planDownload(action, moves), nil
			}
			plan, err := s.planClick(ctx, t, p, c, false)
			click := plan.Perform
			plan.Moves = moves
			plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
				out, err := click(ctx)
				if err != nil {
					return out, err
				}
				return s.expectDownload(ctx, t, out)
			}
			return plan, err
		})
	})
}

func (s *Session) planDownload(action api.Action, moves []api.Move) tool.Plan {
	action.Effect = api.Navigate
	return tool.Plan{Action: action, Moves: moves, Sentence: "Download a file from " + site.Of(action.Destination), Perform: func(ctx context.Context) (tool.Outcome, error) {
		return s.download(ctx, action.Destination)
	}}
}

// download opens the address in a tab of its own, because the browser's
// downloads follow redirects past the request guard. What that tab shows, and does not save, is then saved from where it led.
func (s *Session) download(ctx context.Context, address string) (tool.Outcome, error) {
	t, done, err := s.aside(ctx)
	if err != nil {
		return tool.Outcome{}, err
	}
	defer done()
	state, err := t.Go(ctx, address)
	switch {
	case api.HasCode(err, api.NotFound):
		return tool.Outcome{}, api.Errorf(api.NotFound, "The download failed, and no file arrived. %s", api.AsError(err).Message)
	case err != nil || traffic.Refused(ctx):
		return tool.Outcome{}, err
	case !state.Committed || len(state.Downloads) > 0:
		return s.expectDownload(ctx, t, tool.Outcome{})
	}
	id, err := t.StartDownload(ctx, state.URL)
	if err != nil {
		return tool.Outcome{}, err
	}
	return s.keepDownload(ctx, t, id, tool.Outcome{Title: "Downloaded a file"})
}

// expectDownload completes the Outcome of a click that was meant to give a file, which may be slow to start.
func (s *Session) expectDownload(ctx context.Context, t *tab, out tool.Outcome) (tool.Outcome, error) {
	const limit = 5 * time.Second
	for began := time.Now(); time.Since(began) < limit; {
		state, err := t.State(ctx)
		if err != nil {
			return out, err
		}
		if len(state.Downloads) > 0 {
			if out.Title = "Downloaded a file"; t.kept == state.Downloads[len(state.Downloads)-1] {
				return out, nil
			}
			return s.keepDownload(ctx, t, state.Downloads[0], out)
		}
		if err := t.Breathe(ctx); err != nil {
			return out, err
		}
	}
	return out, api.Errorf(api.NotFound, "No download started. Look for the link or button that gives the file.")
}

// keepDownload waits for a download's file, puts it in the Space, and adds that to out.
func (s *Session) keepDownload(ctx context.Context, t *tab, id int, out tool.Outcome) (tool.Outcome, error) {
	arrived, err := t.AwaitDownload(ctx, id)
	if err != nil {
		return out, err
	}
	t.kept = id
	file, err := os.Open(arrived)
	if err != nil {
		return out, api.Errorf(api.NotFound, "The browser saved the file where Errand cannot read it (%v). Look in the browser's downloads.", err)
	}
	defer file.Close()
	path, err := s.Space.Keep(filepath.Base(arrived), file)
	if err != nil {
		return out, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return out, err
	}
	out.News = fmt.Sprintf("Downloaded %s (%s) into the Space: %s", page.Quote(info.Name()), humanize.Bytes(uint64(info.Size())), path) //nolint:gosec // a size is not negative
	out.Text, out.Files = strings.TrimSpace(out.Text+"\n"+out.News), append(out.Files, info.Name())
	return out, nil
}
