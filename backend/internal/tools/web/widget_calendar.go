package web

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

// mostTurns bounds how often a calendar is paged.
const mostTurns = 150

func isoDate(value string) (time.Time, bool) {
	date, err := time.Parse(time.DateOnly, strings.TrimSpace(value))
	return date, err == nil
}

// datePattern matches how a field says that it wants a date written, in English, German, French or Spanish letters.
var datePattern = lazy.Regexp(`(?i)\b(dd|tt|jj|mm|yyyy|jjjj|aaaa)([./ -])(dd|tt|jj|mm)[./ -](dd|tt|jj|yyyy|yy|jjjj|aaaa)\b`)

// dateLayout returns the layout that a field's own words ask for, or "".
func dateLayout(c *page.Control) string {
	m := datePattern().FindStringSubmatch(c.Placeholder + " | " + c.Name + " | " + c.Value)
	if m == nil {
		return ""
	}
	parts := strings.NewReplacer("yyyy", "2006", "jjjj", "2006", "aaaa", "2006", "yy", "06", "mm", "01", "dd", "02", "tt", "02", "jj", "02")
	return parts.Replace(strings.ToLower(m[1] + m[2] + m[3] + m[2] + m[4]))
}

// enterDate types a date as the field asks for it, or else picks it in the calendar that the control opens.
func (w *widget) enterDate(ctx context.Context) error {
	date, _ := isoDate(w.entry.Value)
	before, typable := w.page, w.control.Widget == page.Text && !w.control.Is("readonly")
	layout := dateLayout(w.control)
	if layout == "" || !typable {
		if err := w.click(ctx, w.control); err != nil || w.over() {
			return err
		}
		months, err := w.t.Months(ctx, w.control.Frame)
		if err != nil {
			return err
		}
		if cal := (&calendar{w, before, date, months}); len(cal.shown()) > 0 {
			return cal.pick(ctx)
		}
		if !typable {
			return api.Errorf(api.NotSet, "%s opened no calendar that Errand knows. Take a snapshot, and click the day.", called(w.control))
		}
		layout = time.DateOnly
	}
	w.entry.Value = date.Format(layout)
	if err := w.enter(ctx, w.entry.Value); err != nil {
		return err
	}
	return w.shut(ctx, before)
}

// shut closes a calendar that is still open, since it would draw stray clicks.
func (w *widget) shut(ctx context.Context, before *page.Page) error {
	const fewestDays = 20
	if !w.over() && len(w.offered(before)) >= fewestDays {
		if err := w.press(ctx, "Escape", 1); err != nil {
			return err
		}
	}
	return w.leave(ctx)
}

// calendar is an open calendar, and the date to pick in it.
type calendar struct {
	*widget
	// before is the page without it.
	before *page.Page
	date   time.Time
	// months are the page's names for them: twelve long, then twelve short.
	months []string
}

// sheet is one month of a calendar.
type sheet struct {
	// month counts from year 0.
	month int
	days  []*page.Control
}

var (
	year      = lazy.Regexp(`\b(19|20|21)\d\d\b`)
	dayNumber = lazy.Regexp(`^\D*?\b(\d{1,2})(st|nd|rd|th)?\b`)
)

// monthIn returns the month that a text names with its year, counted from year 0, or -1.
func (c *calendar) monthIn(text string) int {
	folded := page.Fold(text)
	y, err := strconv.Atoi(year().FindString(folded))
	if err != nil {
		return -1
	}
	for i := range len(c.months) + 24 {
		name := time.Month(i%12 + 1).String()
		if i < len(c.months) {
			name = c.months[i]
		} else if i >= len(c.months)+12 {
			name = name[:3]
		}
		if page.HasWords(folded, page.Fold(name)) || strings.Contains(folded, strconv.Itoa(y)+"年"+page.Fold(name)) {
			return y*12 + i%12
		}
	}
	return -1
}

// dayOf returns the day's number that a control shows, or 0.
func dayOf(c *page.Control) int {
	for _, text := range []string{c.Text, c.Name} {
		if m := dayNumber().FindStringSubmatch(text); m != nil && !c.IsField() {
			day, _ := strconv.Atoi(m[1])
			return day
		}
	}
	return 0
}

