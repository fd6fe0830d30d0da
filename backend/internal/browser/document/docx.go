package document

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/xmlattr"
)

const (
	// mostXML is how much a Word document's text may unpack to. Its pictures are never unpacked.
	mostXML = 64 << 20
	// deepest is far deeper than Word nests tables and text boxes.
	deepest = 400
	// mostOwed holds the bars for more empty cells than a row can have.
	mostOwed = 300
)

var errDeep = errors.New("nested too deeply")

// gap is owed between the paragraphs of one cell.
const gap = "\x00"

// Word is the text of a docx file.
type Word struct {
	Text string
	// Hidden is set where text was left out that a reader of the document would not see.
	Hidden bool
}

// ReadWord returns the body of a docx file, and then its notes, headers and footers. Tracked changes count as accepted.
func ReadWord(data []byte) (Word, error) {
	damaged := api.Errorf(api.BadArgs, "The Word document is damaged, or not whole. Open it in Word, and save it again.")
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return Word{}, damaged
	}
	var size uint64 // package zip refuses a part that is longer than it says
	parts := map[string][]*zip.File{}
	for _, part := range archive.File {
		if dir, name := path.Split(strings.ToLower(part.Name)); dir == "word/" {
			kind := strings.TrimRight(strings.TrimSuffix(name, ".xml"), "0123456789")
			parts[kind] = append(parts[kind], part)
			if size += min(part.UncompressedSize64, mostXML+1); size > mostXML {
				return Word{}, api.Errorf(api.TooLarge, "The Word document unpacks to more than %d MB of text. Save the part that is needed by itself.", mostXML>>20)
			}
		}
	}
	w := &wordReader{}
	for _, part := range parts["styles"] {
		if decodePart(part, func(d *xml.Decoder) error { return d.Decode(&w.styles) }) != nil {
			return Word{}, damaged
		}
	}
	w.styles.index()
	var sections []string
	for _, kind := range []string{"document", "footnotes", "endnotes", "header", "footer"} {
		for _, part := range parts[kind] {
			if decodePart(part, w.read) != nil {
				return Word{}, damaged
			}
			text := strings.TrimSpace(w.out.String())
			if w.out.Reset(); text != "" && kind != "document" {
				text = "(" + kind + ")\n" + text
			}
			if text != "" && !slices.Contains(sections, text) {
				sections = append(sections, text)
			}
		}
	}
	return Word{Text: strings.Join(sections, "\n"), Hidden: w.hidden}, nil
}

func decodePart(part *zip.File, decode func(*xml.Decoder) error) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return decode(xml.NewDecoder(content))
}

// wordReader turns WordprocessingML into lines.
type wordReader struct {
	styles styles
	out    strings.Builder
	// paper is the colour of the page, which the body names for all parts.
	paper  string
	hidden bool
	// owed is the mark of a heading or a list, or the bar between cells. It is written only if text follows.
	owed string
}

// scope is what holds within an element.
type scope struct {
	look
	name   string
	inCell bool
}

func (w *wordReader) read(d *xml.Decoder) error {
	stack := []scope{{look: w.styles.base}}
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch at := &stack[len(stack)-1]; token := token.(type) {
		case xml.StartElement:
			if done, err := w.whole(d, token, at); err != nil {
				return err
			} else if len(stack) > deepest {
				return errDeep
			} else if !done {
				stack = append(stack, w.enter(token, *at))
			}
		case xml.CharData:
			if at.name == "t" {
				w.write(at.look, string(token))
			}
		case xml.EndElement:
			w.leave(*at)
			stack = stack[:len(stack)-1]
		}
	}
}

// whole takes in an element that holds no text to read, and reports whether it was one.
func (w *wordReader) whole(d *xml.Decoder, e xml.StartElement, at *scope) (bool, error) {
	switch e.Name.Local {
	case "del", "moveFrom", "Fallback", "sdtPr", "rt": // a Fallback repeats its Choice
		return true, d.Skip()
	case "pPr", "rPr", "tcPr", "tblPr":
		var p properties
		err := d.DecodeElement(&p, &e)
		at.look = w.styles.apply(at.look, p)
		if e.Name.Local == "pPr" && !at.inCell {
			w.owed = w.styles.mark(p)
		}
		return true, err
	}
	return false, nil
}

func (w *wordReader) enter(e xml.StartElement, in scope) scope {
	switch in.name = e.Name.Local; in.name {
	case "background":
		w.paper = xmlattr.Get(e, "color")
	case "tc":
		in.inCell = true
	case "txbxContent": // its shape has a fill of its own
		in.fill = anyColour
	case "tab":
		w.write(in.look, "\t")
	case "noBreakHyphen":
		w.write(in.look, "-")
	case "br", "cr":
		w.leave(scope{name: "p", inCell: in.inCell})
	case "footnoteReference", "endnoteReference":
		w.write(in.look, "[^"+xmlattr.Get(e, "id")+"]")
	case "footnote", "endnote":
		if xmlattr.Get(e, "type") == "" {
			w.out.WriteString("[^" + xmlattr.Get(e, "id") + "]")
		}
	}
	return in
}

func (w *wordReader) leave(s scope) {
	switch {
	case s.name == "tc" && len(w.owed) < mostOwed:
		w.owed = strings.TrimSuffix(w.owed, gap) + " | "
	case s.name == "p" && s.inCell:
		if w.owed == "" {
			w.owed = gap
		}
	case s.name == "p" || s.name == "tr":
		w.owed = ""
		if text := w.out.String(); text != "" && !strings.HasSuffix(text, "\n") {
			w.out.WriteByte('\n')
		}
	}
}

func (w *wordReader) write(l look, text string) {
	if !l.seen(w.paper) {
		w.hidden = w.hidden || strings.TrimSpace(text) != ""
		return
	}
	w.out.WriteString(strings.ReplaceAll(w.owed, gap, " ") + text)
	w.owed = ""
}
