package x402

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
)

// Amount is a sum of USDC, in millionths.
type Amount int64

const (
	decimals = 6
	// USDC is one whole coin.
	USDC Amount = 1_000_000
	// Most is the largest Amount that Errand deals with.
	Most = 1_000_000 * USDC
)

var (
	currency = lazy.Regexp(`(?i)^(us\$|\$|usdc?) ?| ?(us\$|\$|usdc?|dollars?)$`)
	plainSum = lazy.Regexp(`^(\d*)(?:[.,](\d*))?$`)
	// A sum with its thousands marked, in the three ways that leave no doubt of its decimal mark.
	groupedSum = lazy.Regexp(`^(?:(\d{1,3}(?:,\d{3})+)\.|(\d{1,3}(?:\.\d{3})+),|(\d{1,3}(?:[ '’]\d{3})+)(?:[.,]|$))(\d*)$`)
	// twoWays matches what is a thousand in one country, and one in another.
	twoWays = lazy.Regexp(`^([1-9]\d{0,2})[.,](\d{3})$`)
)

// String writes the Amount with two decimals or more, and so that ParseAmount reads it in one way only.
func (a Amount) String() string {
	text := fmt.Sprintf("%d.%06d", a/USDC, a%USDC)
	for range decimals - 2 {
		if shorter := strings.TrimSuffix(text, "0"); !twoWays().MatchString(shorter) || strings.HasSuffix(shorter, "0") {
			text = shorter
		}
	}
	return text
}

// ParseAmount reads a sum as people type one: "0.05", "0,05", "$0.05", ".05 USDC".
func ParseAmount(typed string) (Amount, error) {
	if len(typed) > 100 {
		return 0, api.Errorf(api.BadArgs, "That is too long for an amount. Write one like 0.05.")
	}
	text := currency().ReplaceAllString(strings.Join(strings.Fields(page.Drawn(norm.NFKC.String(typed))), " "), "")
	if m := twoWays().FindStringSubmatch(text); m != nil {
		return 0, api.Errorf(api.BadArgs, "%q could mean %s%s or %[2]s.%[3]s0. Write one of those.", typed, m[1], m[2])
	}
	var whole, part string
	if m := plainSum().FindStringSubmatch(text); m != nil {
		whole, part = m[1], m[2]
	} else if m := groupedSum().FindStringSubmatch(text); m != nil {
		whole, part = strings.NewReplacer(",", "", ".", "", " ", "", "'", "", "’", "").Replace(m[1]+m[2]+m[3]), m[4]
	}
	if whole+part == "" {
		return 0, api.Errorf(api.BadArgs, "%q is not an amount of USDC. Write one like 0.05.", typed)
	}
	if part = strings.TrimRight(part, "0"); len(part) > decimals {
		return 0, api.Errorf(api.BadArgs, "USDC has %d decimals, and %q has more. Round it.", decimals, typed)
	}
	n, err := strconv.ParseInt(whole+part+strings.Repeat("0", decimals-len(part)), 10, 64)
	if err != nil || Amount(n) > Most {
		return 0, api.Errorf(api.BadArgs, "An amount may be %d USDC at most.", Most/USDC)
	}
	return Amount(n), nil
}
