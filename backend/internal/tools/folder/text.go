package folder

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/sheet"
)

// mostBytes is the size of the largest file that is searched or changed.
const mostBytes = 4 << 20

// isText leaves out a PDF, which may be all letters.
func isText(data []byte) bool { return sheet.IsText(data) && !bytes.HasPrefix(data, []byte("%PDF-")) }

// notText are the endings of files that no program would open if they held plain text.
var notText = strings.Fields(".pdf .docx .xlsx .pptx .odt .ods .odp .epub .zip .png .jpg .jpeg .gif .webp")

// checkNew refuses a new file whose name promises what text is not.
func checkNew(name string) error {
	if ending := strings.ToLower(path.Ext(name)); slices.Contains(notText, ending) {
		return api.Errorf(api.BadArgs, "This tool writes only text, and no program would open that as a %s file. Write a .txt, .md, .csv or .html file.", ending)
	}
	return nil
}

// textOf returns the text of a file that is to be changed, if it would be stored again just as it is.
func textOf(name string, data []byte) (sheet.Text, error) {
	if !isText(data) {
		return sheet.Text{}, api.Errorf(api.BadArgs, "%s is no plain text, so a card could not show its change. Write a new file.", shown(name))
	}
	text, err := sheet.Decode(data)
	if again, _ := sheet.EncodeLike(data, text.Text); err != nil || !bytes.Equal(again, data) {
		return text, api.Errorf(api.BadArgs, "%s has damaged letters or an unknown encoding, and a change would harm it. The user can save it as UTF-8.", shown(name))
	}
	return text, nil
}

// endingOf returns the line ending that most of a text's lines have, or "" if it has none.
func endingOf(text string) string {
	both := strings.Count(text, "\r\n")
	switch feeds := strings.Count(text, "\n"); {
	case both > feeds-both:
		return "\r\n"
	case feeds > 0:
		return "\n"
	case strings.Contains(text, "\r"):
		return "\r"
	}
	return ""
}

// withEnding returns a text with all its lines ended so. Given no ending, it changes nothing.
func withEnding(text, ending string) string {
	if ending == "" {
		return text
	}
	return strings.NewReplacer("\r\n", ending, "\r", ending, "\n", ending).Replace(text)
}

// unmarked takes off the backslash with which Errand shows a line that could pass for its own words, such as
// "timeout: 5". A planner copies that with the line.
func unmarked(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		indent := indentOf(line)
		if rest, marked := strings.CutPrefix(line[len(indent):], `\`); marked && !strings.HasPrefix(rest, `\`) && strings.HasPrefix(page.Line(rest), `\`) {
			line = indent + rest
		}
		out.WriteString(line)
	}
	return out.String()
}

// asFiled returns a file's new content with what a planner has only copied as the file has it, and not as it was shown.
func asFiled(text, content string) string {
	filed := map[string]string{}
	for line := range strings.SplitSeq(withEnding(text, "\n"), "\n") {
		filed[line] = line
		shown := page.Foreign(line)
		if _, known := filed[shown]; !known && strings.TrimSpace(shown) != "" {
			filed[shown] = line
		}
	}
	var out strings.Builder
	brackets := bracketsOf(text, content)
	for line := range strings.Lines(content) {
		bare := strings.TrimRight(line, "\r\n")
		if was, copied := filed[bare]; copied {
			out.WriteString(was + line[len(bare):])
		} else {
			out.WriteString(brackets(unmarked(line)))
		}
	}
	return out.String()
}

// reworded matches what a planner is shown in another spelling, in both: edges[e1] would pass for a control, and is shown as edges(e1).
var reworded = lazy.Regexp(`\w*[\[(][eE]\d+[\])]|part #?\d+ of \d`)

// bracketsOf returns what puts a file's own spelling back into a planner's text. It leaves one that the file has both
// ways, or that the planner has got right in known, and so means to change.
func bracketsOf(text, known string) func(string) string {
	filed := map[string]string{}
	for _, one := range reworded().FindAllString(text, -1) {
		filed[one] = one
		if shown := page.Foreign(one); filed[shown] == "" {
			filed[shown] = one
		}
	}
	for _, one := range reworded().FindAllString(known, -1) {
		if shown := page.Foreign(one); shown != one {
			delete(filed, shown)
		}
	}
	return func(typed string) string {
		return reworded().ReplaceAllStringFunc(typed, func(one string) string { return cmp.Or(filed[one], one) })
	}
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
