package calendar

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

// Repeats are worked out here and never by the server, since servers differ in how they expand them.

const (
	// mostADay is how often a rule may fire in a day, mostSteps how often up to a span's end, and mostRepeats how often within it.
	mostADay    = 96
	mostSteps   = 500_000
	mostRepeats = 2000
	longestRule = 500
)

var (
	errRule     = errors.New("its rule for repeating cannot be read")
	errTooOften = errors.New("it repeats too often to list")
)

// repeats returns the wall times from one to another at which an RRULE fires. With errTooOften it may return the first of them.
func repeats(ctx context.Context, rule string, start stamp, from, to time.Time) (walls []time.Time, err error) {
	defer func() {
		if recover() != nil { // the library's, at rules such as the 53rd Monday of a month
			err = errRule
		}
	}()
	options, until, err := parseRule(rule)
	if until.wall.IsZero() {
		until.wall = to
	} else if start.date && until.utc { // the last day's end, or its start in the organizer's zone
		if until.wall.Second() != 59 {
			until.wall = until.day()
		}
		until.utc = false
	}
	if start.wall.After(to) || until.wall.Add(day).Before(from) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	// A rule that never fires keeps the library searching up to the year 9999. The calendar repeats each 400 years, so it is set to work just before that.
	ahead := (9990 - to.Year()) / 400 * 400
	options.Dtstart, options.Until = start.wall.AddDate(ahead, 0, 0), to.AddDate(ahead, 0, 0)
	r, err := rrule.NewRRule(*options)
	if err != nil {
		return nil, errRule
	}
	next := r.Iterator()
	for steps := 0; steps < mostSteps && len(walls) < mostRepeats && ctx.Err() == nil; steps++ {
		wall, more := next()
		if wall = wall.AddDate(-ahead, 0, 0); !more {
			return walls, nil
		}
		if wall.Before(from) {
			continue
		}
		if until.utc && start.clock(wall).After(until.wall) || !until.utc && wall.After(until.wall) {
			return walls, nil
		}
		walls = append(walls, wall)
	}
	return walls, errTooOften
}

// parseRule keeps from the library what it could loop on for ever, or fill the memory with.
func parseRule(rule string) (options *rrule.ROption, until stamp, err error) {
	if len(rule) > longestRule {
		return nil, until, errRule
	}
	parts := slices.DeleteFunc(strings.Split(strings.ToUpper(strings.ReplaceAll(rule, " ", "")), ";"), func(part string) bool {
		if value, ok := strings.CutPrefix(part, "UNTIL="); ok {
			if value, until.utc = strings.CutSuffix(value, "Z"); len(value) == len(dayLayout) {
				value, until.utc = value+"T235959", false
			}
			until.wall, err = time.Parse(timeLayout, value)
			return true
		}
		return part == "" || strings.HasPrefix(part, "X-") || part == "RSCALE=GREGORIAN"
	})
	if err != nil {
		return nil, until, errRule
	}
	if options, err = rrule.StrToROption(strings.Join(parts, ";")); err != nil || options.Interval > 10000 {
		return nil, until, errRule
	}
	times := max(1, len(options.Byhour)) * max(1, len(options.Byminute)) * max(1, len(options.Bysecond))
	if unit, short := map[rrule.Frequency]time.Duration{rrule.HOURLY: time.Hour, rrule.MINUTELY: time.Minute, rrule.SECONDLY: time.Second}[options.Freq]; short {
		if len(options.Byhour)+len(options.Byminute)+len(options.Bysecond)+len(options.Bysetpos) > 0 {
			return nil, until, errRule
		}
		if times = int(day / (unit * time.Duration(max(1, options.Interval)))); options.Count > 0 {
			times = min(times, options.Count)
		}
	}
	if times > mostADay {
		return nil, until, errTooOften
	}
	return options, until, nil
}
