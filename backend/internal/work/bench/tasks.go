package main

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"errand/backend/api"
	"errand/backend/internal/work/demo"
)

// task makes a fresh site for each run of a seed.
type task struct {
	name string
	site func(seed int) site
}

// site serves one run, and judges it.
type site interface {
	http.Handler
	// start is the path of the first page.
	start() string
	// problem may be called once that page has been read.
	problem(snapshot string) (problem, error)
	solved() bool
}

// problem is a goal, and the one call that meets it.
type problem struct {
	goal     string
	solution api.Call
}

const signUpName = "sign-up"

func taskNames() []string {
	return append([]string{signUpName}, slices.Sorted(maps.Keys(miniwobSolutions()))...)
}

func findTasks(names []string, miniwobPath string) ([]task, error) {
	openPages := sync.OnceValues(func() (fs.FS, error) { return miniwobPages(miniwobPath) })
	var tasks []task
	for _, name := range names {
		if name == signUpName {
			tasks = append(tasks, task{name, newSignUp})
			continue
		}
		if !slices.Contains(taskNames(), name) {
			return nil, fmt.Errorf("there is no task %q: choose among %s", name, strings.Join(taskNames(), ", "))
		}
		pages, err := openPages()
		if err != nil {
			return nil, err
		}
		tasks = append(tasks, task{name, func(seed int) site { return newEpisode(pages, name, seed) }})
	}
	return tasks, nil
}

// signUp is the demo of that name. It is solved if the server got the form once, with these values.
type signUp struct {
	*demo.Site
	name, email, plan string
}

// newSignUp gives seed 1 the demo's own goal, and draws the values of the others.
func newSignUp(seed int) site {
	s := signUp{demo.NewSite("signup"), "Sam Lee", "sam@example.com", "Team"}
	if seed == 1 {
		return s
	}
	dice := rand.New(rand.NewPCG(uint64(seed), 0)) //nolint:gosec // it has to repeat
	draw := func(among ...string) string { return among[dice.IntN(len(among))] }
	first := draw("Ada", "Bruno", "Chen", "Dana", "Emeka", "Farah", "Greta", "Hiro", "Ines", "Jonas", "Kavya", "Luis")
	last := draw("Abara", "Berg", "Costa", "Dubois", "Evans", "Fischer", "Gupta", "Haddad", "Ito", "Novak", "O'Neill", "van Dijk")
	letters := strings.NewReplacer("'", "", " ", "").Replace(last)
	s.name, s.plan = first+" "+last, draw("Free", "Team", "Business")
	s.email = strings.ToLower(draw(first, first+"."+letters, first[:1]+letters, fmt.Sprint(letters, dice.IntN(100)))) +
		"@" + draw("example.com", "example.org", "mail.example.net")
	return s
}

func (signUp) start() string { return "/" }

func (s signUp) problem(string) (problem, error) {
	return problem{
		goal: fmt.Sprintf("Sign up for the %s plan as %s, %s", s.plan, s.name, s.email),
		solution: call("fill", map[string]any{"submit": "Create account", "fields": []map[string]string{
			{"label": "Full name", "value": s.name}, {"label": "Email", "value": s.email}, {"label": "Plan", "value": s.plan},
		}}),
	}, nil
}

func (s signUp) solved() bool {
	got := s.Received()
	return len(got) == 1 && maps.EqualFunc(got[0].Form, url.Values{"name": {s.name}, "email": {s.email}, "plan": {s.plan}}, slices.Equal)
}
