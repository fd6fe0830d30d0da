package sheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/backend/internal/system/xmlattr"
)

type odsRow struct {
	Repeated   int    `xml:"number-rows-repeated,attr"`
	Visibility string `xml:"visibility,attr"`
	// Cells holds the covered ones too, which a merged cell spans.
	Cells []odsCell `xml:",any"`
}

type odsCell struct {
	Repeated   int       `xml:"number-columns-repeated,attr"`
	Spans      int       `xml:"number-rows-spanned,attr"`
	Type       string    `xml:"urn:oasis:names:tc:opendocument:xmlns:office:1.0 value-type,attr"`
	Value      string    `xml:"value,attr"`
	Date       string    `xml:"date-value,attr"`
	Paragraphs []odsText `xml:"p"`
}

// odsText is a paragraph, in which runs of spaces, tabs and line breaks are elements.
type odsText string

func (t *odsText) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	const mostSpaces = 100
	var text strings.Builder
	for depth := 1; depth > 0; {
		token, err := d.Token()
		if err != nil {
			return err
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			times, _ := strconv.Atoi(xmlattr.Get(token, "c"))
			text.WriteString(strings.Repeat(map[string]string{"s": " ", "tab": "\t", "line-break": "\n"}[token.Name.Local], min(max(times, 1), mostSpaces)))
			depth++
		case xml.EndElement:
			depth--
		}
	}
	*t = odsText(text.String())
	return nil
}

func readODS(archive *zip.Reader, like grid) ([]grid, error) {
	content, err := archive.Open("content.xml")
	if err != nil {
		return nil, errOtherKind()
	}
	defer content.Close()
	var (
		sheets []*odsSheet
		style  string
		hidden = map[string]bool{}
	)
	for d := xml.NewDecoder(content); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, errDamaged()
		}
		switch e, _ := token.(xml.StartElement); e.Name.Local {
		case "style":
			style = xmlattr.Get(e, "name")
		case "table-properties":
			hidden[style] = xmlattr.Get(e, "display") == "false"
		case "table":
			sheets = append(sheets, &odsSheet{grid: grid{name: xmlattr.Get(e, "name"), hidden: hidden[xmlattr.Get(e, "style-name")], room: like.room, long: like.long}})
		case "table-row":
			var row odsRow
			if d.DecodeElement(&row, &e) != nil || len(sheets) == 0 {
				return nil, errDamaged()
			}
			if s := sheets[len(sheets)-1]; s.err == nil {
				s.err = s.take(row)
			}
		}
	}
	grids := make([]grid, len(sheets))
	for i, s := range sheets {
		for _, m := range s.merged {
			s.fillDown(m.column, m.top, m.bottom)
		}
		grids[i] = s.grid
	}
	return grids, nil
}

type odsSheet struct {
	grid
	lines  int
	merged []struct{ column, top, bottom int }
}

// take adds a row as often as it is repeated. The empty cells and rows that end a sheet are repeated by the million.
func (s *odsSheet) take(row odsRow) error {
	var cells []Cell
	column := 0
	for _, stored := range row.Cells {
		c, times := stored.cell(), min(max(stored.Repeated, 1), MaxColumns+1)
		if !c.empty() {
			if column+times > MaxColumns {
				return errTooWide(s.lines + 1)
			}
			cells = slices.Concat(cells, make([]Cell, column-len(cells)), slices.Repeat([]Cell{c}, times))
			if stored.Spans > 1 {
				s.merged = append(s.merged, struct{ column, top, bottom int }{column, s.lines + 1, s.lines + stored.Spans})
			}
		}
		column += times
	}
	times := max(row.Repeated, 1)
	for i := 0; i < times && len(cells) > 0; i++ {
		before := len(s.rows)
		if err := s.add(Row{Line: s.lines + 1 + i, Cells: slices.Clone(cells), hidden: row.Visibility == "collapse" || row.Visibility == "filter"}); err != nil {
			return err
		} else if len(s.rows) == before { // it holds nothing but spaces
			break
		}
	}
	s.lines += times
	return nil
}

func (stored odsCell) cell() Cell {
	var lines []string
	for _, p := range stored.Paragraphs {
		lines = append(lines, string(p))
	}
	c := Cell{Text: strings.Join(lines, "\n")}
	switch stored.Type {
	case "date":
		c.Day = stored.Date[:min(len(stored.Date), len(time.DateOnly))]
	case "percentage":
		c.Number = plainNumber(stored.Value, 100)
	case "float", "currency":
		if c.Number = plainNumber(stored.Value, 1); strings.Contains(c.Text, "E+") {
			c.Text = c.Number
		}
	}
	if c.Text == "" {
		c.Text = c.Day + c.Number
	}
	return withLostDigits(c)
}
