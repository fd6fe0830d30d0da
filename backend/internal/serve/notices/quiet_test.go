package notices

import (
	"testing"
	"time"
	_ "time/tzdata"

	"errand/backend/api"
)

func TestTimesAsPeopleTypeThem(t *testing.T) {
	for want, typed := range map[string][]string{
		"22:00": {"22:00", " 22 ", "10pm", "10 PM", "10 p.m.", "10p", "10:00\u202fPM", "2200", "22.00", "22h", "22 Uhr", "22:00:00", "２２：００", "22:00 pm"},
		"07:30": {"7:30", "07:30", "730", "0730", "7.30 am", "7h30", "7 h 30", "7,30"},
		"00:00": {"0", "24:00", "12 am", "Midnight"},
		"12:00": {"12", "12pm", "noon", "12 noon"},
		"00:30": {"12:30 am"},
		"":      {"", "25", "24:30", "7:60", "7:5", "13 am", "-1", "tonight", "22:00-07:00", "10 pm EST"},
	} {
		for _, text := range typed {
			if got, err := clockTime(text); got != want || (want == "") != api.HasCode(err, api.BadArgs) {
				t.Errorf("%q is %q (%v), want %q", text, got, err, want)
			}
		}
	}
}

func TestQuietHoursThatCannotBeMeantAreRefused(t *testing.T) {
	for times, refused := range map[[2]string]bool{
		{"10", "7"}: true, {"7 am", "07:00"}: true, {"10 am", "7"}: false, {"22", "7"}: false, {"1", "6"}: false,
	} {
		if _, err := (QuietHours{From: times[0], Until: times[1]}).tidied(); (err != nil) != refused {
			t.Errorf("%s: %v", times, err)
		}
	}
}

func TestQuietHoursGoByTheLocalClock(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, from, until, begins, ends string }{
		{"by day", "13:00", "15:00", "2026-01-10T12:00:00Z", "2026-01-10T14:00:00Z"},
		{"a short night", "22:00", "07:00", "2026-03-28T21:00:00Z", "2026-03-29T05:00:00Z"},
		{"a long night", "22:00", "07:00", "2026-10-24T20:00:00Z", "2026-10-25T06:00:00Z"},
		{"an end that the clock skips", "22:00", "02:30", "2026-03-28T21:00:00Z", "2026-03-29T01:00:00Z"},
	} {
		begins, _ := time.Parse(time.RFC3339, c.begins)
		ends, _ := time.Parse(time.RFC3339, c.ends)
		a := agenda{choices: defaults(), zone: berlin, endings: []ending{{"run", failed, begins}}}
		a.choices.Quiet = QuietHours{On: true, From: c.from, Until: c.until}
		now := begins
		for now.Before(ends.Add(time.Hour)) {
			_, told, next := a.due(now, time.Time{})
			if len(told) > 0 {
				break
			}
			now = next
		}
		if !now.Equal(ends) || a.quiet(begins.Add(-time.Second)) {
			t.Errorf("%s: told at %s, want %s", c.name, now, ends)
		}
	}
}
