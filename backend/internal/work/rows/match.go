package rows

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/sheet"
	"errand/backend/internal/work/routine"
)

// Match says where a parameter's value comes from.
type Match struct {
	Label  string `json:"label"`
	Column string `json:"column,omitempty"`
	// With no Column, it takes the value of the parameter that it Follows, or else this Value, in every row.
	Follows string `json:"follows,omitempty"`
	Value   string `json:"value,omitempty"`
}

// matcher pairs a routine's parameters with columns.
type matcher struct {
	routine api.Routine
	// set and chosen are the request's Set and Columns, by the parameters' own labels.
	set, chosen map[string]string
	// before has the column that each parameter came from last time.
	before map[string]string
}

func newMatcher(r api.Routine, req Request, past past) (matcher, error) {
	m := matcher{routine: r, set: map[string]string{}, chosen: map[string]string{}, before: map[string]string{}}
	for label, column := range req.Columns {
		p, ok := routine.Find(r, label)
		if !ok {
			return m, api.Errorf(api.BadArgs, "The routine “%s” has no parameter “%.100s”. `errand routine show` lists them.", r.Name, label)
		}
		m.chosen[p.Label] = column
	}
	given, err := routine.Prepare(r, req.Set, time.Now())
	if err != nil {
		return m, err
	}
	nextWeek, _ := routine.Prepare(r, req.Set, time.Now().AddDate(0, 0, 7)) // what fits today fits then
	for label, typed := range req.Set {
		p, _ := routine.Find(r, label)
		if value := given.Values[p.Label]; value != nextWeek.Values[p.Label] {
			return m, api.Errorf(api.BadArgs, "“%s” would be another day when the file is given again, and every row would be sent anew. Give “%s” as %s.", typed, p.Label, value)
		}
		if m.set[p.Label] = given.Values[p.Label]; m.chosen[p.Label] != "" {
			return m, api.Errorf(api.BadArgs, "“%s” is given both a column and one value for all rows. Give it one or the other.", p.Label)
		}
		m.chosen[p.Label] = ""
	}
	for _, s := range slices.Backward(past) {
		for i, label := range s.Labels {
			m.before[label] = s.Columns[i]
		}
	}
	return m, nil
}

var (
	bracketed = lazy.Regexp(`[(\[（].*?[)\]）]`)
	filler    = strings.Fields("your the a an of enter please full no nr number required optional")
	// synonyms maps other names for a field to one of them, after the filler is gone.
	synonyms = map[string]string{
		"emailaddress": "email", "mail": "email", "telephone": "phone", "tel": "phone", "mobile": "phone", "mobilephone": "phone",
		"surname": "lastname", "familyname": "lastname", "givenname": "firstname", "forename": "firstname",
		"zip": "postcode", "zipcode": "postcode", "postalcode": "postcode", "town": "city", "qty": "quantity",
		"organisation": "company", "organization": "company", "companyname": "company", "dob": "datebirth", "birthday": "datebirth", "birthdate": "datebirth",
	}
)

func squeezed(name string) string { return strings.ReplaceAll(sheet.Fold(name), " ", "") }

// telling returns the words of a name that tell it from others.
func telling(name string) []string {
	return slices.DeleteFunc(strings.Fields(sheet.Fold(bracketed().ReplaceAllString(name, " "))), func(word string) bool { return slices.Contains(filler, word) })
}

func meaning(name string) string {
	joined := strings.Join(telling(name), "")
	if usual, ok := synonyms[joined]; ok {
		return usual
	}
	return joined
}

// clash reports whether two names say different things in brackets, as "Weight (kg)" and "Weight (lb)" do.
func clash(a, b string) bool {
	inside := func(name string) string { return meaning(sheet.Fold(bracketed().FindString(name))) }
	return inside(a) != "" && inside(b) != "" && inside(a) != inside(b)
}

// likeness is a way in which a column's name can stand for a label: their two keys are alike, and not empty.
type likeness struct {
	label, column func(string) string
	alike         func(label, column string) bool
}

