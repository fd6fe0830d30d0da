package goal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/internal/system/lazy"
)

// Days are read here and not by olebedev/when, which drops a year that follows a month's
// name, and compiles the rules of all its languages at every start of the program.

const (
	monthName   = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`
	weekdayName = `(sun|mon|tues|wednes|thurs|fri|satur)day`
	dayOfWeek   = `(?:(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?)(?:day)?,? )?`
	dayNumber   = `(\d{1,2})(?:st|nd|rd|th)?\b`
	yearAfter   = `(?:,? (\d{4})\b)?`
	numberWords = `two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty`
	count       = `(\d{1,3}|an?|one|` + numberWords + `)`
)

// dayForms are the ways to name a day. A form's groups are handed to its day, which returns the zero time for no such day.
func dayForms(today time.Time, past bool) []form {
	on := func(year, month, day int) time.Time {
		d := time.Date(cmp.Or(year, today.Year()), time.Month(month), day, 0, 0, 0, 0, today.Location())
		switch {
		case year != 0:
		case past && d.After(today):
			d = time.Date(today.Year()-1, time.Month(month), day, 0, 0, 0, 0, today.Location())
		case !past && d.Before(today):
			d = time.Date(today.Year()+1, time.Month(month), day, 0, 0, 0, 0, today.Location())
		}
		if d.Day() != day || int(d.Month()) != month {
			return time.Time{}
		}
		return d
	}
	away := func(n int, unit string) time.Time {
		if unit == "month" { // the 31st has no like in a shorter month
			first := today.AddDate(0, 0, 1-today.Day()).AddDate(0, n, 0)
			return first.AddDate(0, 0, min(today.Day(), first.AddDate(0, 1, -1).Day())-1)
		}
		return today.AddDate(0, 0, n*map[string]int{"day": 1, "week": 7, "fortnight": 14}[unit])
	}
	days := []func(m []string) time.Time{
		func(m []string) time.Time { return on(number(m[1]), number(m[2]), number(m[3])) },
		func(m []string) time.Time { return on(number(m[3]), month(m[2]), number(m[1])) },
		func(m []string) time.Time { return on(number(m[3]), month(m[1]), number(m[2])) },
		func(m []string) time.Time {
			a, b := number(m[1]), number(m[3])
			if a > 12 || m[2] == "." {
				return on(number(m[4]), b, a)
			} else if b > 12 || a == b {
				return on(number(m[4]), a, b)
			}
			return time.Time{} // 3/4/2027 is one day in Boston and another in Bristol
		},
		func(m []string) time.Time { return away(number(m[1]), m[2]) },
		func(m []string) time.Time {
			if m[3] == "ago" {
				return away(-number(m[1]), m[2])
			} else if strings.HasSuffix(m[3], "tomorrow") {
				return away(number(m[1]), m[2]).AddDate(0, 0, 1)
			}
			return away(number(m[1]), m[2])
		},
		func(m []string) time.Time {
			n := map[string]int{"tomorrow": 1, "yesterday": -1}[m[2]]
			return away(n+map[string]int{"after": 1, "before": -1}[m[1]], "day")
		},
		func(m []string) time.Time {
			ahead := (slices.Index(strings.Fields("sun mon tues wednes thurs fri satur"), m[2]) - int(today.Weekday()) + 7) % 7
			switch {
			case m[3] != "": // weeks start on Monday
				return away(7-(int(today.Weekday())+6)%7+(int(today.Weekday())+ahead+6)%7, "day")
			case m[1] == "last" || m[1] == "this past" || (past && m[1] == ""):
				return away(ahead-7, "day")
			case ahead == 0 && m[1] != "this":
				return away(7, "day")
			}
			return away(ahead, "day")
		},
	}
	forms := make([]form, len(days))
	for i, day := range days {
		forms[i] = form{Date, dayPatterns[i], func(m []string) string {
			if d := day(m); !d.IsZero() {
				return d.Format(time.DateOnly)
			}
			return ""
		}}
	}
	return forms
}

// dayPatterns are in the order of dayForms.
var dayPatterns = []pattern{
	lazy.Regexp(`\b(\d{4})-(\d\d)-(\d\d)\b`),
	lazy.Regexp(`(?i)\b` + dayOfWeek + `(?:the )?` + dayNumber + `(?: of)? ` + monthName + yearAfter),
	lazy.Regexp(`(?i)\b` + dayOfWeek + monthName + ` (?:the )?` + dayNumber + yearAfter),
	lazy.Regexp(`\b(\d{1,2})([./])(\d{1,2})[./](\d{4})\b`),
	lazy.Regexp(`(?i)\bin ` + count + ` (day|week|fortnight|month)s?(?:['’]? time| from (?:now|today))?\b`),
	lazy.Regexp(`(?i)\b` + count + ` (day|week|fortnight|month)s? (ago|from (?:now|today|tomorrow))\b`),
	lazy.Regexp(`(?i)\b(?:(?:the )?day (after|before) )?(today|tonight|tomorrow|yesterday)\b`),
	lazy.Regexp(`(?i)\b(?:(this coming|this past|this|next|last|coming) )?` + weekdayName + `\b( (?:of )?next week)?`),
}

// number reads digits or a word, and gives 0 for anything else.
func number(s string) int {
	if s == "a" || s == "an" || s == "one" {
		return 1
	} else if i := slices.Index(strings.Split(numberWords, "|"), s); i >= 0 {
		return i + 2
	}
	n, _ := strconv.Atoi(s)
	return n
}

func month(name string) int {
	return 1 + slices.Index(strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec"), name[:3])
}

var clock = lazy.Regexp(`(?i)\b(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\b\.?|\b(\d{1,2}):(\d\d)\b|\b(noon|midday)\b`)

// timeOfDay gives a match of clock as hours and minutes.
func timeOfDay(m []string) string {
	hour, minute := number(m[1]+m[4]), number(m[2]+m[5])
	switch {
	case m[6] != "":
		hour = 12
	case m[3] != "":
		hour = hour%12 + map[string]int{"p": 12}[m[3]]
	}
	if hour > 23 || minute > 59 {
		return ""
	}
	return fmt.Sprintf("%02d:%02d", hour, minute)
}

// InOrder returns the ISO date of a day written like 3/4/2027, with the month first or not.
func InOrder(text string, monthFirst bool) string {
	layout := "2/1/2006"
	if monthFirst {
		layout = "1/2/2006"
	}
	if day, err := time.Parse(layout, text); err == nil {
		return day.Format(time.DateOnly)
	}
	return ""
}
