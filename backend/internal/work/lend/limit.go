package lend

import (
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

const (
	usualLimit   = 30 * time.Minute
	longestLimit = 24 * time.Hour
)

var (
	inWords = strings.NewReplacer("half an hour", "30m", "an hour", "1h", "one hour", "1h", "a minute", "1m", "a day", "1d", "one day", "1d", " and ", " ", ", ", " ")
	clock   = lazy.Regexp(`^(\d+):([0-5]\d)\s*h?$`)
	amount  = lazy.Regexp(`^(\d+(?:[.,]\d{1,2})?|\.\d{1,2})\s*([a-z]*)\.?\s*`)
)

// unitOf returns the unit of time that a word names, or 0. A bare number counts minutes, as in "90" and "1h30".
func unitOf(word string) time.Duration {
	switch word {
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "", "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return 24 * time.Hour
	}
	return 0
}

// limitOf reads a time limit as people type it. time.ParseDuration knows neither spaces nor words.
func limitOf(typed string) (time.Duration, error) {
	text := strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(typed))), " ")
	if text == "" {
		return usualLimit, nil
	}
	text = clock().ReplaceAllString(inWords.Replace(strings.TrimPrefix(text, "for ")), "${1}h${2}m")
	var seconds float64
	for before := time.Duration(0); text != ""; {
		found := amount().FindStringSubmatch(text)
		if found == nil || unitOf(found[2]) == 0 || (before != 0 && unitOf(found[2]) >= before) {
			return 0, api.Errorf(api.BadArgs, "%.40q is no length of time. Write one like 30 minutes, 2h or 1h30.", typed)
		}
		n, _ := strconv.ParseFloat(strings.Replace(found[1], ",", ".", 1), 64) // too many digits give infinity, which is refused below
		before, text = unitOf(found[2]), text[len(found[0]):]
		seconds += n * before.Seconds()
	}
	if seconds < 1 || seconds > longestLimit.Seconds() {
		return 0, api.Errorf(api.BadArgs, "A loan lasts from one second to 24 hours, and %.40q is outside that.", typed)
	}
	return time.Duration(seconds) * time.Second, nil
}