// likenesses lists the closest first. A column that says more than the label, as
// "Company name" does for "Name", may be another thing, and is left to the user.
func (m matcher) likenesses() []likeness {
	same := func(a, b string) bool { return a == b }
	exact := func(name string) string { return name }
	spaced := func(name string) string { return strings.Join(telling(name), " ") }
	chosen := func(label string) string { return m.chosen[label] }
	return []likeness{
		{chosen, exact, same},
		{func(label string) string { return squeezed(chosen(label)) }, squeezed, func(a, b string) bool { return a == b || "column"+a == b }},
		{exact, exact, same},
		{squeezed, squeezed, same},
		{func(label string) string { return squeezed(m.before[label]) }, squeezed, same},
		{meaning, meaning, same},
		{spaced, spaced, func(label, column string) bool {
			return !slices.ContainsFunc(strings.Fields(column), func(word string) bool { return !slices.Contains(strings.Fields(label), word) })
		}},
	}
}

// pair returns the place among the names of each parameter's column, by its label.
// Only the user can give a column to two parameters, or choose between two that are as close.
func (m matcher) pair(names []string) map[string]int {
	const byUser, longestName = 2, 200
	paired, used := map[string]int{}, map[int]bool{}
	for rank, like := range m.likenesses() {
		keys := make([]string, len(names))
		for i, name := range names {
			if len(name) <= longestName {
				keys[i] = like.column(name)
			}
		}
		fits, wanted := map[string][]int{}, map[int]int{}
		for _, p := range m.routine.Parameters {
			_, done := paired[p.Label]
			if _, chosen := m.chosen[p.Label]; done || chosen != (rank < byUser) {
				continue
			}
			label := like.label(p.Label)
			for i, key := range keys {
				if label == "" || key == "" || !like.alike(label, key) {
					continue
				}
				// "Confirm email" would take "Email" by its words, and follows that parameter anyway.
				if rank < byUser || (!used[i] && !clash(p.Label, names[i]) && (label == key || routine.Follows(m.routine, p) == "")) {
					fits[p.Label] = append(fits[p.Label], i)
					wanted[i]++
				}
			}
		}
		for label, places := range fits {
			if len(places) == 1 && (rank < byUser || wanted[places[0]] == 1) {
				paired[label], used[places[0]] = places[0], true
			}
		}
	}
	return paired
}

func (m matcher) knows(names []string) int { return len(m.pair(names)) }

// match returns where each value comes from. While a column is left over, no
// parameter keeps the routine's own value unasked: that would go out in every row.
func (m matcher) match(columns []string) ([]Match, []Doubt, error) {
	paired := m.pair(columns)
	var spare []sheet.Answer
	for i, column := range columns {
		if !slices.Contains(slices.Collect(maps.Values(paired)), i) && !addedByExport(column) {
			spare = append(spare, sheet.Answer{Value: column, Label: column})
		}
	}
	matches, doubts := []Match{}, []Doubt{}
	for _, p := range m.routine.Parameters {
		at, has := paired[p.Label]
		column, chosen := m.chosen[p.Label]
		value, set := m.set[p.Label]
		match := Match{Label: p.Label}
		switch follows := routine.Follows(m.routine, p); {
		case has:
			match.Column = columns[at]
		case column != "":
			return nil, nil, api.Errorf(api.BadArgs, "The file has no column “%s”. It has: %s.", column, strings.Join(columns, ", "))
		case set:
			match.Value = value
		case follows != "":
			match.Follows = follows
		default:
			if match.Value = p.Value; !chosen && len(spare) > 0 {
				doubts = append(doubts, Doubt{sheet.Doubt{About: "column", Question: fmt.Sprintf("Which column holds “%s”?", p.Label), Answers: spare}, p.Label})
			}
		}
		matches = append(matches, match)
	}
	if len(paired) == 0 && len(doubts) == 0 {
		doubts = append(doubts, Doubt{Doubt: sheet.Doubt{About: "column", Question: "No value comes from the file. Which column should be used?", Answers: spare}})
	}
	return matches, doubts, nil
}
