package calendar

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/zone"
)

const (
	dayLayout, timeLayout = "20060102", "20060102T150405"
	day                   = 24 * time.Hour
)

var errTime = errors.New("its date cannot be read")

// A wall time is what a zone's clocks show, kept as if it were UTC. Rules repeat wall times, and so keep their hour over daylight saving.

// clock returns the moment at which a zone's clocks show a wall time.
type clock func(wall time.Time) time.Time

func clockIn(in *time.Location) clock {
	return func(wall time.Time) time.Time { return zone.At(wall, in) }
}

// stamp is a date, or a time in a zone.
type stamp struct {
	wall  time.Time
	clock clock
	// date is set if it has no time of day, utc if it is in UTC, and guessed if its zone is unknown.
	date, utc, guessed bool
}

func (s stamp) moment() time.Time { return s.clock(s.wall) }

// wallOn returns what another clock shows at its moment.
func (s stamp) wallOn(c clock) time.Time { return s.wall.Add(s.moment().Sub(c(s.wall))) }

// day returns the date that it stands for in an all-day event. In UTC, a zone's midnight may lie in the day before.
func (s stamp) day() time.Time {
	if s.utc {
		return s.wall.Round(day)
	}
	return s.wall.Truncate(day)
}

// clocks finds the zones of one file.
type clocks struct {
	*file
	user *time.Location
	// until is how far a zone's changes are worked out.
	until time.Time
	known map[string]clock
}

var unpunctuated = strings.NewReplacer("-", "", ":", "", " ", "")

func (c clocks) stamp(ctx context.Context, value, zoneName string) (s stamp, err error) {
	value, s.utc = strings.CutSuffix(strings.ToUpper(unpunctuated.Replace(value)), "Z")
	layout := timeLayout
	if s.date = len(value) == len(dayLayout); s.date || len(value) == len(timeLayout)-2 {
		layout = layout[:len(value)]
	}
	if s.wall, err = time.Parse(layout, value); err != nil {
		return s, errTime
	}
	switch {
	case s.date:
		s.clock, s.utc = clockIn(c.user), false
	case s.utc:
		s.clock = clockIn(time.UTC)
	case zoneName == "":
		s.clock = c.named(ctx, c.head.text("X-WR-TIMEZONE"))
	default:
		s.clock = c.named(ctx, zoneName)
		s.guessed = s.clock == nil
	}
	if s.clock == nil {
		s.clock = clockIn(c.user)
	}
	return s, nil
}

// named returns the clock of a TZID, or nil. The system's zones come first, since a file's own often hold only one year's rules.
func (c clocks) named(ctx context.Context, name string) clock {
	found, ok := c.known[name]
	if ok || name == "" {
		return found
	}
	if in := zone.OfCalendar(name); in != nil {
		found = clockIn(in)
	} else if found = c.described(ctx, c.zones[name]); found == nil {
		if in := zone.OfLabel(name); in != nil {
			found = clockIn(in)
		}
	}
	c.known[name] = found
	return found
}

// change is one of a zone's offset, at a wall time by the old one.
type change struct {
	wall     time.Time
	from, to time.Duration
}

// described returns the clock that a VTIMEZONE's observances describe, or nil.
func (c clocks) described(ctx context.Context, observances []component) clock {
	const mostChanges = 20000
	var changes []change
	for _, o := range observances {
		start, err := time.Parse(timeLayout, o.first("DTSTART").value)
		from, okFrom := offset(o.first("TZOFFSETFROM").value)
		to, okTo := offset(o.first("TZOFFSETTO").value)
		if err != nil || !okFrom || !okTo || len(changes) > mostChanges {
			return nil
		}
		changes = append(changes, change{start, from, to})
		for _, p := range o["RDATE"] {
			for value := range strings.SplitSeq(p.value, ",") {
				if wall, err := time.Parse(timeLayout, value); err == nil {
					changes = append(changes, change{wall, from, to})
				}
			}
		}
		for _, p := range o["RRULE"] {
			walls, err := repeats(ctx, p.value, stamp{wall: start, clock: func(wall time.Time) time.Time { return wall.Add(-from) }}, start, c.until)
			if err != nil || len(changes) > mostChanges {
				return nil
			}
			for _, wall := range walls {
				changes = append(changes, change{wall, from, to})
			}
		}
	}
	if len(changes) == 0 {
		return nil
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.wall.Compare(b.wall) })
	return func(wall time.Time) time.Time {
		// A time that the clocks skip takes the old offset.
		past := sort.Search(len(changes), func(i int) bool { return wall.Before(changes[i].wall.Add(max(0, changes[i].to-changes[i].from))) })
		if past == 0 {
			return wall.Add(-changes[0].from)
		}
		return wall.Add(-changes[past-1].to)
	}
}

func offset(value string) (time.Duration, bool) {
	for _, layout := range []string{"-0700", "-070000"} {
		if t, err := time.Parse(layout, value); err == nil {
			_, seconds := t.Zone()
			return time.Duration(seconds) * time.Second, true
		}
	}
	return 0, false
}

// length is how long an event lasts: days on the calendar, and then time on a stopwatch.
type length struct {
	days int
	time time.Duration
}

var duration = lazy.Regexp(`(?i)^\+?P(?:(\d{1,4})W)?(?:(\d{1,5})D)?T?(?:(\d{1,6})H)?(?:(\d{1,7})M)?(?:(\d{1,9})S)?$`)

func parseLength(value string) (length, error) {
	m := duration().FindStringSubmatch(value)
	if m == nil {
		return length{}, errTime
	}
	n := func(i int) int { n, _ := strconv.Atoi(m[i]); return n } // a missing one is 0
	return length{7*n(1) + n(2), time.Duration(n(3))*time.Hour + time.Duration(n(4))*time.Minute + time.Duration(n(5))*time.Second}, nil
}
