package keep

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/profile"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/tool"
	"errand/backend/internal/work/schedule"
	"errand/backend/internal/work/when"
)

var scheduleTool = api.Tool{
	Name: "schedule", Description: `Have a goal done later, or again and again. goal says what to do each time. when is like "every weekday at 8:00" or "tomorrow at 9".`,
	Schema: json.RawMessage(`{"type":"object","properties":{"goal":{"type":"string"},"when":{"type":"string"}},"required":["goal","when"],"additionalProperties":false}`),
}

var (
	// later matches a goal that may be for another time. A date alone is mostly that of a booking.
	later = lazy.Regexp(`(?i)\b(schedul\w+|remind me|regularly|recurring|hourly|daily|nightly|weekly|monthly|yearly|weekdays|(mon|tues|wednes|thurs|fri|satur|sun)days|` +
		`(every|each|once an?|twice an?) (\w+ ){0,2}(minute|hour|\w*day|morning|afternoon|evening|night|week|weekend|fortnight|month|quarter|year)s?|` +
		`in (an?|\d+) (minute|hour|day|week)s?|(again|check|do (it|this|that)|try) (\w+ )?(later|tomorrow|tonight|next|on \w+day|at \d+)|keep an eye)\b`)
	watches = lazy.Regexp(`(?i)\b(if|when|whenever)\b[^.!?]{0,40}\bchange[sd]?\b`)
)

const dayAndTime = "Monday 2 January 2006 at 15:04"

// times are a schedule's, as a card shows them.
type times struct {
	// typed is the planner's text, and fixed one that means the same whenever it is read.
	typed, fixed string
	said, next   string
}

// scheduling is one run's use of the tool.
type scheduling struct {
	offering
	// shown holds from a call's first Plan to its end, since "in an hour" would read otherwise after the card.
	shown *times
}

type scheduleArgs struct{ Goal, When string }

func (o offering) schedule() tool.Tool {
	s := &scheduling{offering: o}
	t := tool.New(scheduleTool, "add the schedule", s.prepare)
	t.Due = func() bool {
		return later().MatchString(o.run.Record().Goal) || watches().MatchString(o.run.Record().Goal)
	}
	t.Failed = func(context.Context, error) { s.shown = nil }
	return t
}

func (s *scheduling) prepare(ctx context.Context, args scheduleArgs) (tool.Plan, error) {
	task, err := s.task(ctx, args.Goal)
	if err == nil && (s.shown == nil || s.shown.typed != args.When) {
		s.shown, err = timesOf(args.When, s.Schedules().Now())
	}
	if err != nil {
		return tool.Plan{}, err
	}
	at := *s.shown
	values := []api.Value{fixed("When", at.said)}
	if at.next != "" {
		values = append(values, fixed("Next run", at.next))
	}
	values = append(values, fixed("Start page", cmp.Or(task.URL, "None")), fixed("Sites it may use", sitesOf(task)))
	if task.Profile != "" {
		values = append(values, fixed("Browser", task.Profile))
	}
	if task.Watch {
		values = append(values, fixed("Tells you", "Only when the answer changes"))
	}
	return tool.Plan{
		Action:   s.action("Goal", task.Goal, "Each of its runs will take it as your own words, and with no card may type them on its sites, or give them to a tool that you always allow.", values...),
		Sentence: "Add a schedule",
		Perform: func(ctx context.Context) (tool.Outcome, error) {
			s.shown = nil
			return s.add(ctx, task, at)
		},
	}, nil
}

// task returns what a schedule would do. It starts where the user started this run, unless its goal names only other sites.
// It has none of the run's other grants, and no leave to read mail or files.
func (s *scheduling) task(ctx context.Context, goal string) (schedule.Task, error) {
	goal, err := s.tidied(goal, "schedule")
	if err != nil {
		return schedule.Task{}, err
	}
	run := s.run.Record()
	task := schedule.Task{Goal: goal, Watch: watches().MatchString(run.Goal)}
	if named := site.Named(goal); len(named) == 0 || slices.Contains(named, site.Of(run.URL)) {
		task.URL = run.URL
	}
	if !profile.Launched(run.Profile) {
		task.Profile = run.Profile
	}
	if _, err := s.tidied(task.URL, "schedule"); api.HasCode(err, api.SecretMisuse) {
		return task, api.Errorf(api.SecretMisuse, "The start page's address holds a secret, which no schedule can keep. Tell the user to start from a page without one.")
	}
	return s.Schedules().Check(ctx, task)
}

// sitesOf says what the first run of a task is granted.
func sitesOf(task schedule.Task) string {
	sites := site.Named(task.Goal)
	if start := site.Of(task.URL); start != "" && !slices.Contains(sites, start) {
		sites = append(sites, start)
	}
	if len(sites) == 0 {
		return "Only those that you allow in its first run"
	}
	return strings.Join(sites, ", ") + ", and those that you allow in its first run"
}

func timesOf(typed string, now time.Time) (*times, error) {
	rule, err := when.Parse(typed, now)
	if err != nil {
		return nil, err
	}
	at := &times{typed: typed, fixed: typed, said: rule.Say(now.Location())}
	switch next := rule.Next(rule.Mark(now), now.Location()).In(now.Location()); {
	case rule.Once():
		at.fixed = at.said
	case rule.Minutes > 0: // it counts from the approval
		at.next = "About " + next.Format(dayAndTime)
	default:
		at.next = next.Format(dayAndTime)
	}
	return at, nil
}

// add saves the schedule, unless there is one just like it.
func (s *scheduling) add(ctx context.Context, task schedule.Task, at times) (tool.Outcome, error) {
	scheduler := s.Schedules()
	all, err := scheduler.List(ctx)
	if slices.ContainsFunc(all, func(o schedule.Schedule) bool { return o.Task == task && o.Said == at.said && !o.Paused }) {
		return tool.Outcome{Title: "Found that schedule in Today", Text: "That is scheduled already: " + at.said + "."}, nil
	}
	var added schedule.Schedule
	if err == nil {
		added, err = scheduler.Add(ctx, schedule.Draft{Task: task, When: at.fixed})
	}
	if err != nil {
		return tool.Outcome{Untouched: true}, err
	}
	text := "Scheduled: " + added.Said + "."
	if len(added.Next) > 1 {
		text += " The next run is on " + added.Next[0].In(scheduler.Now().Location()).Format(dayAndTime) + "."
	}
	if !scheduler.Firing() {
		text += " Tell the user that it runs only while Errand's app is open."
	}
	return tool.Outcome{Title: "Added a schedule to Today: " + added.Said, Text: text}, nil
}
