package site

import (
	"strings"
	"testing"

	"errand/backend/api"
)

func TestSiteOfAnAddress(t *testing.T) {
	for address, want := range map[string]string{
		"https://www.shop.example/cart?x=1":  "shop.example",
		"HTTPS://SHOP.Example.:8443":         "shop.example",
		"https://a.b.shop.co.uk/":            "shop.co.uk",
		"https://sam.github.io/":             "sam.github.io",
		"http://intranet/":                   "intranet",
		"blob:https://shop.example/1234":     "shop.example",
		"http://localhost:3000/":             "localhost:3000",
		"http://127.0.0.1:80/":               "127.0.0.1",
		"http://0x7f.1:3000/":                "127.0.0.1:3000",
		"http://[0:0:0:0:0:0:0:1]:3000/":     "[::1]:3000",
		"https://bücher.example/":            "xn--bcher-kva.example",
		"https://shоp.example/":              "xn--shp-ted.example", // a Cyrillic о
		"https://shop.example.evil.example/": "evil.example",
		"https://shop.example@evil.example/": "evil.example",
		`https://evil.example\@shop.example`: "evil.example",
		"https://evil.example#@shop.example": "evil.example",
		"https://evil。example/":              "evil.example",
		"file:///etc/hosts":                  "",
		"javascript://shop.example/%0a1":     "",
		"about:blank":                        "",
		"shop.example":                       "",
		"":                                   "",
	} {
		if got := Of(address); got != want {
			t.Errorf("%q is of %q, want %q", address, got, want)
		}
	}
}

func TestSitesThatAGoalNames(t *testing.T) {
	for goal, want := range map[string]string{
		"Buy tea on shop.example.":                               "shop.example",
		"Compare (www.shop.example) with “tea.co.uk”, please":    "shop.example tea.co.uk",
		"See [this](https://a.shop.example/x) and SHOP.example!": "shop.example",
		"Open localhost:3000/admin or 192.168.1.1":               "localhost:3000 192.168.1.1",
		"Read https://notes.md and www.notes.zip":                "notes.md notes.zip",
		"Go to shop.example—then stop":                           "shop.example",
		"What is shop.example's address? Or tea.example’s…":      "shop.example tea.example",
		"Open https://shop.example/?next=https://evil.example":   "shop.example",
		"Open https://shop.example/a,evil.example":               "shop.example",

		"Write to sam@example.com or <kim@mail.example>":     "",
		"Write to sam.co@example.com, mailto:a@b.example":    "",
		`Write to "sam.co"@example.com`:                      "",
		"Upload report.pdf, notes.md, photos.zip and run.sh": "",
		`Upload docs/shop.com or C:\files\shop.com`:          "",
		"It costs 10.50, e.g. in version 1.2.3. Ask Mr.Lee":  "",
		"Use ftp://files.example or file:///shop.example":    "",
	} {
		if got := strings.Join(Named(goal), " "); got != want {
			t.Errorf("%q names %q, want %q", goal, got, want)
		}
	}
}

func TestAnAddressKeepsItsOwnPunctuation(t *testing.T) {
	got := strings.Join(Addresses("Read https://wiki.example/Go_(game), then (see https://map.example/@1,2)."), " ")
	if want := "https://wiki.example/Go_(game) https://map.example/@1,2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEmails(t *testing.T) {
	got := strings.Join(Emails("To 'Sam+x@Example.com', o'neil@b.example. Not @sam, nor a@b."), " ")
	if want := "sam+x@example.com o'neil@b.example"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	const base = "https://shop.example/a/b"
	for typed, want := range map[string]string{
		"tea.example":                  "https://tea.example/",
		" <HTTP://Tea.example/A> \r\n": "http://tea.example/A",
		"“tea.example:8443/x y”":       "https://tea.example:8443/x%20y",
		"localhost:3000":               "http://localhost:3000/",
		"127.0.0.1:3000/x":             "http://127.0.0.1:3000/x",
		"/cart":                        "https://shop.example/cart",
		"../c?d=1":                     "https://shop.example/c?d=1",
		"//tea.example":                "https://tea.example/",
		"about:blank":                  "about:blank",
	} {
		if got, err := Resolve(typed, base); got != want {
			t.Errorf("%q gave %q, %v; want %q", typed, got, err, want)
		}
	}
	for typed, want := range map[string]api.Code{
		"": api.BadArgs, "/cart": api.BadArgs, "two words": api.BadArgs, "http://": api.BadArgs, "tea.example:99999": api.BadArgs,
		"tea.example/" + strings.Repeat("a", MaxURL): api.TooLarge,
	} {
		if got, err := Resolve(typed, ""); !api.HasCode(err, want) {
			t.Errorf("%.30q gave %.30q, %v; want %s", typed, got, err, want)
		}
	}
}

func TestWhichHostsAreThisComputer(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "a.localhost.": true, "127.8.0.1:80": true, "[::1]:80": true, "[::ffff:127.0.0.1]": true, "0.0.0.0": true,
		"localhost.evil.example": false, "127.0.0.1.evil.example": false, "notlocalhost": false, "192.168.1.1": false, "": false,
	} {
		if IsLocal(host) != want {
			t.Errorf("%q: want %t", host, want)
		}
	}
}
