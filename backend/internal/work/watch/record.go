package watch

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/record"
)

type recordArgs struct {
	Op    string `json:"op"`
	Name  string `json:"name"`
	TabID int    `json:"tabId"`
}

func (s *Session) recordTool() tool.Tool {
	def := define("record", "Learn a routine from what the user, and you, do in a tab between start and stop. Give its name at either. status lists the steps so far, and cancel drops them.",
		`"op":{"enum":["start","stop","status","cancel"]},"name":{"type":"string"}`, false, "op")
	return tool.New(def, "record", func(ctx context.Context, args recordArgs) (tool.Plan, error) {
		if args.Op == "start" {
			return s.planStart(ctx, args)
		}
		return s.reading("Use the recording", func(ctx context.Context) (tool.Outcome, error) {
			now := s.Recorder.Status()
			switch {
			case s.recording == 0 || now.ID != s.recording:
				return tool.Outcome{}, api.Errorf(api.NotFound, "You have started no recording. Start one with op start.")
			case args.Op == "stop":
				return s.stop(ctx, args.Name)
			case args.Op == "cancel" && now.State != record.Saved:
				s.Recorder.Discard(ctx, s.recording)
				s.recording = 0
				return tool.Outcome{Title: "Dropped the recording", Text: "The recording is dropped."}, nil
			}
			s.Browser.Hold(site.Host(now.URL))
			return tool.Outcome{Title: "Looked at the recording", Text: fmt.Sprintf("Its state is %s. %s\n%s", now.State, now.Notice, numbered(now.Steps))}, nil
		})
	})
}

func (s *Session) planStart(ctx context.Context, args recordArgs) (tool.Plan, error) {
	off := s.Log.until()
	if off == nil {
		return tool.Plan{}, errOff()
	}
	if err := s.Recorder.Ready(ctx, args.Name); err != nil {
		return tool.Plan{}, err
	}
	tab, err := s.Browser.Here(ctx, args.TabID)
	if err != nil {
		return tool.Plan{}, err
	}
	plan := tool.Plan{Action: api.Action{Effect: api.Read, Site: site.Of(tab.URL), At: site.Origin(tab.URL)}, Sentence: "Record what you do in the tab"}
	plan.Perform = func(ctx context.Context) (tool.Outcome, error) {
		run := s.Client.Record()
		client := &record.Client{Name: run.Client, Grants: run.Grants, Site: tab.SharedOn}
		id, err := s.Recorder.Start(ctx, record.Take{Link: tab.Link, TabIDs: []int{tab.ID}, Name: args.Name, Client: client})
		if err != nil {
			return tool.Outcome{}, err
		}
		s.recording = id
		s.Recorder.StopAt(ctx, id, off, "Watching was switched off, so the recording stopped.")
		s.Recorder.StopAt(ctx, id, tab.Unshared, "The tab stopped being shared, so the recording stopped.")
		return tool.Outcome{Title: "Started to record", Text: fmt.Sprintf("Tab %d is being recorded. Ask the user to do the task once, and then call record with op stop.", tab.ID)}, nil
	}
	return plan, nil
}

func (s *Session) stop(ctx context.Context, name string) (tool.Outcome, error) {
	s.Recorder.Amend(s.recording, name, s.Client.Record().Grants)
	now := s.Recorder.Stop(ctx, s.recording)
	var err error
	switch {
	case now.State == record.Off:
		err = api.Errorf(api.NotFound, "Nothing was recorded, or the user discarded it. Start again.")
	case now.State == record.Stopped && now.Name == "":
		err = api.Errorf(api.BadArgs, "The recording has stopped, and needs a name. Call stop again with one.")
	case now.State == record.Stopped:
		now, err = s.Recorder.Save(ctx, s.recording, cmp.Or(name, now.Name), "")
	}
	if err != nil {
		return tool.Outcome{}, err
	}
	text, err := s.show(ctx, now.Name)
	return tool.Outcome{Title: "Saved the routine “" + now.Name + "”", Text: "The routine is saved.\n" + text}, err
}

func numbered(steps []record.Line) string {
	var text strings.Builder
	for i, step := range steps {
		if fmt.Fprintf(&text, "%d. %s", i+1, strings.Join(strings.Fields(step.Text), " ")); step.Sends {
			text.WriteString(" (sends)")
		}
		text.WriteString("\n")
	}
	return text.String()
}
