package when

import (
	"strings"
	"time"

	"github.com/robfig/cron/v3"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

var (
	looksLikeCron = lazy.Regexp(`^@[a-z]|\*|^[\d,/-]+ [\d,/-]+ [\d,/?-]+ \S+ \S+$`)
	spacedList    = lazy.Regexp(`(\w), `)
	// sunday matches a Sunday that ends the week, which people write and the library does not take.
	sunday = lazy.Regexp(`(^|,)(?:([0-6]|[a-z]{3})-(?:7|sun)|7)($|,)`)
)

// fromCron has the library read the expression, but not work out its times: it
// passes over one that the clocks skip, and gives one that they repeat twice.
func fromCron(text string, now time.Time) (Rule, error) {
	fields := strings.Fields(spacedList().ReplaceAllString(text, "$1,"))
	if !strings.HasPrefix(text, "@") {
		if len(fields) != 5 {
			return Rule{}, refuse("Cron takes five fields: minute, hour, day, month and weekday, as in “0 8 * * 1-5”. In a shell, put them in quotes.")
		}
		if m := sunday().FindStringSubmatch(fields[4]); m != nil {
			days := "0"
			if m[2] != "" {
				days = m[2] + "-6,0"
			}
			fields[4] = strings.Replace(fields[4], m[0], m[1]+days+m[3], 1)
		}
	}
	parsed, err := cron.ParseStandard(strings.Join(fields, " "))
	if err != nil {
		return Rule{}, api.Errorf(api.BadArgs, "That is no cron expression (%v). Write one like “0 8 * * 1-5”.", err)
	}
	spec, byCalendar := parsed.(*cron.SpecSchedule)
	if !byCalendar {
		delay, _ := parsed.(cron.ConstantDelaySchedule)
		return elapsing(delay.Delay, now)
	}
	const star = 1 << 63
	r := Rule{Days: some(spec.Dom, 1, 31), Months: some(spec.Month, 1, 12), Weekdays: some(spec.Dow, 0, 6)}
	if spec.Dom&star == 0 && spec.Dow&star == 0 {
		if r.Either = r.Days != nil && r.Weekdays != nil; !r.Either { // one of the two lists every day
			r.Days, r.Weekdays = nil, nil
		}
	}
	for minute := range 24 * 60 {
		if spec.Hour>>(minute/60)&1 == 1 && spec.Minute>>(minute%60)&1 == 1 {
			r.Times = append(r.Times, minute)
		}
	}
	if r.Times == nil || spec.Dom == 0 || spec.Month == 0 || spec.Dow == 0 {
		return Rule{}, refuse("A field of that cron expression is empty. Write one like “0 8 * * 1-5”.")
	}
	return r, nil
}

// some returns the numbers whose bits are set, or nil if all are.
func some(bits uint64, from, to int) (set []int) {
	for n := from; n <= to; n++ {
		if bits>>n&1 == 1 {
			set = append(set, n)
		}
	}
	if len(set) == to-from+1 {
		return nil
	}
	return set
}

// elapsing returns the rule that has a time after each step from now.
func elapsing(step time.Duration, now time.Time) (Rule, error) {
	switch {
	case step < Shortest:
		return Rule{}, refuse("A schedule runs once a minute at most. Give a longer interval.")
	case step%time.Minute != 0:
		return Rule{}, refuse("Give the interval in whole minutes.")
	case step > 366*day:
		return Rule{}, refuse("An interval may be a year at most.")
	}
	return Rule{At: now.Truncate(time.Minute).Add(step).UTC(), Minutes: int(step / time.Minute)}, nil
}
