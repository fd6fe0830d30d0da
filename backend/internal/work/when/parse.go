package when

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/zone"
)

// MostCharacters bounds the text of a rule.
const MostCharacters = 200

const examples = "Write it like “every weekday at 8:00”, “every 2 hours” or “tomorrow at 9”, or as cron."

// Parse reads a rule that has a time after now, whose zone is the computer's.
// Every word must be understood, so that none is dropped unseen.
func Parse(text string, now time.Time) (Rule, error) {
	if utf8.RuneCountInString(text) > MostCharacters {
		return Rule{}, api.Errorf(api.TooLarge, "The times of a schedule may take %d characters at most. %s", MostCharacters, examples)
	}
	text, own, err := cutZone(tidy(text))
	if err != nil {
		return Rule{}, err
	}
	if text = strings.ToLower(text); text == "" {
		return Rule{}, refuse("Say when it should run. " + examples)
	}
	if own != nil {
		now = now.In(own)
	}
	read := fromWords
	if looksLikeCron().MatchString(text) {
		read = fromCron
	}
	rule, err := read(text, now)
	if err != nil {
		return Rule{}, err
	}
	if own != nil && rule.At.IsZero() {
		rule.Zone = own.String()
	}
	switch {
	case !rule.Next(rule.Mark(now), now.Location()).IsZero():
		return rule, nil
	case rule.Once() && rule.Date > now.Format(time.DateOnly), rule.At.After(now):
		return Rule{}, refuse("That is too far ahead. Give a time in the next eight years.")
	case rule.Once():
		return Rule{}, refuse("That time has passed. Give one that is still to come.")
	}
	return Rule{}, refuse("There is no such day, so it would never run. Check the day and the month.")
}

func refuse(why string) error { return api.Errorf(api.BadArgs, "%s", why) }

func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Cf, r), strings.ContainsRune("\"'`“”„‘’", r):
			return -1
		}
		return r
	}, norm.NFKC.String(text))
	return strings.TrimRight(strings.Join(strings.Fields(text), " "), ".!")
}

var (
	namedZone = lazy.Regexp(`(?i)^(?:cron_)?tz=(\S+)|(?:\bin )?\(?\b((?:africa|america|antarctica|asia|atlantic|australia|europe|indian|pacific|etc|us)/[\w/+-]+|(?:utc|gmt)\b(?: ?[+-][\d:]+)?|(?:[ecmp][sd]?|bs|ces?|is|jst?|aes)t\b)(?: time)?\)?`)
	cityZone  = lazy.Regexp(`(?i)(?:\b(\p{L}+) )?(\p{L}+) time$`)
)

// cutZone takes a zone out of the text, if it names one.
func cutZone(text string) (string, *time.Location, error) {
	if m := namedZone().FindStringSubmatch(text); m != nil {
		own := zone.Named(m[1] + m[2])
		if own == nil {
			return "", nil, api.Errorf(api.BadArgs, "Errand cannot tell which time zone “%s” is. Name it like Europe/Berlin or “New York time”.", m[1]+m[2])
		}
		return strings.TrimSpace(strings.Replace(text, m[0], "", 1)), own, nil
	}
	if m := cityZone().FindStringSubmatch(text); m != nil {
		for _, city := range []string{m[1] + " " + m[2], m[2]} {
			if own := zone.Named(city); own != nil {
				return strings.TrimSpace(text[:max(0, len(text)-len(city+" time"))]), own, nil
			}
		}
	}
	return text, nil, nil
}