// shown returns the months on show, each from its caption to the next.
func (c *calendar) shown() []sheet {
	offered, texts := c.offered(c.before), c.page.NewTexts(c.before)
	var (
		sheets []sheet
		recent string // a caption may come in two pieces, such as a select each for month and year
	)
	for _, piece := range c.page.Pieces() {
		text, control := piece.Text, piece.Control
		if control != nil && slices.Contains(offered, control) {
			if dayOf(control) > 0 && len(sheets) > 0 {
				sheets[len(sheets)-1].days = append(sheets[len(sheets)-1].days, control)
				continue
			}
			if text = control.Name; control.Value != "" {
				text = control.Value
			}
		} else if !slices.Contains(texts, text) {
			continue
		}
		month := c.monthIn(text)
		if month < 0 {
			month = c.monthIn(recent + " " + text)
		}
		if recent = text; month >= 0 && len(text) < 60 {
			recent = ""
			sheets = append(slices.DeleteFunc(sheets, func(s sheet) bool { return len(s.days) == 0 }), sheet{month: month})
		}
	}
	return sheets
}

// day returns the control of the date on a sheet, or nil. A sheet also shows
// the ends of the months beside it, so an early day is the first with its
// number, and a late one the last.
func (c *calendar) day(s sheet) *page.Control {
	days := slices.DeleteFunc(slices.Clone(s.days), func(d *page.Control) bool {
		named := c.monthIn(d.Name)
		return dayOf(d) != c.date.Day() || (named >= 0 && named != s.month)
	})
	if len(days) == 0 {
		return nil
	}
	if c.date.Day() > 15 {
		return days[len(days)-1]
	}
	return days[0]
}

func (c *calendar) pick(ctx context.Context) error {
	want := c.date.Year()*12 + int(c.date.Month()) - 1
	for turns, last := 0, -1; turns < mostTurns && !c.over(); turns++ {
		sheets := c.shown()
		if i := slices.IndexFunc(sheets, func(s sheet) bool { return s.month == want }); i >= 0 {
			day := c.day(sheets[i])
			if day == nil || day.Is("disabled") {
				break
			}
			if err := c.click(ctx, day); err != nil {
				return err
			}
			if c.entry.Op = picked; c.control.Widget != page.Text {
				c.entry.Value = ""
			}
			return c.shut(ctx, c.before)
		}
		if len(sheets) == 0 || sheets[0].month == last {
			break
		}
		last = sheets[0].month
		if err := c.turn(ctx, want-last); err != nil {
			return err
		}
	}
	if err := c.shut(ctx, c.before); err != nil {
		return err
	}
	return api.Errorf(api.NotSet, "The calendar of %s does not offer %s. Choose another date.", called(c.control), c.date.Format(time.DateOnly))
}

var (
	forward  = lazy.Regexp(`(?i)next|forward|right|later|nächst|weiter|suivant|siguiente|successiv|próximo|volgende|^[›>→▶❯]$`)
	backward = lazy.Regexp(`(?i)prev|back|left|earlier|vorherig|zurück|précédent|anterior|precedent|vorige|^[‹<←◀❮]$`)
	byYears  = lazy.Regexp(`(?i)year|jahr|année|año|anno|jaar`)
)

// turn pages towards a month that is some months away, by the longest stride that the calendar has.
func (c *calendar) turn(ctx context.Context, months int) error {
	way := forward
	if months < 0 {
		way = backward
	}
	var button *page.Control
	for _, o := range c.offered(c.before) {
		thisYear := fmt.Sprint(c.date.Year())
		if i := slices.IndexFunc(o.Options, func(opt page.Option) bool { return opt.Label == thisYear }); i >= 0 && o.Value != thisYear {
			return c.do(ctx, func() error {
				_, err := c.t.Enter(ctx, o.Frame, []arm.Entry{{Element: o.Element, Op: "choose", Options: []string{o.Options[i].Value}}})
				return err
			})
		}
		if !way().MatchString(o.Name) || o.Is("disabled") || dayOf(o) > 0 {
			continue
		}
		if yearly := byYears().MatchString(o.Name); (yearly && (months >= 12 || months <= -12)) || (!yearly && button == nil) {
			button = o
		}
	}
	if button == nil {
		return nil
	}
	return c.click(ctx, button)
}
