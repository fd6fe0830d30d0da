package notices

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// QuietHours hold notices back each day, from one time on this computer's clock until another.
type QuietHours struct {
	On bool `json:"on"`
	// From and Until are taken as people type them, and stored as "22:00".
	From  string `json:"from" maxLength:"40"`
	Until string `json:"until" maxLength:"40"`
	// Cards lets notices of cards through, as a card expires.
	Cards bool `json:"cards"`
}

// cover goes by what the clock shows, so it needs no sums for the nights when clocks change.
func (q QuietHours) cover(now time.Time) bool {
	clock := now.Format("15:04")
	if q.From < q.Until {
		return q.On && q.From <= clock && clock < q.Until
	}
	return q.On && (q.From <= clock || clock < q.Until)
}

var (
	typedTime = lazy.Regexp(`^(\d{1,2})(?: ?[:.h, ]? ?([0-5]\d)(?::00)?)? ?(?:([ap])\.? ?(?:m\.?)?|h|hrs?|uhr|o['’]clock)?$`)
	// halfDay is an hour with nothing to say that it is of the morning.
	halfDay = lazy.Regexp(`^([1-9]|1[0-2])$`)
)

func (q QuietHours) tidied() (QuietHours, error) {
	typed := strings.TrimSpace(q.From)
	var err error
	if q.From, err = clockTime(q.From); err != nil {
		return q, err
	}
	switch q.Until, err = clockTime(q.Until); {
	case err != nil:
		return q, err
	case q.From == q.Until:
		return q, api.Errorf(api.BadArgs, "Quiet hours begin and end at %s. Change one of the two.", q.From)
	case halfDay().MatchString(typed) && q.Until < q.From:
		return q, api.Errorf(api.BadArgs, "“%[1]s” may be morning or evening. Write %[1]s pm or %[1]s am.", typed)
	}
	return q, nil
}

// clockTime turns "10 pm", "22.00", "2200" or "22h" into "22:00".
func clockTime(typed string) (string, error) {
	text := strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(typed)), " "))
	if named, is := map[string]string{"noon": "12:00", "midday": "12:00", "midnight": "00:00"}[strings.TrimPrefix(text, "12 ")]; is {
		return named, nil
	}
	if found := typedTime().FindStringSubmatch(text); found != nil {
		hour, _ := strconv.Atoi(found[1])
		minute, _ := strconv.Atoi(found[2]) // 0 if there is none
		switch half := found[3]; {
		case half == "" && (hour < 24 || (hour == 24 && minute == 0)), half == "p" && hour > 12 && hour < 24:
			return fmt.Sprintf("%02d:%02d", hour%24, minute), nil
		case half != "" && hour <= 12:
			return fmt.Sprintf("%02d:%02d", hour%12+map[string]int{"p": 12}[half], minute), nil
		}
	}
	return "", api.Errorf(api.BadArgs, "%q is no time of day. Write one like 22:00 or 10 pm.", typed)
}
