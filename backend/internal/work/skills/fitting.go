package skills

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/store/db"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/work/goal"
)

const (
	meaningsDocument = "skill-meanings"
	// mostLoaded is how many skills a goal may name. By description it gets one.
	mostLoaded = 2
)

// A skill fits by the cosine between the goal and its description, and by the words that they share.
// It would rather miss one than load one that is beside the point: a small model follows what it is told.
const (
	// fits is the least score, where each telling word that is shared adds perWord to the cosine.
	fits    = 0.70
	perWord = 0.10
	// With no encoder, enoughWords must be shared.
	enoughWords = 3
	mostWords   = 4
)

// Fitting names the skills that a goal would load.
func (l *Library) Fitting(ctx context.Context, text string) ([]string, error) {
	all, err := l.List(ctx)
	return l.fitting(ctx, all, text), err
}

func (l *Library) fitting(ctx context.Context, all []Skill, text string) (names []string) {
	text = secret.WithoutHandles(text)
	for _, s := range all {
		if s.On && isNamed(s, text) && len(names) < mostLoaded {
			names = append(names, s.Name)
		}
	}
	open := slices.DeleteFunc(slices.Clone(all), func(s Skill) bool { return !s.On || s.ByName })
	if len(names) > 0 || len(open) == 0 {
		return names
	}
	cosines, terms := l.cosines(ctx, all, text), telling(text)
	score := func(s Skill) float64 {
		if cosines == nil {
			return shared(s, terms) / enoughWords
		}
		return (cosines[s.Name] + perWord*min(shared(s, terms), mostWords)) / fits
	}
	scores := map[string]float64{}
	for _, s := range open {
		scores[s.Name] = score(s)
	}
	if best := slices.MaxFunc(open, func(a, b Skill) int { return cmp.Compare(scores[a.Name], scores[b.Name]) }); scores[best.Name] >= 1 {
		return []string{best.Name}
	}
	return nil
}

// isNamed reports whether a goal asks for a skill. A name of one word, such as "review", is also just a word,
// and so needs a slash before it or "skill" beside it.
func isNamed(s Skill, text string) bool {
	folded, name := page.Fold(text), page.Fold(s.Name)
	if !page.HasWords(folded, name) {
		return false
	}
	mark := "/"
	if strings.Contains(s.Name, "-") {
		mark = "/?"
	}
	written := regexp.MustCompile(`(?i)(^|[\s"'“‘(` + "`])" + mark + regexp.QuoteMeta(s.Name) + `($|[\s"'”’),:;!?` + "`" + `]|\.(\s|$))`)
	return written.MatchString(text) || page.HasWords(folded, name+" skill") || page.HasWords(folded, "skill "+name)
}

// stock matches the words with which descriptions say that they apply, whatever they are about.
var stock = lazy.Regexp(`(?i)\b(use[sd]?|using|when(ever)?|users?|asks?|asked|wants?|needs?|mentions?|skills?|this|should|triggers?|helps?|claude|says?|any|other|new)\b`)

// unless matches the part of a description that says what the skill is not for.
var unless = lazy.Regexp(`(?i)\b(do not|don['’]t|never) (use|trigger)\b[^.]*|\bnot (for|when)\b[^.]*`)

// subject is what a skill is about.
func (s Skill) subject() string {
	return strings.ReplaceAll(s.Name, "-", " ") + ": " + unless().ReplaceAllString(s.Description, "")
}

func telling(text string) []string {
	if text = stock().ReplaceAllString(text, " "); goal.Weak(text) {
		return nil
	}
	return slices.DeleteFunc(goal.Terms(text), func(term string) bool { return !strings.ContainsFunc(term, unicode.IsLetter) })
}

// shared counts the goal's terms that a skill's description has. One in its name counts twice.
func shared(s Skill, terms []string) (n float64) {
	name, about := telling(strings.ReplaceAll(s.Name, "-", " ")), telling(s.subject())
	for _, term := range terms {
		if slices.Contains(name, term) {
			n += 2
		} else if slices.Contains(about, term) {
			n++
		}
	}
	return n
}

// cosines returns how near a text is to each skill, or nil where there is no encoder. It downloads none.
func (l *Library) cosines(ctx context.Context, all []Skill, text string) map[string]float64 {
	meanings := l.meanings(ctx, all)
	if meanings == nil {
		return nil
	}
	vectors, err := l.config.Encoder.Embed(ctx, text)
	if err != nil {
		return nil
	}
	cosines := map[string]float64{}
	for _, s := range all {
		for i, b := range meanings[keyOf(s)] {
			cosines[s.Name] += float64(vectors[0][i]) * (float64(b) - 128) / scale
		}
	}
	return cosines
}

// scale spreads the numbers of a vector of length 1 over a byte. Hardly any is beyond a quarter.
const scale = 400

func keyOf(s Skill) string {
	sum := sha256.Sum256([]byte(s.subject()))
	return hex.EncodeToString(sum[:12])
}

// meanings returns each skill's vector by its key, and works out and stores those that are new. Words alone will do if that fails.
func (l *Library) meanings(ctx context.Context, all []Skill) map[string][]byte {
	if !l.config.Encoder.Ready() {
		return nil
	}
	var kept map[string][]byte
	_ = db.Load(ctx, l.config.DB, meaningsDocument, &kept) // they are worked out again
	meanings, missing := map[string][]byte{}, map[string]string{}
	for _, s := range all {
		if meanings[keyOf(s)] = kept[keyOf(s)]; kept[keyOf(s)] == nil {
			missing[keyOf(s)] = s.subject()
		}
	}
	for _, key := range slices.Sorted(maps.Keys(missing)) {
		vectors, err := l.config.Encoder.Embed(ctx, missing[key])
		if err != nil {
			return nil
		}
		for _, x := range vectors[0] {
			meanings[key] = append(meanings[key], byte(min(255, max(0, math.Round(128+scale*float64(x))))))
		}
	}
	if len(missing) > 0 {
		_ = db.Save(ctx, l.config.DB, meaningsDocument, meanings) // as above
	}
	return meanings
}
