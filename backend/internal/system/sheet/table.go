package sheet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// deepestHeader is how many rows that are not empty may stand above the header.
const deepestHeader = 30

// Two of a Row's Problems.
const (
	tooManyCells = "It has more cells than there are column names. A value that holds the separator needs quotation marks."
	aRemark      = "It reads like a remark, and not like a row of the table."
)

var (
	// datum matches what no column is called: a number, a date, an email address or a web address.
	datum     = lazy.Regexp(`^[-+($€£]?\d[\d\s.,:/()%€-]*$|^\S+@\S+\.\S+$|^https?://`)
	totalWord = lazy.Regexp(`^(?:(?:grand|sub|overall) ?)?(?:totals?|summe|gesamt(?:summe|betrag|ergebnis)?|zwischensumme|totale?s?|totaal|razem|итого|всего|合计|合計|总计|합계)(?: general| generale)?$`)
	// period matches a year, a month or a day.
	period = lazy.Regexp(`^(?:19|20)\d\d(?:[-/]\d\d?){0,2}$|^(?:\d\d?[./]){1,2}(?:19|20)\d\d$`)
	// sumWord is also what a person or a place may be called, so it counts only where the numbers bear it out.
	sumWord = lazy.Regexp(`(?i)^(?:sum|suma|summa|somme|soma|all|σ):?$`)
	rule    = lazy.Regexp(`^[-=:+ ]*(?:---|===)[-=:+ ]*$`)
	unit    = lazy.Regexp(`(?i)^(?:[(\[].{1,12}[)\]]|[-–%$€£¥]|k?g|[ckm]m|m|m?l|min|h|s|usd|eur|gbp|pcs|[dmy]+[-./][dmy]+[-./][dmy]+)$`)
)

func errEmpty() error {
	return api.Errorf(api.BadArgs, "The file has no rows. It needs a row of column names, and the values below it.")
}

func texts(row Row) []string {
	all := make([]string, len(row.Cells))
	for i, c := range row.Cells {
		all[i] = c.Text
	}
	return all
}

func filled(row Row) []Cell { return slices.DeleteFunc(slices.Clone(row.Cells), Cell.empty) }

// header returns the place among the rows of the column names, or -1.
func (g grid) header(o Options) int {
	if o.Header != 0 {
		return slices.IndexFunc(g.rows, func(row Row) bool { return row.Line == o.Header })
	}
	widths := map[int]int{}
	usual := 0
	for _, row := range g.rows[:min(len(g.rows), sampleRows)] {
		width := len(filled(row))
		if widths[width]++; cmp.Or(widths[width]-widths[usual], width-usual) > 0 {
			usual = width
		}
	}
	at, best := -1, []int{}
	for i, row := range g.rows[:min(len(g.rows), deepestHeader)] {
		cells := filled(row)
		known := o.Knows(texts(row))
		data := len(slices.DeleteFunc(cells, func(c Cell) bool { return !isDatum(c) }))
		wide := min(len(filled(row)), usual)
		if data > 0 && known <= data {
			if wide == usual && at >= 0 && best[1] == usual { // the data has begun
				break
			}
			known = 0
		}
		// A title may hold a name that is looked for, but it does not span the table.
		if wide*2 <= usual && known < 2 {
			known = 0
		}
		if score := []int{known, wide}; slices.Compare(score, best) > 0 {
			at, best = i, score
		}
	}
	if at < 0 || best[0] > 0 || !slices.ContainsFunc(g.rows[at].Cells, isDatum) {
		return at
	}
	// The first row that spans the table looks like data. Names may leave a column out, as pandas does its first, or be years.
	for i := max(0, at-1); i <= at && i+1 < len(g.rows); i++ {
		if g.rows[i].names(g.rows[i+1]) {
			return i
		}
	}
	return -1
}

func isDatum(c Cell) bool { return c.Day != "" || datum().MatchString(c.Text) }

func isPeriod(c Cell) bool { return c.Day != "" || period().MatchString(c.Text) }

// names reports whether a row names most columns of the next, and the last: by words, or by several periods above other numbers.
func (row Row) names(next Row) bool {
	var periods, above int
	for i, c := range row.Cells {
		if !isDatum(c) {
			continue
		} else if periods++; !isPeriod(c) {
			return false
		} else if i < len(next.Cells) && len(amounts(next.Cells[i])) > 0 && !isPeriod(next.Cells[i]) {
			above++
		}
	}
	return len(row.Cells) >= len(next.Cells) && len(filled(row))*2 >= len(filled(next)) && (periods == 0 || periods > 1 && above > 0)
}

// table finds the header and the data in a grid.
func (g grid) table(o Options) (*Table, error) {
	if g.err != nil {
		return nil, g.err
	} else if len(g.rows) == 0 {
		return nil, errEmpty()
	}
	t := &Table{Sheet: g.name, Header: NoHeader}
	var head Row
	at := g.header(o)
	if at >= 0 {
		head, t.Header = g.rows[at], g.rows[at].Line
		t.leftOut(g.rows[:at], "above the column names")
	} else if o.Header > 0 {
		return nil, api.Errorf(api.BadArgs, "Row %d is empty, so it cannot hold the column names.", o.Header)
	}
	body := g.rows[at+1:]
	for _, kind := range []struct {
		why string
		is  func(i int) bool
	}{
		{"hidden in the spreadsheet", func(i int) bool { return body[i].hidden }},
		{"the column names again", func(i int) bool { return slices.Equal(texts(body[i]), texts(head)) }},
		{"a line of dashes", func(i int) bool { return rule().MatchString(strings.Join(texts(body[i]), "")) }},
		{"units", func(i int) bool { return i == 0 && len(body) > 1 && holdsUnits(body[0], body[1]) }},
		{"totals", func(i int) bool { return holdsTotals(body[i]) || (i == len(body)-1 && addsUp(body)) }},
	} {
		var kept, dropped []Row
		for i, row := range body {
			if kind.is(i) {
				dropped = append(dropped, row)
			} else {
				kept = append(kept, row)
			}
		}
		body = kept
		t.leftOut(dropped, kind.why)
	}
	if len(body) == 0 {
		return nil, api.Errorf(api.BadArgs, "The file has column names, but no rows below them.")
	} else if len(body) > MaxRows && !g.long {
		return nil, errTooLong()
	}
	t.lay(head, body, g.separator)
	return t, nil
}

