package settings

import (
	"strings"
	"testing"

	"errand/backend/api"
)

func TestASiteIsTakenAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"shop.example": "shop.example", " WWW.Shop.Example. ": "shop.example", "https://www.shop.example:8443/a?b#c": "shop.example",
		"shop.example:8443": "shop.example", "mail.shop.example/in": "mail.shop.example", "*.shop.example": "shop.example",
		"https://*.shop.example/*": "shop.example", "Bücher.example": "xn--bcher-kva.example", "https://bank.example@evil.example/": "evil.example",
		"127.0.0.1:3000": "127.0.0.1:3000", "http://LOCALHOST:3000/x": "localhost:3000", "[::1]:81": "[::1]:81", "localhost": "localhost",
		"www.com": "www.com", "www.co.uk": "www.co.uk", "http://intranet/": "intranet",
		"": "", "facebook": "", "two words.example": "", "sam@shop.example": "", "file:///etc": "", "/cart": "", "a..example": "", "shop.*": "",
		strings.Repeat("a.", 200) + "example": "",
	} {
		if got, err := RuleHost(typed); got != want || api.HasCode(err, api.BadArgs) != (want == "") {
			t.Errorf("%.40q gives %q, %v; want %q", typed, got, err, want)
		}
	}
}
