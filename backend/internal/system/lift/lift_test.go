package lift_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errand/backend/internal/system/lift"
	"errand/backend/internal/system/secret"
)

var mark = regexp.MustCompile(`⟦(.*?)⟧|⟪(.*?)⟫|⦃(.*?)⦄`)

// check lifts a text without its marks, and wants just what they mark lifted.
func check(t *testing.T, marked string, lifted func(*secret.Set, string) string) {
	t.Helper()
	var want []secret.Secret
	wantText := mark.ReplaceAllStringFunc(marked, func(m string) string {
		s := secret.Secret{Handle: fmt.Sprintf("SECRET_%02d", len(want)+1), Text: mark.ReplaceAllString(m, "$1$2$3"), Kind: secret.Password}
		if s.Text = strings.ReplaceAll(s.Text, "%40", "@"); strings.HasPrefix(m, "⟪") {
			s.Kind = secret.Number
		} else if strings.HasPrefix(m, "⦃") {
			s.Kind = secret.Code
		}
		want = append(want, s)
		return s.Handle
	})
	set := &secret.Set{}
	if got := lifted(set, mark.ReplaceAllString(marked, "$1$2$3")); got != wantText || !slices.Equal(set.All(), want) {
		t.Errorf("%s\nbecame %q with %v", marked, got, set.All())
	}
}

func goals(t testing.TB) []string {
	data, err := os.ReadFile("testdata/goals.txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
}

func TestGoals(t *testing.T) {
	for _, goal := range goals(t) {
		check(t, goal, lift.Goal)
	}
}

func TestReplies(t *testing.T) {
	for question, replies := range map[string][]string{
		"What is your password?":                {"⟦sunshine⟧", "⟦two words.⟧", "⟦password=1⟧", `"⟦a b⟧"`, "it's ⟦hunter2⟧", "The password is ⟦hunter2⟧", "I don't know"},
		"Wie lautet dein Passwort?":             {"⟦geheim⟧"},
		"What is the code that was sent to you": {"⦃839 201⦄"},
		"What are your username and password?":  {"sam / ⟦sunshine⟧", "sam:⟦hunter2⟧", "user sam, password ⟦hunter2⟧, thanks"},
		"What is the CVV?":                      {"⟪123⟫"},
		"Which card?":                           {"⟪4242424242424242⟫", "the blue one"},
		"Shall I reset your password?":          {"yes", "No, leave it"},
		"Where shall the password reset go?":    {"sam@example.com"},
		"What is your zip code?":                {"94103"},
		"Which day?":                            {"Friday", "Friday, and my PIN is ⦃4821⦄"},
	} {
		for _, reply := range replies {
			check(t, reply, func(set *secret.Set, text string) string { return lift.Reply(set, question, text) })
		}
	}
}

func FuzzNoSecretStaysInItsGoal(f *testing.F) {
	for _, goal := range goals(f) {
		f.Add(mark.ReplaceAllString(goal, "$1$2$3"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		set := &secret.Set{}
		lift.Reply(&secret.Set{}, text, text)
		if goal := lift.Goal(set, text); set.Redact(goal) != goal {
			t.Errorf("%q became %q", text, goal)
		}
	})
}

func TestAGoalThatWasLiftedCannotRunAgain(t *testing.T) {
	for _, marked := range goals(t) {
		goal := lift.Goal(&secret.Set{}, mark.ReplaceAllString(marked, "$1$2$3"))
		if stale := lift.StaleHandle(goal) != ""; stale != mark.MatchString(marked) {
			t.Errorf("%q: stale is %t", goal, stale)
		}
	}
	if got := lift.StaleHandle("Add the variable SECRET_01"); got != "" {
		t.Errorf("got %s", got)
	}
}