func (t *Table) leftOut(rows []Row, why string) {
	const mostNamed = 5
	t.around = append(t.around, slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.hidden })...)
	var lines []string
	for _, row := range rows[:min(len(rows), mostNamed)] {
		lines = append(lines, strconv.Itoa(row.Line))
	}
	switch named := strings.Join(lines, ", "); {
	case len(rows) == 1:
		t.Notes = append(t.Notes, fmt.Sprintf("Row %s is left out: %s.", named, why))
	case len(rows) > mostNamed:
		t.Notes = append(t.Notes, fmt.Sprintf("Rows %s and %d more are left out: %s.", named, len(rows)-mostNamed, why))
	case len(rows) > 1:
		t.Notes = append(t.Notes, fmt.Sprintf("Rows %s are left out: %s.", named, why))
	}
}

// lay names the columns that hold anything, and gives each row a cell for each.
func (t *Table) lay(head Row, body []Row, separator string) {
	used := make([]int, MaxColumns)
	for _, row := range body {
		for i, c := range row.Cells {
			if !c.empty() {
				used[i]++
			}
		}
	}
	var places []int
	for i, n := range used {
		name := ""
		if i < len(head.Cells) {
			name = strings.Join(strings.Fields(head.Cells[i].Text), " ")
		}
		if name == "" && n == 0 {
			continue
		} else if name == "" {
			name = "Column " + Letter(i)
		}
		for slices.Contains(t.Columns, name) {
			name += " (" + Letter(i) + ")"
		}
		t.Columns, places = append(t.Columns, name), append(places, i)
	}
	t.places = places
	remarks := remarksFrom(head, body)
	for i, row := range body {
		switch cells := filled(row); {
		case row.Problem != "":
		case t.Sheet == "" && t.Header != NoHeader && len(row.Cells) > len(head.Cells): // a workbook's cells cannot slip
			row.Problem = tooManyCells
		case separator != "" && len(row.Cells) == 1 && len(head.Cells) > 2 && strings.Count(cells[0].Text, separator) >= len(head.Cells)-1:
			row.Problem = "All its values stand in one pair of quotation marks, and so in one cell. Take those marks away."
		case i >= remarks || (len(cells) == 1 && len(places) > 1 && strings.HasPrefix(cells[0].Text, "# ")):
			row.Problem = aRemark
		}
		cells := make([]Cell, len(places))
		for column, place := range places {
			if place < len(row.Cells) {
				cells[column] = row.Cells[place]
			}
		}
		row.Cells = cells
		t.Rows = append(t.Rows, row)
	}
}

// remarksFrom returns the place of the first remark: they stand below the last row that spans the table, after an empty one.
func remarksFrom(head Row, body []Row) int {
	remarks := len(body)
	for i := len(body) - 1; i > 0 && len(filled(body[i])) == 1 && len(filled(head)) > 1; i-- {
		if body[i].Line > body[i-1].Line+1 {
			remarks = i
		}
	}
	return remarks
}

// holdsUnits reports whether a row has nothing but units, above a row with a number or a date for each.
func holdsUnits(row, next Row) bool {
	for i, c := range row.Cells {
		if !c.empty() && (!unit().MatchString(c.Text) || i >= len(next.Cells) || !strings.ContainsAny(next.Cells[i].Text, "0123456789")) {
			return false
		}
	}
	return true
}

// holdsTotals reports whether a row has a word such as "Total", and else nothing but numbers.
func holdsTotals(row Row) bool {
	at := slices.IndexFunc(row.Cells, func(c Cell) bool { return !c.empty() })
	if at < 0 {
		return false
	}
	first := row.Cells[at].Text
	return len(first) < 24 && !strings.ContainsAny(first, "0123456789") && totalWord().MatchString(Fold(first)) && !slices.ContainsFunc(filled(row)[1:], func(c Cell) bool { return len(amounts(c)) == 0 })
}

// addsUp reports whether the last row has nothing but the sums of its columns, with a sumWord or nothing where the others have text.
func addsUp(body []Row) bool {
	last, above := body[len(body)-1], body[:len(body)-1]
	named := len(filled(last)) > 1 && sumWord().MatchString(filled(last)[0].Text)
	if len(above) < 2 || (!named && len(filled(last)) >= len(filled(above[0]))) {
		return false
	}
	for i, c := range last.Cells {
		if c.empty() || (named && sumWord().MatchString(c.Text)) {
			continue
		}
		sums := func(mark Mark) bool {
			total, read := amounts(c)[mark]
			rest, _ := strconv.ParseFloat(total, 64)
			for _, row := range above {
				if i < len(row.Cells) {
					n, _ := strconv.ParseFloat(amounts(row.Cells[i])[mark], 64) // what is no number adds nothing
					rest -= n
				}
			}
			return read && math.Abs(rest) < 0.011
		}
		if !sums(Point) && !sums(Comma) {
			return false
		}
	}
	return true
}
