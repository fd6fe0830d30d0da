package loose

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/search"
)

func TestATextHoldsWhatPeopleTypeForIt(t *testing.T) {
	for _, c := range []struct {
		text, typed string
		holds       bool
	}{
		{"Größe", "GROSS", true}, {"Cafe\u0301", "fé", true}, {"Łódź", "lodz", true}, {"Ærø", "aero", true}, {"İSTANBUL, ILICA", "istanbul, ılıca", true},
		{"ΟΔΌΣ", "οδος", true}, {"ёлка", "ЕЛК", true}, {"ＡＢＣ ﬁn", "abc fin", true}, {"東京タワー", "たわ", true}, {"ｶﾞｽ", "ガス", true}, {"한국어", "국", true},
		{"مُحَمَّـد", "محمد", true}, {"שָׁלוֹם", "שלום", true}, {"٢٠٢٧", "027", true}, {"soft\u00adware\x00s", "softwares", true}, {"bad \xff byte", "byte", true},
		{"कुल", "कल", false}, {"one\ntwo", "onetwo", false}, {"a-b", "ab", false}, {"100%", "1_0", false},
	} {
		if got := strings.Contains(Fold(c.text), Fold(c.typed)); got != c.holds {
			t.Errorf("%q holds %q: %t", c.text, c.typed, got)
		}
	}
}

// Unicode's collation is the measure, for the alphabets of Europe and Vietnam, and for kana.
func TestLettersThatCollateAlikeFoldAlike(t *testing.T) {
	collation := search.New(language.Und, search.Loose)
	var letters []string
	for _, block := range [][2]rune{{'A', 0x17f}, {0x386, 0x3ce}, {0x400, 0x45f}, {0x490, 0x491}, {0x1ea0, 0x1ef9}, {'ぁ', 'ゔ'}, {'ァ', 'ヴ'}} {
		for r := block[0]; r <= block[1]; r++ {
			if unicode.IsLetter(r) {
				letters = append(letters, string(r))
			}
		}
	}
	for _, typed := range letters {
		pattern := collation.CompileString(typed)
		for _, letter := range letters {
			if _, end := pattern.IndexString(letter, search.Anchor); end == len(letter) && Fold(letter) != Fold(typed) {
				t.Errorf("%s folds to %q, and %s to %q", letter, Fold(letter), typed, Fold(typed))
			}
		}
	}
}
