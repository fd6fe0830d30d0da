package when

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// phrase is plain words, from which each reader takes what it understands.
type phrase struct {
	left string
	now  time.Time
	rule Rule
	err  error
	// repeats is set by any word that says so. step is an interval in minutes or
	// hours, and unit one in days or more, of which there are every.
	repeats bool
	step    time.Duration
	unit    string
	every   int
	// inQuarter is set if the days are those of each quarter of the year.
	inQuarter bool
	// often is how many times in a unit were asked for, as by "twice a day".
	often int
	// window is the first and the last minute of the day at which a step may fall.
	window []int
}

// take removes each match, and hands its groups to use.
func (p *phrase) take(pattern func() *regexp.Regexp, use func(m []string)) {
	for _, at := range slices.Backward(pattern().FindAllStringSubmatchIndex(p.left, -1)) {
		var groups []string
		for group := range slices.Chunk(at, 2) {
			groups = append(groups, p.left[max(0, group[0]):max(0, group[1])])
		}
		use(groups)
		p.left = p.left[:at[0]] + " ; " + p.left[at[1]:]
	}
}

func (p *phrase) fail(format string, args ...any) {
	p.err = cmp.Or(p.err, api.Errorf(api.BadArgs, format, args...))
}

const (
	amount    = `(\d{1,6}(?:\.\d+)?|an?|other|second|half(?: an?)?|quarter(?: of an)?)`
	shortUnit = `(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?)`
	longUnit  = `(days?|weeks?|fortnights?|months?|quarters?|years?)`
)

var (
	numberWord = lazy.Regexp(`\b(forty[ -]?five|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|sixty|ninety)\b`)
	fromNow    = lazy.Regexp(`^(?:once,? )?in ` + amount + ` ?` + shortUnit + `(?:,? (?:and )?(\d{1,2}) ?` + shortUnit + `)?(?: from now)?$`)
	shortEvery = lazy.Regexp(`\b(?:every|each|once an?|once every|once per) (?:` + amount + `[ -]?)?` + shortUnit + `\b(?: (?:and )?(\d{1,2}) ?(?:m|mins?|minutes?)\b)?|\b(half[ -]?)?hourly\b`)
	longEvery  = lazy.Regexp(`\b(?:(?:every|each) (?:` + amount + ` ?)?|(once|twice|\d times) (?:a|per|every|each) )` + longUnit + `\b`)
	adverb     = lazy.Regexp(`\b(?:(once|twice) )?(daily|everyday|weekly|fortnightly|monthly|quarterly|yearly|annually)\b`)
	// ownTimes matches "Monday at 8 and Friday at 17", which one rule cannot say.
	ownTimes = lazy.Regexp(`\b` + anyDays + ` (?:at )?` + clock + `,? (?:and |& )?(?:on |every )?` + anyDays + ` (?:at )?` + clock + `|` +
		clock + ` (?:on |every )?` + anyDays + `,? (?:and |& )?(?:at )?` + clock + ` (?:on |every )?` + anyDays + `\b`)
	ofQuarter = lazy.Regexp(`\bof (?:the |each |every )?quarter\b`)
	repeating = lazy.Regexp(`\b(?:every|each)\b`)
	filler    = lazy.Regexp(`[,;&+()@]|\b(?:at|on|the|of|in|and|once|run|repeat|please|around|about|sharp|(?:local|my) time)\b`)
)

