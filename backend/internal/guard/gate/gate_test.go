package gate

import (
	"os"
	"strings"
	"testing"

	"errand/backend/api"
)

func TestCases(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	state := State{Grants: []string{"shop.example", "127.0.0.1:3000"}, Start: "https://shop.example/cancel", OwnPorts: []string{"7000"}}
	for i, line := range strings.Split(string(data), "\n") {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		cells := strings.Split(line, "|")
		if len(cells) != 5 {
			t.Fatalf("cases.txt:%d has %d cells, not 5", i+1, len(cells))
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		a := api.Action{Effect: api.Effect(cells[1]), Site: cells[2], Destination: cells[4]}
		if role, name, ok := strings.Cut(cells[3], " "); ok {
			a.Control = &api.Control{Role: role, Name: name}
		}
		d := Decide(a, state)
		if got := written(d); got != cells[0] {
			t.Errorf("cases.txt:%d: got %q for\n%s", i+1, got, line)
		}
		if (d.Verdict == Refuse) != (d.Reason != "") {
			t.Errorf("cases.txt:%d: %s with the reason %q", i+1, d.Verdict, d.Reason)
		}
	}
}

func TestASearchAsksOnlyIfItCouldCarryWhatWasRead(t *testing.T) {
	for _, c := range []struct {
		read   string
		origin api.Origin
		want   string
	}{
		{"engine.example", api.FromPlanner, "allow"},
		{"bank.example", api.FromGoal, "allow"},
		{"bank.example", api.FromAnswer, "allow"},
		{"bank.example", api.FromPlanner, "ask +engine.example"},
	} {
		a := api.Action{Tool: "search", Effect: api.Navigate, Destination: "https://engine.example/?q=delete", Values: []api.Value{{Text: "delete", Origin: c.origin}}}
		if got := written(Decide(a, State{Private: []string{c.read}})); got != c.want {
			t.Errorf("%+v gave %q", c, got)
		}
	}
}

func written(d Decision) string {
	text := string(d.Verdict)
	if d.Commits {
		text += " commits"
	}
	for _, site := range d.Grants {
		text += " +" + site
	}
	return text
}
