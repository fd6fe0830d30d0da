package sheet

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"errand/backend/internal/system/lazy"
)

// Mark is the sign that stands before a number's decimals.
type Mark string

// The marks.
const (
	Point Mark = "point"
	Comma Mark = "comma"
)

var (
	currencyCode = lazy.Regexp(`(?i)^(?:usd|eur|gbp|chf|cad|aud|[a-z]{1,2}\$)|(?:usd|eur|gbp|chf|cad|aud|kr\.?|zł|kč)$`)
	// pointed is a number with a decimal point. Its thousands are grouped by three, or as in India.
	pointed = lazy.Regexp(`^(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(?:[eE]([-+]?\d\d?))?$`)
)

// Numbers reads a column as numbers, written like -1234.5, with "" for a cell that is none.
// mark is used only if the column does not show its own, and else a *Doubt is returned.
func (t *Table) Numbers(column int, mark Mark) ([]string, error) {
	all := readColumn(t, column, amounts)
	values, open := settle(all, mark)
	if open < 0 {
		return values, nil
	}
	label := func(mark Mark) string {
		if whole, decimals, has := strings.Cut(all[open][mark], "."); has {
			return whole + " and " + decimals + " thousandths"
		}
		return all[open][mark] + ", a whole number"
	}
	return values, &Doubt{
		About: "decimal", Question: t.where(open, column) + ". Which number is that?",
		Answers: []Answer{{string(Point), label(Point)}, {string(Comma), label(Comma)}},
	}
}

// amounts returns what a cell means by each Mark. It passes over a currency and a per cent sign.
func amounts(c Cell) readings[Mark] {
	if c.Number != "" {
		return readings[Mark]{Point: c.Number, Comma: c.Number}
	}
	const longest = 40
	if c.Day != "" || len(c.Text) > longest || !strings.ContainsFunc(c.Text, unicode.IsDigit) {
		return nil
	}
	text := strings.NewReplacer("−", "-", "–", "-", "’", "'").Replace(currencyCode().ReplaceAllString(norm.NFKC.String(c.Text), ""))
	bare := func(s string) string {
		return strings.TrimFunc(s, func(r rune) bool { return r == ' ' || r == '%' || unicode.Is(unicode.Sc, r) })
	}
	text, sign := bare(text), ""
	for _, around := range [][2]string{{"(", ")"}, {"-", ""}, {"", "-"}, {"+", ""}} {
		if len(text) > 1 && strings.HasPrefix(text, around[0]) && strings.HasSuffix(text, around[1]) {
			if text = bare(text[len(around[0]) : len(text)-len(around[1])]); around[0] != "+" {
				sign = "-"
			}
			break
		}
	}
	found := readings[Mark]{}
	for mark, written := range map[Mark]string{Point: text, Comma: strings.NewReplacer(",", ".", ".", ",").Replace(text)} {
		m := pointed().FindStringSubmatch(written)
		if m == nil || m[1]+m[2] == "" {
			continue
		}
		number := cmp.Or(strings.TrimLeft(strings.NewReplacer(",", "", " ", "", "'", "").Replace(m[1]), "0"), "0")
		if m[2] != "" {
			number += "." + m[2]
		}
		if m[3] != "" {
			number = plainNumber(number+"e"+m[3], 1)
		}
		found[mark] = sign + number
	}
	return found
}

// plainNumber writes a stored number times factor without an exponent, and in
// the 15 digits that a spreadsheet keeps. It returns "" for what is no number.
func plainNumber(stored string, factor float64) string {
	n, err := strconv.ParseFloat(stored, 64)
	if err != nil || strings.ContainsAny(stored, "nNxX_") {
		return ""
	}
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n*factor, 'e', 14, 64), 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}
