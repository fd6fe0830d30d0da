package words

import (
	"strconv"
	"strings"
)

// Each of these gets a number of the right shape, without its separators.

func digitAt(s string, i int) int { return int(s[i] - '0') }

// weighted sums the first digits, each times its weight.
func weighted(s string, weights ...int) (sum int) {
	for i, weight := range weights {
		sum += digitAt(s, i) * weight
	}
	return sum
}

func luhn(s string) bool {
	sum := 0
	for i := range len(s) {
		d := digitAt(s, len(s)-1-i) << (i % 2)
		sum += d/10 + d%10
	}
	return sum%10 == 0
}

func verhoeff(s string) bool {
	const (
		product = "0123456789" + "1234067895" + "2340178956" + "3401289567" + "4012395678" +
			"5987604321" + "6598710432" + "7659821043" + "8765932104" + "9876543210"
		permutation = "1576283094"
	)
	check := 0
	for i := range len(s) {
		d := digitAt(s, len(s)-1-i)
		for range i % 8 {
			d = digitAt(permutation, d)
		}
		check = digitAt(product, check*10+d)
	}
	return check == 0
}

func validSSN(s string) bool {
	return s[:3] != "000" && s[:3] != "666" && s[3:5] != "00" && s[5:] != "0000"
}

func validChinese(s string) bool {
	return "10X98765432"[weighted(s, 7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2)%11] == s[17]
}

func validCPF(s string) bool {
	return strings.Count(s, s[:1]) < len(s) &&
		weighted(s, 10, 9, 8, 7, 6, 5, 4, 3, 2)*10%11%10 == digitAt(s, 9) &&
		weighted(s, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2)*10%11%10 == digitAt(s, 10)
}

func validSpanish(s string) bool {
	if i := strings.IndexByte("XYZ", s[0]); i >= 0 {
		s = strconv.Itoa(i) + s[1:]
	}
	n, err := strconv.Atoi(s[:8])
	return err == nil && "TRWAGMYFPDXBNJZSQVHLCKE"[n%23] == s[8]
}

func validFrench(s string) bool {
	s = strings.Replace(strings.Replace(s, "2A", "19", 1), "2B", "18", 1) // Corsica
	n, err := strconv.ParseInt(s, 10, 64)
	return err == nil && 97-n/100%97 == n%100
}

// validGerman checks that just one digit stands two or three times, and ISO 7064's MOD 11,10.
func validGerman(s string) bool {
	repeated, check := 0, 10
	for i := range 10 {
		if n := strings.Count(s[:10], strconv.Itoa(i)); n > 3 {
			return false
		} else if n > 1 {
			repeated++
		}
		check = ((check+digitAt(s, i)+9)%10 + 1) * 2 % 11
	}
	return repeated == 1 && (11-check)%10 == digitAt(s, 10)
}

func validJapanese(s string) bool {
	return (11-weighted(s, 6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2)%11)%11%10 == digitAt(s, 11)
}

func validSNILS(s string) bool {
	return weighted(s, 9, 8, 7, 6, 5, 4, 3, 2, 1)%101%100 == weighted(s[9:], 10, 1)
}

func validTurkish(s string) bool {
	return weighted(s, 7, 9, 7, 9, 7, 9, 7, 9, 7)%10 == digitAt(s, 9) && weighted(s, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)%10 == digitAt(s, 10)
}

func validPESEL(s string) bool { return weighted(s, 1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1)%10 == 0 }
