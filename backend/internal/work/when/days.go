package when

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/internal/system/lazy"
	"errand/backend/internal/work/goal"
)

const (
	dayName   = `(?:sun|mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?s?`
	dayGroup  = `(?:week ?days?|work(?:ing)? ?days?|business days?|week ?ends?(?: days?)?)`
	anyDays   = `(?:` + dayName + `|` + dayGroup + `)`
	monthName = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	ordinal   = `(?:first|second|third|fourth|fifth|last|\d{1,2}(?:st|nd|rd|th))`
	ordinals  = ordinal + `(?:(?:,| and| &|, and) (?:the )?` + ordinal + `)*`
)

var (
	everySecond = lazy.Regexp(`\bevery second (` + dayName + `|day)\b`)
	everyNth    = lazy.Regexp(`\bevery (third|fourth|fifth|\d{1,2}(?:nd|rd|th)) (minute|hour|day|week|month)\b( (?:of|in)\b)?`)
	ofTheMonth  = lazy.Regexp(`\b(?:of|in) (?:the |a )?month\b`)
	alternate   = lazy.Regexp(`\bevery (?:other|2nd) (` + dayName + `|weekend)\b`)
	nthWeekday  = lazy.Regexp(`\b(` + ordinals + `) (` + dayName + `|` + dayGroup + `)\b`)
	dayOfYear   = lazy.Regexp(`(?:^|[^:.\d])\b(\d{1,2})(?:st|nd|rd|th)? (?:of )?(` + monthName + `)\b|\b(` + monthName + `) (\d{1,2})(?:st|nd|rd|th)?(?:$|[ ,])`)
	dayOfMonth  = lazy.Regexp(`\b(` + ordinal + `|end|start|beginning)(?: day)?\b|\b(?:on day|on the|on) (\d{1,2})(?:$| at\b|,| of\b| ;)`)
	exception   = lazy.Regexp(`\b(?:except|but not|but|excluding)(?: on| for| at)?((?:,? (?:and |or )?(?:` + dayName + `|` + dayGroup + `)\b)+)`)
	dayRange    = lazy.Regexp(`\b(?:from )?(` + dayName + `) ?(?:-|to|through|thru|until|till) ?(` + dayName + `)\b`)
	someDays    = lazy.Regexp(`/?\b(` + dayName + `|` + dayGroup + `)\b\.?`)
	someMonth   = lazy.Regexp(`\b` + monthName + `\b`)
	oneOrdinal  = lazy.Regexp(ordinal)
	nextWeekday = lazy.Regexp(`\b(?:next|this|coming) ` + dayName + `\b`)
	slashed     = lazy.Regexp(`\b\d{1,2}/\d{1,2}(?:/\d{2,4})?\b`)
	isoTime     = lazy.Regexp(`(\d{4}-\d\d-\d\d)t(\d)`)
)

func (p *phrase) readDays() {
	r, monthly := &p.rule, p.unit == "month"
	p.take(ofTheMonth, func([]string) { monthly, p.repeats = true, true })
	if m := alternate().FindStringSubmatch(p.left); m != nil && !monthly && p.unit == "" {
		p.left, p.unit, p.every = strings.Replace(p.left, m[0], m[1], 1), "week", 2
	}
	p.take(nthWeekday, func(m []string) {
		if r.Weekdays != nil {
			p.fail("That names two kinds of day in the month. Make a schedule for each.")
		}
		r.Weekdays = weekdays(m[2])
		for _, word := range oneOrdinal().FindAllString(m[1], -1) {
			r.Nth = append(r.Nth, place(word))
		}
	})
	if !p.repeats || p.step > 0 {
		p.readDate()
	}
	p.take(dayOfYear, func(m []string) {
		if r.Months != nil && (len(r.Days) > 1 || r.Days[0] != place(m[1]+m[4])) {
			p.fail("That names two days of the year. Make a schedule for each.")
		}
		r.Days, r.Months = append(r.Days, place(m[1]+m[4])), append(r.Months, month(m[2]+m[3]))
	})
	p.take(dayOfMonth, func(m []string) { r.Days = append(r.Days, place(m[1]+m[2])) })
	p.take(someMonth, func(m []string) { r.Months = append(r.Months, month(m[0])) })
	p.readWeekdays()
	if p.inQuarter {
		p.placeInQuarter()
	}
	r.Weekdays, r.Nth, r.Days, r.Months = ordered(r.Weekdays), ordered(r.Nth), ordered(r.Days), ordered(r.Months)
	if slices.ContainsFunc(r.Days, func(d int) bool { return d == 0 || d > 31 }) {
		p.fail("A month has no such day. Give one from the 1st to the 31st.")
	}
	if r.Date != "" && (r.Weekdays != nil || r.Days != nil || r.Months != nil) {
		p.fail("That names one day and others too. Keep one, or make two schedules.")
	}
	p.repeats = p.repeats || len(r.Weekdays) > 1 || len(r.Days) > 1 || len(r.Nth) > 1 || len(r.Months) > 1
}

