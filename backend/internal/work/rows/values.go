package rows

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/store/sheets"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/sheet"
	"errand/backend/internal/work/routine"
)

var (
	emailAddress = lazy.Regexp(`^[^\s@]+@[^\s@]+\.[^\s@.]+$`)
	// amount is a number in a text field that is plainly a quantity, and no code.
	amount       = lazy.Regexp(`^-?(?:0|[1-9]\d*)\.\d\d?$`)
	wholeNumber  = lazy.Regexp(`^-?\d+$`)
	leadingZeros = lazy.Regexp(`\b0+(\d)`)
	// ticked and unticked are what spreadsheets and their users write in other languages. routine.Fit knows the English.
	ticked   = strings.Fields("wahr vrai verdadero vero verdadeiro waar ja oui si sim")
	unticked = strings.Fields("falsch faux falso onwaar nein non nee nao")
)

// column is a column of a file, read for one parameter.
type column struct {
	api.Parameter
	place int
	// days and numbers have what each row's cell is as one, or "".
	days, numbers []string
	// layout is how the parameter's field has dates written, if it takes them.
	layout string
}

// rowsOf returns a table's rows with the values that their runs would take, or what has to be settled first.
func rowsOf(t *sheet.Table, r api.Routine, s sheets.Sheet, req Request) (rows []sheets.Row, doubts []Doubt) {
	now := time.Now()
	columns := make([]column, len(s.Labels))
	for i, label := range s.Labels {
		p, _ := routine.Find(r, label)
		c := column{Parameter: p, place: slices.Index(t.Columns, s.Columns[i]), layout: dateLayout(p)}
		var asDays, asNumbers error
		c.days, asDays = t.Days(c.place, req.Dates, now)
		c.numbers, asNumbers = t.Numbers(c.place, req.Decimal)
		if doubt, ok := errors.AsType[*sheet.Doubt](asDays); ok && c.layout != "" {
			doubts = append(doubts, Doubt{*doubt, label})
		} else if doubt, ok := errors.AsType[*sheet.Doubt](asNumbers); ok && c.counts() {
			doubts = append(doubts, Doubt{*doubt, label})
		}
		columns[i] = c
	}
	seen := map[string]int{}
	for i, read := range t.Rows {
		row := sheets.Row{Line: read.Line, State: sheets.Ready}
		var problems, empty []string
		for _, c := range columns {
			value, problem := c.value(i, read.Cells[c.place])
			row.Values, row.Keys = append(row.Values, value), append(row.Keys, c.key(i, value))
			if problem != "" {
				problems = append(problems, problem)
			} else if read.Cells[c.place].Text == "" && (c.Kind != "tick" || len(columns) == 1) {
				empty = append(empty, c.Label)
			}
		}
		if len(problems) == 0 {
			problems = fit(&row, r, s, columns, now)
		}
		if len(problems) == 0 && blank(row, columns) {
			problems = append(problems, "It has none of the values that the routine takes.")
		} else if len(problems) == 0 && leftOutBefore(t, read) {
			problems = append(problems, "It had a problem when it was exported. Mend it, and empty its “"+stateColumn+"”.")
		}
		same := strings.Join(row.Values, "\x00")
		switch {
		case read.Problem != "" || len(problems) > 0:
			row.State, row.Text = sheets.Problem, cmp.Or(read.Problem, strings.Join(problems, " "))
		case seen[same] != 0:
			row.Text = fmt.Sprintf("The same as row %d. Both are run.", seen[same])
		case len(empty) > 0:
			row.Text = "Left empty: " + strings.Join(empty, ", ") + "."
			fallthrough
		default:
			seen[same] = row.Line
		}
		rows = append(rows, row)
	}
	return rows, doubts
}

// blank reports whether a row would send an empty form. Spreadsheets fill a column of tick boxes with FALSE far below the last row.
func blank(row sheets.Row, columns []column) bool {
	for i, c := range columns {
		if row.Values[i] != "" && (c.Kind != "tick" || row.Values[i] != "false") {
			return false
		}
	}
	return slices.ContainsFunc(columns, func(c column) bool { return c.Kind != "tick" })
}

