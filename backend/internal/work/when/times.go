package when

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/internal/system/lazy"
)

// clock has no groups, so that it can stand twice in a pattern. oneClock reads a match of it.
const clock = `(?:(?:(?:half|(?:a )?quarter) (?:past|to) )?\d{1,2}(?:[:.h]?\d\d)?(?::00)?(?: ?(?:[ap]\.? ?m\b\.?|[ap]\b|noon|midnight|o ?clock|hrs\b|h\b))?|noon|midday|midnight)`

var (
	oneClock  = lazy.Regexp(`^(?:(half|(?:a )?quarter) (past|to) )?(\d{1,2}?)(?:[:.h]?(\d\d))?(?::00)? ?(?:([ap])\.? ?m?\.?|(noon|midnight)|o ?clock|hrs|h)?$`)
	anyClock  = lazy.Regexp(`\b` + clock + `(?:\b|$| )`)
	between   = lazy.Regexp(`\bbetween (` + clock + `) (?:and|&) (` + clock + `)|\b(?:from )?(` + clock + `) ?(?:-|to|until|till) ?(` + clock + `)`)
	afternoon = lazy.Regexp(`\d ?p`)
	pastHour  = lazy.Regexp(`\bon the hour\b|(?:^| ):(\d\d)\b|\b(\d{1,2}|half|quarter)(?: minutes?)? past(?: the hour| *$)`)
	// looseNumber matches "every 15", and "8 15", which may be one time or two.
	looseNumber = lazy.Regexp(`\bevery \d{1,2}(?:$| ;| on\b| at\b)|(?:^| )\d{1,2} \d\d(?:$| |[ap]m)`)
	partOfDay   = lazy.Regexp(`\b(?:(this) )?(morning|afternoon|evening|night|tonight)(s|ly)?\b`)
)

// readPartOfDay takes words such as "evening", and leaves "today" for those that mean it.
func (p *phrase) readPartOfDay() (parts []string) {
	p.take(partOfDay, func(m []string) {
		parts, p.repeats = append(parts, strings.TrimPrefix(m[2], "to")), p.repeats || m[3] != ""
		if m[1] != "" || m[2] == "tonight" {
			p.rule.Date = p.now.Format(time.DateOnly)
		}
	})
	return parts
}

func (p *phrase) readTimes(parts []string) {
	r := &p.rule
	if p.step > 0 {
		p.take(pastHour, func(m []string) {
			minute, _ := strconv.Atoi(m[1] + m[2])
			if minute = cmp.Or(minute, map[string]int{"half": 30, "quarter": 15}[m[2]]); minute > 59 || p.window != nil {
				p.fail("Give one minute of the hour, from 0 to 59.")
			}
			p.window = []int{minute % int(max(1, p.step/time.Minute)), 24*60 - 1}
		})
	}
	p.take(between, func(m []string) {
		from, fromOpen := p.minuteOf(m[1] + m[3])
		to, open := p.minuteOf(m[2] + m[4])
		if open && to <= from && to+12*60 > from { // "9 to 5"
			to += 12 * 60
		} else if fromOpen && from+12*60 < to && afternoon().MatchString(m[2]+m[4]) { // "1 to 5pm"
			from += 12 * 60
		}
		if p.window != nil {
			p.fail("Give one stretch of the day, as in “every hour from 9:15 to 17:15”.")
		}
		p.window = []int{from, to}
	})
	p.take(looseNumber, func(m []string) {
		p.fail("Errand cannot tell what “%s” means. Write a time like 8:15, or an interval like “every 15 minutes”.", strings.TrimSpace(m[0]))
	})
	var clocks []string
	p.take(anyClock, func(m []string) { clocks = append(clocks, m[0]) })
	before := 0
	for _, text := range slices.Backward(clocks) { // which were taken from the end
		minute, open := p.minuteOf(text)
		switch part := strings.Join(parts, ""); {
		case !open:
		case len(parts) > 1:
			p.fail("Write am or pm after each time, or use the 24-hour clock.")
		case part == "" && minute <= before && minute < 12*60 && minute+12*60 > before: // "at 9 and 5"
			minute += 12 * 60
		case (part == "night" || part == "evening") && minute >= 12*60:
			minute -= 12 * 60
		case part != "" && part != "morning" && minute < 12*60 && (part != "night" || minute >= 5*60):
			minute += 12 * 60
		}
		r.Times, before = append(r.Times, minute), minute
	}
	if r.Times == nil {
		for _, part := range parts {
			r.Times = append(r.Times, 60*map[string]int{"morning": 8, "afternoon": 14, "evening": 18, "night": 22}[part])
		}
	}
	r.Times = ordered(r.Times)
	if len(parts) == 1 && (parts[0] == "night" || parts[0] == "evening") && r.Times[len(r.Times)-1] < 5*60 {
		r.moveToNextDay()
	}
}

// moveToNextDay is for a night's small hours: "tonight at midnight" is tomorrow, and "Friday night at 1" is on Saturday.
func (r *Rule) moveToNextDay() {
	if date, err := time.Parse(time.DateOnly, r.Date); err == nil {
		r.Date = date.Add(day).Format(time.DateOnly)
	} else if r.Nth == nil {
		for i, d := range r.Weekdays {
			r.Weekdays[i] = (d + 1) % 7
		}
		r.Weekdays = ordered(r.Weekdays)
	}
}

// minuteOf reads a time of day. open is set if it does not say which half of the day it is in.
func (p *phrase) minuteOf(text string) (minute int, open bool) {
	text = strings.TrimSpace(text)
	if named, is := map[string]int{"noon": 12 * 60, "midday": 12 * 60, "midnight": 0}[text]; is {
		return named, false
	}
	if m := oneClock().FindStringSubmatch(text); m != nil {
		hour, _ := strconv.Atoi(m[3])
		minute, _ = strconv.Atoi(m[4])
		half := cmp.Or(m[5], map[string]string{"noon": "p", "midnight": "a"}[m[6]])
		open = half == "" && hour <= 12 && m[3][0] != '0'
		valid := minute < 60 && (hour < 24 || (hour == 24 && minute == 0)) && (half != "a" || hour <= 12)
		if half != "" {
			hour = hour%12 + map[string]int{"p": 12}[half]
		}
		if m[1] != "" {
			minute += int(60*quantity(strings.TrimPrefix(m[1], "a "))) * map[string]int{"past": 1, "to": -1}[m[2]]
		}
		if valid {
			return (hour*60 + minute + 24*60) % (24 * 60), open
		}
	}
	p.fail("“%s” is no time of day. Write one like 8:00, 19:30 or 7.30pm.", text)
	return 0, false
}
