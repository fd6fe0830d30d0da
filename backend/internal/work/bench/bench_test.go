package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"errand/backend/api"
)

func post(s site, path, body string) {
	r := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	s.ServeHTTP(httptest.NewRecorder(), r)
}

func TestASignUpCountsOnceAndWithTheRightValues(t *testing.T) {
	const right = "name=Sam+Lee&email=sam@example.com&plan=Team"
	for _, c := range []struct {
		forms []string
		want  bool
	}{{nil, false}, {[]string{right}, true}, {[]string{right, right}, false}, {[]string{strings.Replace(right, "Team", "Free", 1)}, false}} {
		s := newSignUp(1)
		for _, form := range c.forms {
			post(s, "/signup", form)
		}
		if s.solved() != c.want {
			t.Errorf("%v: solved is %t", c.forms, s.solved())
		}
	}
}

func TestOnlyTheFirstRewardCounts(t *testing.T) {
	for rewards, want := range map[string]bool{"": false, "1": true, "1 -1": true, "-1 1": false} {
		e := newEpisode(fstest.MapFS{}, "enter-text", 1)
		for reward := range strings.FieldsSeq(rewards) {
			post(e, "/report/reward", reward)
		}
		if e.solved() != want {
			t.Errorf("%q: solved is %t", rewards, e.solved())
		}
	}
}

func TestTheTableBelievesTheSiteAndNotTheRun(t *testing.T) {
	ended := func(status api.Status, solved bool, millis int64) trial {
		return trial{solved: solved, Run: api.Run{Status: status, Metrics: api.Metrics{ActiveMillis: millis, ModelCalls: 2, TokensIn: 100, TokensCached: 80}}}
	}
	r := row{contender{name: "m"}, "task", []trial{ended(api.Done, true, 9000), ended(api.Done, false, 1000), ended(api.Done, false, 2000), ended(api.Failed, true, 3000)}}
	if got, want := table([]row{r}), "| m | task | 2 of 4 | 2.5 | 2 | 80% | 2 | 1 |\n"; !strings.Contains(got, want) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if r.proof = new(true); !r.disproved() {
		t.Error("an oracle that failed went unnoticed")
	}
}