func fromWords(text string, now time.Time) (Rule, error) {
	text = numberWord().ReplaceAllStringFunc(text, func(word string) string {
		n := 1 + slices.Index(strings.Fields("one two three four five six seven eight nine ten eleven twelve"), word)
		return strconv.Itoa(cmp.Or(n, map[string]int{"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "sixty": 60, "ninety": 90}[word], 45))
	})
	if m := fromNow().FindStringSubmatch(text); m != nil {
		return Rule{At: now.Add(span(m[1], m[2]) + span(cmp.Or(m[3], "0"), m[4])).Round(time.Second).UTC()}, nil
	}
	p := &phrase{left: text, now: now}
	if ownTimes().MatchString(text) {
		p.fail("That gives the days different times. Make a schedule for each.")
	}
	p.readInterval()
	part := p.readPartOfDay()
	p.readDays()
	p.readTimes(part)
	p.take(repeating, func([]string) {})
	if unread := strings.Fields(filler().ReplaceAllString(p.left, " ")); len(unread) > 0 {
		p.fail("Errand does not understand “%s” there. %s", strings.Join(unread, " "), examples)
	}
	if p.err == nil {
		p.complete()
	}
	return p.rule, p.err
}

func quantity(text string) float64 {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return n
	}
	word, _, _ := strings.Cut(text, " ")
	return cmp.Or(map[string]float64{"other": 2, "second": 2, "twice": 2, "half": 0.5, "quarter": 0.25}[word], 1)
}

func span(amount, unit string) time.Duration {
	size := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour}[(unit + " ")[0]]
	return time.Duration(quantity(amount) * float64(size))
}

func (p *phrase) readInterval() {
	found := 0
	p.repeats = repeating().MatchString(p.left)
	p.take(ofQuarter, func([]string) { p.inQuarter, p.repeats = true, true })
	p.left = everySecond().ReplaceAllString(p.left, "every 2nd $1") // which is no unit of time
	if m := everyNth().FindStringSubmatch(p.left); m != nil && m[3] == "" {
		p.left = strings.Replace(p.left, m[0], "every "+strconv.Itoa(place(m[1]))+" "+m[2], 1)
	}
	p.take(shortEvery, func(m []string) {
		found++
		p.step = span(cmp.Or(m[1], strings.Trim(m[4], " -")), cmp.Or(m[2], "h")) + span(cmp.Or(m[3], "0"), "m")
		_, err := elapsing(p.step, p.now)
		p.err = cmp.Or(p.err, err)
	})
	long := func(n float64, often, unit string) {
		size := cmp.Or(map[string]int{"fortnight": 2, "quarter": 3}[unit], 1)
		p.unit = cmp.Or(map[string]string{"fortnight": "week", "quarter": "month"}[unit], unit)
		p.every, p.often = int(n)*size, int(quantity(strings.TrimSuffix(often, " times")))
		if p.every != 1 || p.unit != "day" || found == 0 { // "every hour, every day" says one thing
			found++
		}
		if most := map[string]int{"day": 366, "week": 52, "month": 12, "year": 1}[p.unit]; n != float64(int(n)) || p.every < 1 || p.every > most {
			p.fail("Give an interval of whole days, weeks or months, and of a year at most.")
		}
	}
	p.take(longEvery, func(m []string) { long(quantity(m[1]), m[2], strings.TrimSuffix(m[3], "s")) })
	p.take(adverb, func(m []string) {
		long(1, m[1], cmp.Or(map[string]string{"daily": "day", "everyday": "day", "annually": "year"}[m[2]], strings.TrimSuffix(m[2], "ly")))
	})
	if p.repeats = p.repeats || found > 0; found > 1 {
		p.fail("That names two intervals. Keep one, or make two schedules.")
	}
}

// complete fills in what the words left unsaid: the time is 9:00, and the day is today's.
func (p *phrase) complete() {
	r := &p.rule
	anyDay := r.Weekdays == nil && r.Days == nil && r.Months == nil && r.Date == ""
	switch {
	case p.step > 0 && anyDay && p.window == nil && r.Times == nil:
		*r, p.err = elapsing(p.step, p.now)
		return
	case p.step > 0:
		p.spread()
	case p.window != nil:
		p.fail("Say how often it should run between those times, as in “every hour from 9 to 17”.")
	case anyDay && r.Times == nil && p.unit == "":
		p.fail("Say when it should run. %s", examples)
	}
	if named := map[string]int{"day": len(r.Times), "week": len(r.Weekdays), "month": len(r.Days) + len(r.Nth), "year": len(r.Months)}[p.unit]; p.often > 1 && named != p.often {
		p.fail("Name each of the %d times, as in “every day at 8:00 and 20:00” or “Mondays and Thursdays”.", p.often)
	}
	if r.Times == nil {
		r.Times = []int{9 * 60}
	}
	switch {
	case p.unit == "week" && r.Weekdays == nil && r.Days == nil:
		r.Weekdays = []int{int(p.now.Weekday())}
	case p.unit == "year" && anyDay:
		r.Days, r.Months = []int{p.now.Day()}, []int{int(p.now.Month())}
	case p.unit == "month" && r.Days == nil && r.Weekdays == nil:
		r.Days = []int{p.now.Day()}
	case (p.unit == "month" && r.Days == nil && r.Nth == nil) || (p.unit == "week" && (r.Days != nil || r.Nth != nil)):
		p.fail("Say which day it is, as in “the first Monday of the month” or “every week on Monday”.")
	case r.Months != nil && r.Days == nil && r.Weekdays == nil && p.unit != "day" && p.step == 0, p.unit == "year" && r.Months == nil:
		p.fail("Name the day and the month, as in “every year on 1 March”.")
	case r.Days != nil && r.Weekdays != nil:
		p.fail("Name days of the week or days of the month, not both.")
	}
	r.Clamp = r.Months == nil && slices.ContainsFunc(r.Days, func(d int) bool { return d > 28 })
	if r.Date != "" || (p.repeats && p.every < 2) {
		return
	}
	first := r.Next(r.Mark(p.now), p.now.Location())
	if first.IsZero() {
		return
	}
	if r.Date = first.Format(time.DateOnly); p.repeats {
		r.Every, r.Unit = p.every, p.unit
	} else {
		*r = Rule{Times: r.Times, Date: r.Date}
	}
}

// spread turns a step into times of day, for a rule that has only some hours or some days.
func (p *phrase) spread() {
	step, from, to := int(p.step/time.Minute), 0, 24*60-1
	if p.window != nil {
		from, to = p.window[0], p.window[1]
	}
	if p.rule.Times != nil || step >= 24*60 {
		p.fail("Give an interval or times of day, not both. For a part of the day, write “every 2 hours from 9 to 17”.")
	}
	if to < from {
		to += 24 * 60
	}
	for minute := from; minute <= to; minute += step {
		p.rule.Times = append(p.rule.Times, minute%(24*60))
	}
	p.rule.Times = ordered(p.rule.Times)
}

// ordered sorts numbers, each once, with last at the end.
func ordered(numbers []int) []int {
	slices.Sort(numbers)
	if numbers = slices.Compact(numbers); len(numbers) > 0 && numbers[0] == last {
		return append(numbers[1:], last)
	}
	return numbers
}
