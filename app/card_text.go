package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"errand/backend/api"
	"errand/internal/effects"
)

const (
	// A value is folded beyond so many characters or lines.
	foldChars, foldLines = 200, 4
	// A diff is folded beyond so many lines.
	diffLines = 40
	// A card with more lines than this may not fit the screen.
	crowded = 12
	// goesOn starts each further line of a value, so that none can pass for a field.
	goesOn  = "    ¦ "
	flagged = "found in text that reads like instructions to a model"
)

var upToPath = regexp.MustCompile(`^[^/]*//[^/?#]*`)

// columns returns the width of the terminal that a file is, or 0.
func columns(f *os.File) int {
	width, _, _ := term.GetSize(int(f.Fd()))
	return width
}

// cardText shows a card, with long values folded unless whole is set. Each line
// has a bar before it, so no value can pass for a prompt. Where it all goes
// comes last, since a terminal keeps the end in view.
func cardText(card api.Card, whole bool, width int) string {
	s := sheet{whole: whole}
	s.card(card)
	var out strings.Builder
	for _, line := range s.lines {
		out.WriteString("│ " + strings.Join(wrapped(line, width-len("| ")), "\n│ ") + "\n")
	}
	return out.String()
}

// folds reports whether cardText leaves any of a card out.
func folds(card api.Card) bool {
	var s sheet
	s.card(card)
	return s.folded
}

// wrapped breaks a line before the terminal would, which would let a value start a line of its own.
func wrapped(line string, width int) []string {
	if width <= 2*len(goesOn) {
		return []string{line}
	}
	lines, used := []string{""}, 0
	fit := func(piece string, wide int) {
		if used+wide > width {
			lines, used = append(lines, goesOn), uniseg.StringWidth(goesOn)
		}
		lines[len(lines)-1] += piece
		used += wide
	}
	for word := range strings.SplitAfterSeq(line, " ") {
		if wide := uniseg.StringWidth(word); wide <= width-len(goesOn) {
			fit(word, wide)
			continue
		}
		for letters := uniseg.NewGraphemes(word); letters.Next(); {
			fit(letters.Str(), letters.Width())
		}
	}
	return lines
}

// sheet gathers the lines of a card.
type sheet struct {
	lines         []string
	whole, folded bool
}

func (s *sheet) add(line string) {
	s.lines = append(s.lines, strings.Split(strings.ReplaceAll(strings.ReplaceAll(plain(line), "│", "|"), "\n", "\n"+goesOn), "\n")...)
}

func (s *sheet) fact(lead, text string) {
	if text != "" {
		s.add(lead + ": " + oneLine(text))
	}
}

func (s *sheet) card(card api.Card) {
	s.add(oneLine(card.Title))
	for _, reason := range card.Reasons {
		switch {
		case card.Kind == api.Handoff:
			s.add(oneLine(reason))
		case slices.ContainsFunc(card.Actions, func(a api.Action) bool { return slices.Contains(a.Warnings, reason) }):
			s.fact("WARNING", reason)
		case storeOf(card) != "": // these say what approving does. A sentence to a line fits the tray's menu
			for sentence := range strings.SplitAfterSeq(reason, ". ") {
				s.add(oneLine(sentence))
			}
		default:
			s.fact("Why", reason)
		}
	}
	for _, detail := range card.Details {
		s.fact("Choices for “"+oneLine(detail.Question)+"”", strings.Join(detail.Options, ", "))
	}
	if len(card.Actions) == 1 && card.Actions[0].Effect == api.Spend {
		s.bill(card.Fields)
	} else if len(card.Actions) < 2 {
		s.values("  ", card.Fields)
	}
	for i, a := range card.Actions {
		indent := ""
		if len(card.Actions) > 1 {
			indent = "     "
			s.add(fmt.Sprintf("%3d. %s", i+1, oneLine(sentenceOf(card, i))))
			if i+1 < len(card.Actions) && typesFor(a, card.Actions[i+1]) {
				s.add(indent + "Types values shown below. The page can read what is typed.")
			} else {
				s.values(indent, slices.DeleteFunc(slices.Clone(a.Values), func(v api.Value) bool { return v.Hidden }))
			}
		}
		s.values(cmp.Or(indent, "  "), slices.DeleteFunc(slices.Clone(a.Values), func(v api.Value) bool { return !v.Hidden }))
		s.action(indent, a)
	}
	if s.folded || len(s.lines) > crowded {
		s.fact("Email addresses in all this", s.fold(strings.Join(card.Recipients, ", ")))
		s.fact("Site", card.Site)
	}
	s.fact("Lets this run use", strings.Join(card.Grants, ", "))
	s.fact("Asked by the MCP client", card.Client)
	if !slices.ContainsFunc(card.Actions, outsideTheBrowser) {
		s.fact("Browser profile", card.Profile)
	}
	s.fact("In the loan of", card.Loan)
}

func outsideTheBrowser(a api.Action) bool {
	return effects.Outside(a) || a.Effect == api.Spend || a.Effect == api.ReadPrivate
}

