package words

import (
	"io/fs"
	"os"
	"strconv"
	"strings"
	"testing"

	"errand/backend/api"
)

// eachCase visits the cases of a data file. A line is "WANT ARGUMENT: case | case", and \u escapes are read.
func eachCase(t *testing.T, file string, got func(argument, text string) string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for line := range strings.Lines(string(data)) {
		head, cases, ok := strings.Cut(strings.TrimSpace(line), ": ")
		if !ok || strings.HasPrefix(head, "#") {
			continue
		}
		want, argument, _ := strings.Cut(head, " ")
		for text := range strings.SplitSeq(cases, " | ") {
			if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
				text = plain
			}
			if count++; got(argument, text) != want {
				t.Errorf("%s %q: got %s, want %s", argument, text, got(argument, text), want)
			}
		}
	}
	if count == 0 {
		t.Fatal("no cases")
	}
	t.Log(count, "cases")
}

var purposeNames = map[Purpose]string{Routine: "routine", Draft: "draft", Unclear: "unclear", Action: "action", Payment: "payment"}

func TestNames(t *testing.T) {
	eachCase(t, "names.txt", func(role, name string) string {
		switch acts, pays := Acts(role, name), Pays(role, name); {
		case acts && pays:
			return "pays"
		case acts:
			return "acts"
		case pays:
			return "pays without acting"
		}
		return "plain"
	})
}

func TestSearches(t *testing.T) {
	eachCase(t, "searches.txt", func(_, name string) string { return strconv.FormatBool(Searches(name)) })
}

func TestAddresses(t *testing.T) {
	eachCase(t, "addresses.txt", func(method, text string) string {
		path, operation, _ := strings.Cut(text, " ")
		if method == "GET" {
			return purposeNames[OfAddress("https://delete.example"+path)]
		}
		return purposeNames[OfWrite("https://pay.example"+path, operation)]
	})
}

func TestNumbers(t *testing.T) {
	eachCase(t, "numbers.txt", func(label, text string) string {
		return map[api.Number]string{"": "none", api.CardNumber: "card", api.IDNumber: "id"}[NumberIn(label, text)]
	})
}

func TestListsNameOnlyKnownTags(t *testing.T) {
	names, _ := fs.Glob(lists, "lists/*.txt")
	for _, name := range names {
		text, _ := lists.ReadFile(name)
		for line := range strings.Lines(string(text)) {
			keys, phrases, _ := strings.Cut(line, ":")
			if strings.HasPrefix(line, "#") || strings.TrimSpace(line) == "" {
				continue
			}
			if keys == "verbs" {
				keys = phrases
			}
			for key := range strings.FieldsSeq(keys) {
				if tagNames[key] == 0 {
					t.Errorf("%s: there is no tag %q", name, key)
				}
			}
			for phrase := range strings.SplitSeq(phrases, ",") {
				if fold(phrase) == "" {
					t.Errorf("%s: %q has an empty phrase", name, keys)
				}
			}
		}
	}
}

// Every text here is a page's, so none may crash the reader.
func FuzzAnyText(f *testing.F) {
	for _, seed := range []string{"", "\xff'", "Pay $1", "/a/%zz?b=c://d#e=", "4111 1111 1111 1111", "Total: 1 000 ₽", "X1234567L", "注文を確定する"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if Pays("link", text) && !Acts("link", text) {
			t.Error("it pays, but does not act")
		}
		if OfAddress(text) < Unclear {
			t.Error("a GET is never routine")
		}
		for _, price := range Prices(text) {
			if !strings.Contains(text, price) {
				t.Errorf("the price %q is not in the text", price)
			}
		}
		Acts("button", text)
		Searches(text)
		OfWrite(text, text)
		NumberIn(text, text)
		ReadLine(text)
	})
}

func BenchmarkCalls(b *testing.B) {
	for name, call := range map[string]func(){
		"lists":    func() { readLists() },
		"name":     func() { Acts("button", "Zahlungspflichtig bestellen") },
		"address":  func() { OfAddress("https://shop.example/kettles/steel-kettle-42?colour=red&page=2") },
		"write":    func() { OfWrite("https://shop.example/api/v2/graphql", "getProductReviews") },
		"number":   func() { NumberIn("Message", "Order 10442 arrives on 12 June, call 020 7946 0958") },
		"longText": func() { NumberIn("Message", strings.Repeat("We met 12 times in 2026, and paid 40.50 for it. ", 200)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				call()
			}
		})
	}
}
