package words

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"errand/backend/internal/system/lazy"
)

// nationalID is a kind of number that is known without a label. Those that are
// only a run of 9 to 12 digits (BSN, My Number, INN) look like too many phone
// and order numbers: one in ten has the right check digit. They need a label.
type nationalID struct {
	shape *regexp.Regexp
	// valid gets the letters and digits alone.
	valid func(string) bool
	// common marks a shape that a phone or order number has too, so that such a label outweighs it.
	common bool
}

const monthDay = `(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`

var nationalIDs = sync.OnceValue(func() []nationalID {
	id := func(shape string, valid func(string) bool, common bool) nationalID {
		return nationalID{regexp.MustCompile(`^(?:` + shape + `)$`), valid, common}
	}
	always := func(string) bool { return true }
	return []nationalID{
		id(`\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}`, validSSN, true),
		id(`[1-79]\d\d[- ]\d{3}[- ]\d{3}`, luhn, true),                                              // Canada: SIN
		id(`[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]`, always, true),            // United Kingdom: NINO
		id(`[1-8]\d{5} ?(?:19|20)\d\d`+monthDay+` ?\d{3}[\dX]`, validChinese, false),                // China: resident ID
		id(`[2-9]\d{3}[- ]\d{4}[- ]\d{4}`, verhoeff, true),                                          // India: Aadhaar
		id(`[A-Z]{3}[ABCFGHJLPT][A-Z]\d{4}[A-Z]`, always, true),                                     // India: PAN
		id(`\d{3}\.\d{3}\.\d{3}-\d\d`, validCPF, false),                                             // Brazil
		id(`\d{9}-?\d\d`, validCPF, true),                                                           // Brazil, unformatted
		id(`[A-Z]{4}\d\d`+monthDay+`[HMX][A-Z]{5}[A-Z\d]\d`, always, false),                         // Mexico: CURP
		id(`(?:\d\d\.?\d{3}\.?\d{3}|[XYZ]-?\d{7})[- ]?[A-Z]`, validSpanish, true),                   // Spain: DNI and NIE
		id(`[12] ?\d\d ?(?:0[1-9]|1[0-2]) ?(?:\d\d|2[AB]) ?\d{3} ?\d{3} ?\d\d`, validFrench, false), // France: NIR
		id(`[1-9]\d ?\d{3} ?\d{3} ?\d{3}`, validGerman, true),                                       // Germany: Steuer-ID
		id(`[A-Z]{3} ?[A-Z]{3} ?\d\d[A-EHLMPRST][0-7]\d ?[A-Z][\dL-V]{3}[A-Z]`, always, false),      // Italy: codice fiscale
		id(`\d{4}[- ]\d{4}[- ]\d{4}`, validJapanese, true),                                          // Japan: My Number
		id(`\d\d`+monthDay+`-[1-8]\d{6}`, always, true),                                             // Korea: RRN, with no check digit since 2020
		id(`\d{3}-\d{3}-\d{3}[- ]\d\d`, validSNILS, false),                                          // Russia
		id(`[1-9]\d{10}`, validTurkish, true),                                                       // Turkey: TCKN
		id(`\d\d(?:[02][1-9]|[13][0-2])(?:0[1-9]|[12]\d|3[01])\d{5}`, validPESEL, true),             // Poland
		// Indonesia: NIK. A province, a place, and a date of birth with 40 added to a woman's day.
		id(`(?:1[1-9]|21|3[1-6]|5[1-3]|6[1-5]|7[1-6]|8[12]|9[1-6])[0-37]\d[0-5]\d(?:[04][1-9]|[1256]\d|[37][01])(?:0[1-9]|1[0-2])\d\d0\d{3}`, always, true),
	}
})

const (
	shortestID, longestID = 9, 21
	// mostGroups is how many groups an ID is written in, at most.
	mostGroups = 7
)

// holdsNationalID tries each stretch of whole words that is no part of a longer number.
func holdsNationalID(field terms, text string) bool {
	words := wordsOfID().FindAllStringIndex(text, -1)
	digit := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9' }
	for i, first := range words {
		start := first[0]
		if digit(start) && start > 0 && (text[start-1] == '+' || text[start-1] == ' ' && digit(start-2) && grouped(text[start:])) {
			continue
		}
		for _, last := range words[i:min(len(words), i+mostGroups)] {
			end := last[1]
			if end-start > longestID {
				break
			}
			candidate := text[start:end]
			if len(candidate) < shortestID || !mostlyDigits(candidate) ||
				strings.Contains(candidate, " ") && digit(end-1) && digit(end+1) && text[end] == ' ' {
				continue
			}
			for _, id := range nationalIDs() {
				if id.shape.MatchString(candidate) && id.valid(bare(candidate)) && (!id.common || !named(field, text[:start]).is(tagOtherLabel)) {
					return true
				}
			}
		}
	}
	return false
}

// mostlyDigits spares the patterns what no ID looks like. A PAN has the fewest digits, four, and no spaces.
func mostlyDigits(s string) bool {
	digits := countDigits(s)
	return digits >= 4 && (!strings.Contains(s, " ") || digits >= 6 && digits*3 >= len(s))
}

func countDigits(s string) (n int) {
	for _, r := range s {
		if unicode.IsDigit(r) {
			n++
		}
	}
	return n
}

// wordsOfID matches letters and digits, and the dashes and dots between digits.
var wordsOfID = lazy.Regexp(`(?:\d[-.]\b|[A-Z\d])+`)

// grouped reports whether the text starts with a group that is too short to be a number by itself.
func grouped(text string) bool {
	return strings.Contains(text[:min(len(text), shortestID)], " ")
}

func bare(s string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" -.", r) {
			return -1
		}
		return r
	}, s)
}
