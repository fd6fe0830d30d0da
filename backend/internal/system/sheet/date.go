package sheet

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/system/lazy"
)

// Order says which of day and month comes first in a date such as 3/4/2027.
type Order string

// The orders.
const (
	DayFirst   Order = "day-first"
	MonthFirst Order = "month-first"
)

// yearsAhead is how far in the future a year of two digits may lie. Beyond that it is of the century before.
const yearsAhead = 20

// monthNames are in English, German, French, Spanish, Italian, Portuguese, Dutch and Swedish, as Fold writes them.
var monthNames = [12]string{
	"january januar janner janvier enero gennaio janeiro januari",
	"february februar fevrier febrero febbraio fevereiro februari",
	"march marz maerz mrz mars marzo marco maart mrt",
	"april avril abril aprile",
	"may mai mayo maggio maio mei maj",
	"june juni juin junio giugno junho",
	"july juli juillet julio luglio julho",
	"august aout agosto augustus augusti",
	"september septembre septiembre settembre setembro",
	"october oktober octobre octubre ottobre outubro",
	"november novembre noviembre novembro",
	"december dezember decembre diciembre dicembre dezembro",
}

var (
	timeOfDay = lazy.Regexp(`(?i)(?:,? (?:at )?|T)\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)?$`)
	datePart  = lazy.Regexp(`\d+|\pL+`)
	// dateFiller matches the other words that may stand in a date.
	dateFiller = lazy.Regexp(`^(?:st|nd|rd|th|er|o|of|the|de|del|le|den|[年月日년월일]|(?:sun|mon|tue|wed|thu|fri|sat)[a-z]*|\w+(?:tag|dag|di)|mittwoch|dimanche)$`)
	dotted     = lazy.Regexp(`^\d\d?\. ?\d\d?\. ?\d`)
)

// Days reads a column as dates, written like 2026-12-31, with "" for a cell that is none. A time of day is dropped.
// order is used only if the column does not show its own, and else a *Doubt is returned.
func (t *Table) Days(column int, order Order, today time.Time) ([]string, error) {
	all := readColumn(t, column, func(c Cell) readings[Order] { return days(c, today.Year()) })
	values, open := settle(all, order)
	// Nobody who writes 3.4.2027 means March, unless the column shows that they do.
	if open >= 0 {
		for i, row := range t.Rows {
			if len(all[i]) > 1 && dotted().MatchString(row.Cells[column].Text) {
				all[i][MonthFirst] = all[i][DayFirst]
			}
		}
		values, open = settle(all, order)
	}
	if open < 0 {
		return values, nil
	}
	label := func(order Order) string {
		day, _ := time.Parse(time.DateOnly, all[open][order])
		return day.Format("2 January 2006")
	}
	return values, &Doubt{
		About: "dates", Question: t.where(open, column) + ". Which day is that?",
		Answers: []Answer{{string(DayFirst), label(DayFirst)}, {string(MonthFirst), label(MonthFirst)}},
	}
}

// days returns what a cell means in each Order.
func days(c Cell, thisYear int) readings[Order] {
	if c.Day != "" {
		return readings[Order]{DayFirst: c.Day, MonthFirst: c.Day}
	}
	const longest = 60
	if len(c.Text) > longest || !strings.ContainsFunc(c.Text, unicode.IsDigit) {
		return nil
	}
	found := readings[Order]{}
	add := func(year, month, day string, orders ...Order) {
		y, _ := strconv.Atoi(year)
		if len(year) == 2 {
			y = thisYear + yearsAhead - (thisYear+yearsAhead-y)%100
		}
		if date, err := time.Parse("2006-1-2", strconv.Itoa(y)+"-"+month+"-"+day); err == nil {
			for _, order := range orders {
				found[order] = date.Format(time.DateOnly)
			}
		}
	}
	text := timeOfDay().ReplaceAllString(norm.NFKC.String(c.Text), "")
	var numbers []string
	month := 0
	for _, part := range datePart().FindAllString(Fold(text), -1) {
		switch named := monthOf(part); {
		case part[0] <= '9':
			numbers = append(numbers, part)
		case named > 0 && month == 0:
			month = named
		case !dateFiller().MatchString(part):
			return nil
		}
	}
	switch n := numbers; {
	case month > 0 && len(n) == 2 && len(n[0]) == 4:
		add(n[0], strconv.Itoa(month), n[1], DayFirst, MonthFirst)
	case month > 0 && len(n) == 2:
		add(n[1], strconv.Itoa(month), n[0], DayFirst, MonthFirst)
	case month > 0:
	case len(n) == 3 && len(n[0]) == 4:
		add(n[0], n[1], n[2], DayFirst, MonthFirst)
	case len(n) == 3:
		add(n[2], n[1], n[0], DayFirst)
		add(n[2], n[0], n[1], MonthFirst)
	case len(n) == 1 && len(text) == 8 && n[0] == text:
		add(text[:4], text[4:6], text[6:], DayFirst, MonthFirst)
	default:
		// A date that lost its format is a count of days. Those from 1954 to 2091 are taken.
		if serial, _ := strconv.ParseFloat(cmp.Or(c.Number, text), 64); serial >= 20_000 && serial < 70_000 {
			day := dayOf(serial, false)
			return readings[Order]{DayFirst: day, MonthFirst: day}
		}
	}
	return found
}

// monthOf returns the one month whose name a word of three letters or more begins, or 0.
func monthOf(word string) int {
	found := 0
	for i, names := range monthNames {
		if len(word) >= 3 && strings.Contains(" "+names, " "+word) {
			if found != 0 {
				return 0
			}
			found = i + 1
		}
	}
	return found
}

// dayOf returns the day for a spreadsheet's count of days, or "".
func dayOf(serial float64, from1904 bool) string {
	day, err := excelize.ExcelDateToTime(serial, from1904)
	if err != nil || serial < 1 || day.Year() > 9999 {
		return ""
	}
	return day.Format(time.DateOnly)
}