// placeInQuarter puts a quarter's last day in its last month, and any other in its first.
func (p *phrase) placeInQuarter() {
	r := &p.rule
	places := slices.Concat(r.Days, r.Nth)
	switch {
	case len(places) != 1 || r.Months != nil:
		p.fail("Name one day of the quarter, as in “the last day of every quarter”.")
	case places[0] == last:
		r.Months = []int{3, 6, 9, 12}
	default:
		r.Months = []int{1, 4, 7, 10}
	}
}

// readDate takes a single day, in any of the ways that a goal may name one. A bare weekday is left, as it may be today.
func (p *phrase) readDate() {
	p.left = isoTime().ReplaceAllString(p.left, "$1 $2")
	p.left = nextWeekday().ReplaceAllStringFunc(p.left, func(named string) string {
		which, name, _ := strings.Cut(named, " ")
		return which + " " + strings.ToLower(weekdayName(weekdays(name)[0]))
	})
	for _, v := range slices.Backward(goal.ValuesIn(p.left, p.now, false)) {
		if v.Kind != goal.Date || someDays().FindString(v.Text) == v.Text || slashed().MatchString(v.Text) && v.Plain == "" {
			continue
		}
		if v.Plain == "" {
			p.fail("There is no such day as “%s”. Check the day and the month.", v.Text)
		} else if p.rule.Date != "" {
			p.fail("That names two dates. Make a schedule for each.")
		}
		date, err := time.Parse(time.DateOnly, v.Plain)
		if named := someDays().FindStringSubmatch(v.Text); err == nil && named != nil && !slices.Contains(weekdays(named[1]), int(date.Weekday())) {
			p.fail("%s is a %s. Check the day.", date.Format("2 January 2006"), date.Weekday())
		}
		p.rule.Date, p.left = v.Plain, p.left[:v.Start]+" ; "+p.left[v.End:]
	}
	p.take(slashed, func(m []string) {
		p.fail("“%s” may have the day or the month first. Write it like 3 April or 2027-04-03.", m[0])
	})
}

func (p *phrase) readWeekdays() {
	r := &p.rule
	var without []int
	p.take(exception, func(m []string) {
		for _, name := range someDays().FindAllStringSubmatch(m[1], -1) {
			without = append(without, weekdays(name[1])...)
		}
	})
	before := len(r.Weekdays)
	p.take(dayRange, func(m []string) {
		from, to := weekdays(m[1])[0], weekdays(m[2])[0]
		for i := range (to-from+7)%7 + 1 {
			r.Weekdays = append(r.Weekdays, (from+i)%7)
		}
	})
	p.take(someDays, func(m []string) {
		r.Weekdays, p.repeats = append(r.Weekdays, weekdays(m[1])...), p.repeats || strings.HasSuffix(m[1], "days")
	})
	if r.Nth != nil && len(r.Weekdays) > before {
		p.fail("That names two kinds of day in the month. Make a schedule for each.")
	}
	if without == nil {
		return
	}
	if r.Weekdays == nil {
		r.Weekdays = []int{0, 1, 2, 3, 4, 5, 6}
	}
	if r.Weekdays = slices.DeleteFunc(r.Weekdays, func(d int) bool { return slices.Contains(without, d) }); len(r.Weekdays) == 0 {
		p.fail("That leaves no day of the week. Take one out of the exceptions.")
	}
}

func weekdays(name string) []int {
	if i := slices.Index(strings.Fields("sun mon tue wed thu fri sat"), name[:3]); i >= 0 {
		return []int{i}
	} else if strings.Contains(name, "end") {
		return []int{0, 6}
	}
	return []int{1, 2, 3, 4, 5}
}

func month(name string) int {
	return 1 + slices.Index(strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec"), name[:3])
}

// place reads "third", "3rd" or "3".
func place(word string) int {
	n, _ := strconv.Atoi(strings.TrimRight(word, "stndrh"))
	named := 1 + slices.Index(strings.Fields("first second third fourth fifth"), word)
	return cmp.Or(n, named, map[string]int{"last": last, "end": last, "start": 1, "beginning": 1}[word])
}