// fit gives a row its values as the fields take them, and returns why some do not.
func fit(row *sheets.Row, r api.Routine, s sheets.Sheet, columns []column, now time.Time) (problems []string) {
	r.Goal, r.Steps = "", nil // only the values are wanted
	replay, err := routine.Prepare(r, valuesOf(s, row.Values), now)
	for i, c := range columns {
		if err != nil {
			if _, unfit := routine.Fit(c.Parameter, row.Values[i]); unfit != nil {
				problems = append(problems, api.AsError(unfit).Message)
			}
		} else if row.Values[i] = replay.Values[c.Label]; c.Kind == "option" || c.Kind == "tick" {
			row.Keys[i] = strings.ToLower(row.Values[i])
		}
	}
	if err != nil && len(problems) == 0 {
		problems = append(problems, api.AsError(err).Message)
	}
	return problems
}

// valuesOf returns what the run for a row with these values is given, by label.
func valuesOf(s sheets.Sheet, values []string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, s.Set)
	for i, label := range s.Labels {
		all[label] = values[i]
	}
	return all
}

func (c column) counts() bool {
	return c.Kind == "number" || (c.Kind == "" && amount().MatchString(c.Value))
}

// value returns a row's cell as the parameter's field has such values written, or a sentence on what is wrong with it.
func (c column) value(row int, cell sheet.Cell) (value, problem string) {
	unfit := func(what string) (string, string) {
		return cell.Text, fmt.Sprintf("%s is “%.60s”, which is no %s.", c.Label, cell.Text, what)
	}
	switch number := c.numbers[row]; {
	case cell.Fault != "":
		return cell.Text, c.Label + " " + cell.Fault + "."
	case cell.Text == "":
		return "", ""
	case c.layout != "" && c.days[row] != "":
		day, _ := time.Parse(time.DateOnly, c.days[row])
		return day.Format(c.layout), ""
	case c.Kind == "date": // "Friday" would be another day when the file is given again
		return unfit("whole date")
	case c.counts() && number != "":
		if whole, decimals, _ := strings.Cut(number, "."); strings.Trim(decimals, "0") == "" && wholeNumber().MatchString(c.Value) {
			return whole, ""
		}
		return number, ""
	case c.Kind == "number":
		return unfit("number")
	case c.Kind == "tick" && slices.Contains(ticked, sheet.Fold(cell.Text)):
		return "true", ""
	case c.Kind == "tick" && slices.Contains(unticked, sheet.Fold(cell.Text)):
		return "false", ""
	case c.Kind == "" && emailAddress().MatchString(c.Value) && !emailAddress().MatchString(cell.Text) && !strings.ContainsAny(cell.Text, ",;"):
		return unfit("email address")
	case c.Kind == "" && cell.Number != "" && wholeNumber().MatchString(c.Value) && strings.ContainsAny(cell.Text, ",."):
		return cell.Number, ""
	}
	return cell.Text, ""
}

// key returns a value without what saving its file again may change: letter case, spacing, zeros, and the spelling of a date or a number.
// Keys are stored, so a value's key must stay the same from one release to the next.
func (c column) key(row int, value string) string {
	switch number := c.numbers[row]; {
	case c.days[row] != "" && (c.layout != "" || (number == "" && !strings.Contains(value, ":"))):
		return c.days[row]
	case strings.Trim(value, "0123456789.,+- ") != "": // a currency or a time of day is part of the value
	case strings.Contains(number, "."):
		return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	case number != "":
		return number
	}
	return leadingZeros().ReplaceAllString(caseless(value), "$1")
}

func caseless(value string) string { return strings.ToLower(strings.Join(strings.Fields(value), " ")) }

// dateLayout returns how a parameter's dates are written: for a text field, as its own value is, unless that leaves it open.
func dateLayout(p api.Parameter) string {
	if p.Kind == "date" {
		return time.DateOnly
	}
	found, day := "", time.Time{}
	for _, layout := range []string{
		time.DateOnly, "2006/01/02", "02.01.2006", "2.1.2006", "02/01/2006", "2/1/2006", "01/02/2006", "1/2/2006", "02-01-2006", "01-02-2006",
		"2 January 2006", "January 2, 2006", "2 Jan 2006", "Jan 2, 2006",
	} {
		own, err := time.Parse(layout, p.Value)
		switch {
		case p.Kind != "" || err != nil || own.Format(layout) != p.Value:
		case found == "":
			found, day = layout, own
		case !own.Equal(day) || own.Day() == int(own.Month()) && strings.Contains(layout, "/"):
			return ""
		}
	}
	return found
}
