package arm

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
)

// The modifier keys, as the debugger numbers them.
const (
	alt = 1 << iota
	control
	meta
	shift
)

// Chord is one key, with the modifiers held while it is pressed.
type Chord struct {
	// key and code are the DOM's names, number is the old keyCode, and glyph is WebDriver's name.
	key, code, glyph string
	number, held     int
}

func namedKey(name string) (Chord, bool) {
	if full, ok := map[string]string{
		"return": "enter", "esc": "escape", "del": "delete", "up": "arrowup", "down": "arrowdown", "left": "arrowleft", "right": "arrowright",
	}[name]; ok {
		name = full
	}
	for _, k := range []struct {
		key    string
		number int
		glyph  rune
	}{
		{"Backspace", 8, 0xE003}, {"Tab", 9, 0xE004}, {"Enter", 13, 0xE006}, {"Escape", 27, 0xE00C},
		{"PageUp", 33, 0xE00E}, {"PageDown", 34, 0xE00F}, {"End", 35, 0xE010}, {"Home", 36, 0xE011},
		{"ArrowLeft", 37, 0xE012}, {"ArrowUp", 38, 0xE013}, {"ArrowRight", 39, 0xE014}, {"ArrowDown", 40, 0xE015}, {"Delete", 46, 0xE017},
	} {
		if strings.EqualFold(k.key, name) {
			return Chord{key: k.key, code: k.key, number: k.number, glyph: string(k.glyph)}, true
		}
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(name, "f")); err == nil && strings.HasPrefix(name, "f") && n >= 1 && n <= 12 {
		key := "F" + strconv.Itoa(n)
		return Chord{key: key, code: key, number: 111 + n, glyph: string(rune(0xE030 + n))}, true
	}
	return character(' '), name == "space"
}

func character(r rune) Chord {
	c := Chord{key: string(r), glyph: string(r)}
	switch upper := unicode.ToUpper(r); {
	case upper >= 'A' && upper <= 'Z':
		c.code, c.number = "Key"+string(upper), int(upper)
	case r >= '0' && r <= '9':
		c.code, c.number = "Digit"+string(r), int(r)
	case r == ' ':
		c.code, c.number = "Space", ' '
	}
	return c
}

// typable leaves out line breaks, and the private characters that WebDriver takes for Enter and its kin.
func typable(r rune) bool { return !unicode.In(r, unicode.Cc, unicode.Co) }

// ParseChord reads a key as people write it: "Enter", "a", "Ctrl+A", "shift+tab".
func ParseChord(written string) (Chord, error) {
	held, name := 0, strings.TrimSpace(written)
	if written == " " {
		name = "space"
	}
	for {
		first, rest, _ := strings.Cut(name, "+")
		bit := map[string]int{"alt": alt, "option": alt, "ctrl": control, "control": control, "meta": meta, "cmd": meta, "shift": shift}[strings.ToLower(strings.TrimSpace(first))]
		if bit == 0 || rest == "" {
			break
		}
		held, name = held|bit, strings.TrimSpace(rest)
	}
	c, known := namedKey(strings.ToLower(strings.ReplaceAll(name, " ", "")))
	if r, size := utf8.DecodeRuneInString(name); !known && size > 0 && size == len(name) && typable(r) {
		if held&^shift != 0 && held&shift == 0 {
			r = unicode.ToLower(r)
		}
		c, known = character(r), true
	}
	if !known {
		return c, api.Errorf(api.BadArgs, "%s is no key. Name one, such as Enter, Escape, Tab, ArrowDown, a or Control+a.", page.Quote(page.Clip(written, 40)))
	}
	c.held = held
	return c, nil
}

// Typing returns the keys that type text.
func Typing(text string) []Chord {
	var chords []Chord
	for _, r := range text {
		if typable(r) {
			chords = append(chords, character(r))
		}
	}
	return chords
}

// Key returns the key's DOM name.
func (c Chord) Key() string { return c.key }

// Shortcut reports whether Control, Alt or Meta is held.
func (c Chord) Shortcut() bool { return c.held&^shift != 0 }

// text is what the key types.
func (c Chord) text() string {
	switch {
	case c.Shortcut():
	case c.key == "Enter":
		return "\r"
	case utf8.RuneCountInString(c.key) == 1:
		return c.key
	}
	return ""
}

func (c Chord) modifierGlyphs() []string {
	var glyphs []string
	for i, glyph := range []string{"\uE00A", "\uE009", "\uE03D", "\uE008"} {
		if c.held&(1<<i) != 0 {
			glyphs = append(glyphs, glyph)
		}
	}
	return glyphs
}

// Press presses keys on whatever has the focus in a frame. It is for use inside Step.
func (t *Tab) Press(ctx context.Context, f *page.Frame, chords ...Chord) error {
	err := t.arm.input.keys(ctx, t, f, chords)
	if !errors.Is(err, errNoChannel) {
		return interrupted(err)
	}
	for _, c := range chords {
		args := params{
			"key": c.key, "code": c.code, "keyCode": c.number,
			"altKey": c.held&alt != 0, "ctrlKey": c.held&control != 0, "metaKey": c.held&meta != 0, "shiftKey": c.held&shift != 0,
		}
		if err := t.in(ctx, f, "press", args, nil); err != nil {
			return interrupted(err)
		}
	}
	return nil
}
