package routine

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/work/goal"
)

// The kinds of api.Parameter, besides free text.
const (
	kindDate   = "date"
	kindNumber = "number"
	kindTick   = "tick"
	kindOption = "option"
	kindFile   = "file"
)

var (
	decimal = lazy.Regexp(`^[-+]?(\d+\.?\d*|\.\d+)$`)
	// With three digits after it, a comma may set off thousands.
	decimalComma = lazy.Regexp(`^-?\d+,\d\d?$`)
)

// Fit returns a value as its field takes it, or says why it does not fit.
func Fit(p api.Parameter, value string) (string, error) { return fit(p, value, time.Now()) }

func fit(p api.Parameter, value string, now time.Time) (string, error) {
	if value == p.Value && (p.Kind != kindDate || value == "") {
		return value, nil
	}
	typed := oneLine(value)
	refuse := func(takes string) (string, error) {
		return "", api.Errorf(api.BadArgs, "“%s” does not fit “%s”, which takes %s.", cut(typed, 60), p.Label, takes)
	}
	switch {
	case utf8.RuneCountInString(value) > MaxValue:
		return refuse(strconv.Itoa(MaxValue) + " characters at most")
	case typed == "" && p.Kind == kindTick:
		return "false", nil
	case typed == "":
		return "", nil
	case secret.HandleIn(value) != "":
		return refuse("no stand-in for an earlier run's secret")
	}
	switch p.Kind {
	case kindTick:
		if word := page.Fold(typed); slices.Contains([]string{"true", "yes", "y", "on", "1", "x", "checked", "ticked", "✓"}, word) {
			return "true", nil
		} else if slices.Contains([]string{"false", "no", "n", "off", "0", "unchecked", "unticked"}, word) {
			return "false", nil
		}
		return refuse("yes or no")
	case kindNumber:
		if number := numberIn(typed); number != "" {
			return number, nil
		}
		return refuse("a number, such as 4 or 12.50")
	case kindDate:
		if day := dayIn(typed, now); day != "" {
			return day, nil
		} else if a, b := goal.InOrder(typed, true), goal.InOrder(typed, false); a != "" && b != "" {
			return refuse("a date in which day and month cannot be mixed up: " + a + " or " + b)
		}
		return refuse("a date, such as 2027-03-25, 25 March 2027 or tomorrow")
	case kindOption:
		if option := optionFor(p, typed); option != "" {
			return option, nil
		}
		return refuse("one of: " + cut(strings.Join(p.Options, ", "), 400) + ". If the site offers more by now, edit the routine to take any option")
	}
	return strings.TrimSpace(strings.ReplaceAll(value, "\r\n", "\n")), nil
}

// whole returns the plain form of a text that is one value of a kind, or "".
func whole(text string, kind goal.Kind, now time.Time) string {
	if found := goal.ValuesIn(text, now, false); len(found) == 1 && found[0].Kind == kind && found[0].Text == text {
		return found[0].Plain
	}
	return ""
}

func numberIn(text string) string {
	if decimalComma().MatchString(text) {
		text = strings.Replace(text, ",", ".", 1)
	} else if !decimal().MatchString(text) {
		text = whole(text, goal.Number, time.Time{})
	}
	if !decimal().MatchString(text) {
		return ""
	}
	return strings.TrimPrefix(text, "+")
}

func dayIn(text string, now time.Time) string {
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2006.1.2", "2-Jan-2006"} {
		if day, err := time.Parse(layout, text); err == nil {
			return day.Format(time.DateOnly)
		}
	}
	return whole(text, goal.Date, time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location()))
}

// optionFor returns the option that a text means, or "". Where the options are unknown, the page will tell.
func optionFor(p api.Parameter, text string) string {
	if len(p.Options) == 0 {
		return text
	}
	for _, want := range []string{text, numberIn(text), whole(text, goal.Time, time.Time{})} {
		if i, _ := page.Pick(p.Options, want); want != "" && i >= 0 {
			return p.Options[i]
		}
	}
	// A list that takes several has them between commas.
	several := strings.Split(text, ",")
	for i, one := range several {
		at, _ := page.Pick(p.Options, one)
		if at < 0 {
			return ""
		}
		several[i] = p.Options[at]
	}
	return strings.Join(several, ", ")
}