// storeOf returns the Store that a card asks to read, or "".
func storeOf(card api.Card) api.Store {
	if len(card.Actions) == 0 {
		return ""
	}
	return card.Actions[0].Store
}

// bill lists the terms of a payment from the wallet. They are Errand's own reading of the bill, and none is folded.
func (s *sheet) bill(terms []api.Value) {
	for _, v := range terms {
		if v.Flagged {
			v.Text += "  (WARNING: " + flagged + ")"
		}
		s.fact("  "+oneLine(v.Label), v.Text)
	}
}

// typesFor reports whether an Action only types what the next one shows anyway.
func typesFor(a, next api.Action) bool {
	return a.Effect == api.Input && len(a.Values) > 0 && !slices.ContainsFunc(a.Values, func(v api.Value) bool { return !slices.Contains(next.Values, v) })
}

func sentenceOf(card api.Card, i int) string {
	if i < len(card.Sentences) {
		return card.Sentences[i]
	}
	return card.Actions[i].Tool
}

func (s *sheet) action(indent string, a api.Action) {
	if a.Effect == api.Pay && !slices.ContainsFunc(a.Values, isTotal) {
		s.add(indent + "Errand found no total. Check the amount on the page.")
	}
	if c := a.Control; c != nil && c.Name != "" && a.Method == "" && (a.Effect == api.Send || a.Effect == api.Pay || a.Effect == api.ReleaseSecret) {
		s.fact(indent+"Presses", strings.TrimSuffix("“"+c.Name+"” near “"+c.Row+"”", " near “”"))
	}
	lead := "To"
	switch {
	case a.Method != "" && a.Effect == api.CallTool:
		lead = a.Method + " request to"
	case a.Method != "":
		lead = "The page's " + a.Method + " request goes to"
	case a.Effect == api.Spend:
		lead = "Buys"
	}
	host := upToPath.FindString(a.Destination) // its end says whose it is, so it is never folded
	s.fact(indent+lead, host+s.fold(a.Destination[len(host):]))
}

func isTotal(v api.Value) bool {
	return v.Field == api.OrderField && v.Label == "Total"
}

// values lists the long ones first, so that they push no short one off the screen.
func (s *sheet) values(indent string, values []api.Value) {
	for _, long := range []bool{true, false} {
		for _, v := range values {
			if (start(v.Text) != v.Text) == long {
				s.value(indent, v)
			}
		}
	}
}

// value never folds a command, since its end may be what matters.
func (s *sheet) value(indent string, v api.Value) {
	label := indent + oneLine(v.Label)
	lines := strings.Split(strings.TrimSuffix(v.Text, "\n"), "\n")
	switch {
	case v.Field == api.CommandField:
		s.add(label + notes(v) + ": " + v.Text)
	case v.Field != api.DiffField:
		s.add(label + ": " + s.fold(v.Text) + notes(v))
	case s.whole || len(lines) <= diffLines && len(v.Text) <= diffLines*foldChars:
		s.add(label + notes(v) + ":\n" + strings.Join(lines, "\n"))
	default:
		s.folded = true
		shown := fmt.Sprintf("%.*s", diffLines*foldChars, strings.Join(lines[:min(len(lines), diffLines)], "\n"))
		s.add(fmt.Sprintf("%s%s:\n%s\n… [%s more characters]", label, notes(v), shown, humanize.Comma(int64(len([]rune(v.Text[len(shown):]))))))
	}
}

func start(text string) string {
	lines := strings.SplitN(fmt.Sprintf("%.*s", foldChars, text), "\n", foldLines+1)
	return strings.Join(lines[:min(len(lines), foldLines)], "\n")
}

func (s *sheet) fold(text string) string {
	shown := start(text)
	if s.whole || shown == text {
		return text
	}
	s.folded = true
	return fmt.Sprintf("%s… [%s more characters]", shown, humanize.Comma(int64(len([]rune(text[len(shown):])))))
}

// notes says what the user should know of a value: above all, that they did not give it.
func notes(v api.Value) string {
	if v.Field == api.FileField || v.Field == api.FixedField { // neither is sent anywhere
		v.Origin = ""
	}
	all := slices.DeleteFunc([]string{
		map[bool]string{true: "hidden field"}[v.Hidden],
		map[api.Origin]string{
			api.FromPage: "from " + cmp.Or(v.Host, "the page"), api.FromPlanner: map[bool]string{true: "chosen", false: "written"}[v.Field == api.OptionField] + " by the model",
			api.FromMemory: "from memory", api.FromMail: "from your mail", api.FromCalendar: "from your calendar", api.FromFile: "from a file",
			api.FromTool:      "from a tool's result",
			api.FromGenerator: "made by Errand, and kept in your saved logins",
		}[v.Origin],
		map[api.Number]string{api.CardNumber: "card number", api.IDNumber: "ID number"}[v.Holds],
		map[bool]string{true: "secret"}[v.Secret != "" && v.Holds == ""],
		map[bool]string{true: "WARNING: " + flagged}[v.Flagged],
	}, func(note string) bool { return note == "" })
	if len(all) == 0 {
		return ""
	}
	return "  (" + strings.Join(all, "; ") + ")"
}
