package webhook

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// server gives its answers in turn, and the last for ever. Each is a status, with a Retry-After or without, or "hang".
type server struct {
	answers []string
	began   time.Time
	at      []time.Duration
	titles  []string
	last    string
}

func (s *server) RoundTrip(r *http.Request) (*http.Response, error) {
	answer := s.answers[min(len(s.at), len(s.answers)-1)]
	s.at, s.titles = append(s.at, time.Since(s.began)), append(s.titles, r.Header.Get("Title"))
	if answer == "hang" {
		<-r.Context().Done()
		return nil, r.Context().Err()
	}
	code, after, _ := strings.Cut(answer, " ")
	status, _ := strconv.Atoi(code)
	return &http.Response{StatusCode: status, Header: http.Header{"Retry-After": {after}}, Body: http.NoBody}, nil
}

// sendAll queues so many notices on a fake clock, and waits until the Sender is through with them.
func sendAll(t *testing.T, count int, answers ...string) (s *server) {
	synctest.Test(t, func(t *testing.T) {
		s = &server{answers: answers, began: time.Now()}
		sender := &Sender{Transport: s, Done: func() {}, Report: func(err error, again bool) { s.last = fmt.Sprint(err, again) }}
		for i := range count {
			sender.Queue(t.Context(), Post{Target{Address: "https://push.example/topic"}, Ntfy, Message{Title: strconv.Itoa(i)}})
			synctest.Wait()
		}
		sender.working.Wait()
	})
	return s
}

func TestItTriesAgainOnlyWhereThatMayHelp(t *testing.T) {
	if s := sendAll(t, 1, "hang", "500", "429", "200"); len(s.at) != 4 || s.at[1] < tryLimit || s.last != "<nil> false" {
		t.Errorf("tried at %s, and said %q", s.at, s.last)
	}
	for _, status := range []string{"301", "400", "401", "403", "404", "413"} {
		if s := sendAll(t, 1, status); len(s.at) != 1 || !strings.Contains(s.last, status) {
			t.Errorf("%s: tried at %s, and said %q", status, s.at, s.last)
		}
	}
	if s := sendAll(t, 3, "503"); len(s.at) < 10 || len(s.at) > 60 || slices.Max(s.at) > lifetime || !strings.HasSuffix(s.last, "false") {
		t.Errorf("a dead server was tried at %s, and it said %q", s.at, s.last)
	}
}

func TestItHonoursRetryAfter(t *testing.T) {
	for _, answer := range []string{"429 90", "503 Sat, 01 Jan 2000 00:01:30 GMT"} {
		if s := sendAll(t, 1, answer, "200"); !slices.Equal(s.at, []time.Duration{0, 90 * time.Second}) {
			t.Errorf("%s: tried at %s", answer, s.at)
		}
	}
	if s := sendAll(t, 3, "429 3600", "200"); len(s.at) != 1 || !strings.Contains(s.last, "send less") {
		t.Errorf("told to rest for an hour, it tried at %s, and said %q", s.at, s.last)
	}
}

func TestAFullQueueKeepsTheNewest(t *testing.T) {
	s := sendAll(t, 100, "500", "200")
	if len(s.titles) != mostQueued+1 || s.titles[1] != "0" || s.titles[2] != "81" || s.titles[mostQueued] != "99" {
		t.Errorf("it sent %s", s.titles)
	}
}
