package sheet

import (
	"archive/zip"
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"errand/backend/api"
	"errand/backend/internal/system/xmlattr"
)

// What a cell and a merged area count for, beside their text. The library compares each area with every other.
const (
	cellBytes  = 16
	mergeBytes = 1000
)

// room is what is left of MaxUnzipped for a workbook once all is written out that it repeats, shares or passes over.
// A few bytes can stand for millions of cells, or put one long text into each.
type room int

// take counts cells against the room. A nil one is that of a text file, which holds all that it stands for.
func (r *room) take(cells ...Cell) error {
	if r == nil {
		return nil
	}
	for _, c := range cells {
		*r -= room(cellBytes + len(c.Text))
	}
	if *r < 0 {
		return errUnpacks()
	}
	return nil
}

func errUnpacks() error {
	return api.Errorf(api.TooLarge, "The workbook unpacks to more than %d MB. Save the sheet that you need as CSV.", MaxUnzipped>>20)
}

// extent sums up what the library would make of an xlsx file, which it does before it hands over any row.
type extent struct {
	bytes int
	// shared has the length of each shared text, and uses counts the cells that name it.
	shared []int
	uses   map[int]int
}

func extentOf(archive *zip.Reader) int {
	e := extent{uses: map[int]int{}}
	for _, part := range archive.File {
		if content, err := part.Open(); err == nil { // the library reports what is damaged
			e.scan(content)
			_ = content.Close()
		}
	}
	for i, length := range e.shared {
		e.bytes += length * e.uses[i]
	}
	return e.bytes
}

func (e *extent) scan(part io.Reader) {
	var (
		line, column int
		// inText is set in the part that has the shared texts, and isShared in a cell that names one.
		inText, isShared bool
	)
	for d := xml.NewDecoder(part); e.bytes <= MaxUnzipped; {
		token, err := d.RawToken()
		if err != nil {
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch token.Name.Local {
			case "si":
				e.shared, inText = append(e.shared, 0), true
			case "row":
				next, _ := strconv.Atoi(xmlattr.Get(token, "r"))
				passed := max(min(next, excelize.TotalRows)-line, 1)
				e.bytes, line, column = e.bytes+passed, line+passed, 0
			case "c":
				if line == 0 { // a chart or the order of calculation, and no sheet
					continue
				}
				next, _, _ := excelize.CellNameToCoordinates(xmlattr.Get(token, "r"))
				passed := max(next-column, 1)
				e.bytes, column, isShared = e.bytes+passed*cellBytes, column+passed, xmlattr.Get(token, "t") == "s"
			case "mergeCell":
				e.bytes += mergeBytes
			}
		case xml.CharData:
			if inText {
				e.shared[len(e.shared)-1] += len(token)
			} else if i, err := strconv.Atoi(strings.TrimSpace(string(token))); isShared && err == nil {
				e.uses[i]++
			}
		}
	}
}
