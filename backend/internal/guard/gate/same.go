package gate

import (
	"html"
	"slices"
	"strings"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

var (
	// An amount is a number with no more than a sign and a currency around it.
	amount  = lazy.Regexp(`^(?:[A-Z]{3}|\p{Sc}|[A-Z]{1,2}\$)?\s*(-?)\s*\p{Sc}?([1-9]\d{0,2}(?:[,.'\x{a0}\x{202f} ]\d{3})+|\d*)(?:[.,](\d+))?\s*(?:[A-Z]{3}|\p{Sc})?$`)
	phone   = lazy.Regexp(`^\(?\d[\d ()./-]{7,}$`)
	isoDay  = lazy.Regexp(`^(\d{4})-(\d\d)-(\d\d)(T.*)?$`)
	numbers = lazy.Regexp(`\d+`)
	tags    = lazy.Regexp(`</?[a-zA-Z][a-zA-Z0-9]*(\s+(class|style|dir)="[^"]*")*\s*/?>`)
)

// Same reports whether what is sent is what was shown, but for case, spacing
// and punctuation. In an amount or an email address, punctuation counts.
func Same(shown, sent string) bool {
	shown, sent = strings.TrimSpace(shown), strings.TrimSpace(sent)
	a, b := amountOf(shown), amountOf(sent)
	switch {
	case a != "" && b != "":
		return a == b
	case strings.EqualFold(shown, sent):
		return true
	case isTruth(shown):
		return isTrue(shown) == isTrue(sent) && isTruth(sent)
	case strings.Contains(shown, "@") && !strings.ContainsAny(shown, " ,;\n"):
		return false
	case phone().MatchString(shown) && strings.HasPrefix(sent, "+") && len(nameKey(sent)) <= len(nameKey(shown))+3: // it has gained its country's code
		return strings.HasSuffix(nameKey(sent), strings.TrimPrefix(nameKey(shown), "0"))
	case sameDay(shown, sent) || sameDay(sent, shown):
		return true
	}
	// An editor sends its text as HTML. A tag that leads somewhere is left in, and differs.
	return nameKey(shown) == nameKey(sent) || nameKey(shown) == nameKey(html.UnescapeString(tags().ReplaceAllString(sent, "")))
}

func isTrue(s string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1", "checked"}, page.Fold(s))
}

func isTruth(s string) bool {
	return isTrue(s) || slices.Contains([]string{"", "false", "no", "off", "0", "null"}, page.Fold(s))
}

// amountOf writes an amount in one way, and returns "" for anything else.
func amountOf(s string) string {
	m := amount().FindStringSubmatch(s)
	if m == nil || m[2]+m[3] == "" {
		return ""
	}
	return m[1] + strings.TrimLeft(strings.Join(numbers().FindAllString(m[2], -1), ""), "0") + "." + strings.TrimRight(m[3], "0")
}

// sameDay reports whether other has just the numbers of an ISO date, in any order.
func sameDay(iso, other string) bool {
	m := isoDay().FindStringSubmatch(iso)
	if m == nil {
		return false
	}
	if n := isoDay().FindStringSubmatch(other); n != nil {
		return slices.Equal(m[1:4], n[1:4]) && (m[4] == "" || n[4] == "" || strings.HasPrefix(n[4], m[4]))
	}
	parts := [2][]string{m[1:4], numbers().FindAllString(other, -1)}
	for _, list := range parts {
		for i := range list {
			list[i] = strings.TrimLeft(list[i], "0")
		}
		slices.Sort(list)
	}
	return slices.Equal(parts[0], parts[1])
}
