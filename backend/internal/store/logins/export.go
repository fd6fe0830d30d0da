package logins

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/sheet"
)

// part is what a column of an export holds.
type part int

const (
	sitePart part = iota
	usernamePart
	passwordPart
	namePart
	totpPart
	kindPart
	archivedPart
)

// parts holds the column names of Firefox, Chrome, Bitwarden and 1Password, in lower case and without spaces or signs.
var parts = map[string]part{
	"url": sitePart, "urls": sitePart, "loginuri": sitePart, "loginurl": sitePart, "website": sitePart, "site": sitePart,
	"username": usernamePart, "loginusername": usernamePart,
	"password": passwordPart, "loginpassword": passwordPart,
	"name": namePart, "title": namePart,
	"otpauth": totpPart, "logintotp": totpPart, "totp": totpPart, "onetimepassword": totpPart,
	"type": kindPart, "archived": archivedPart, "archiveddate": archivedPart,
}

var (
	// mangled is what a spreadsheet leaves of a long number, or of text that it took for a formula.
	mangled = lazy.Regexp(`^-?\d(?:[.,]\d+)?E[+-]\d{2,3}$|^Err:\d{3}$|^#(?:NOME|NOM|NAAM|¿NOMBRE|ИМЯ|NAZWA|NAMN|NAVN)\?$|^#(?:WERT|VALEUR|¡VALOR|VALOR|VALORE)!$`)
	// retyped is what a spreadsheet may have written in a way of its own: a number, a date or a truth value.
	retyped = lazy.Regexp(`^-?\d[\d.,:/% -]*$|^\d{1,2}[-. ]+\pL{3}$|^\pL{3}[- ]\d{2}$|^(?:TRUE|FALSE|WAHR|FALSCH)$`)
)

// export is a password manager's table.
type export struct {
	*sheet.Table
	at map[part]int
	// unsure is set if the encoding is not known, so that only ASCII can be trusted.
	unsure bool
}

func columnsOf(names []string) map[part]int {
	at := map[part]int{}
	for i, name := range slices.Backward(names) {
		if p, known := parts[squeezed(name)]; known {
			at[p] = i
		}
	}
	return at
}

// readExport quotes no cell in an error, not even a column's name: in a file with no header, that is a password.
func readExport(data []byte) (export, error) {
	var (
		e   export
		err error
	)
	options := sheet.Options{KeepSpaces: true, Knows: func(names []string) int { return len(columnsOf(names)) }}
	e.Table, err = sheet.Read(data, options)
	if doubt, ok := errors.AsType[*sheet.Doubt](err); ok && doubt.About == "encoding" { // its answers would show a value
		options.Encoding, e.unsure = "windows-1252", true
		e.Table, err = sheet.Read(data, options)
	}
	if _, ok := errors.AsType[*sheet.Doubt](err); ok {
		return e, api.Errorf(api.BadArgs, "The workbook has several sheets that could hold the logins. Save the right one as CSV.")
	} else if api.HasCode(err, api.BadArgs) && (strings.HasPrefix(strings.TrimSpace(string(data[:min(len(data), 8)])), "{") || strings.HasPrefix(string(data), "PK")) {
		return e, api.Errorf(api.BadArgs, "This file holds no table of logins, and may be a JSON, ZIP or 1PUX export. Export them again as CSV.")
	} else if err != nil {
		return e, err
	}
	e.at = columnsOf(e.Columns)
	for _, needed := range []struct {
		part part
		name string
	}{{passwordPart, "password"}, {sitePart, "url"}, {usernamePart, "username"}} {
		if _, has := e.at[needed.part]; !has {
			return e, api.Errorf(api.BadArgs, "The file has no column “%s”. Give a CSV export of Firefox, Chrome, Bitwarden or 1Password, with its row of column names.", needed.name)
		}
	}
	return e, nil
}

func (e export) cell(r sheet.Row, p part) sheet.Cell {
	if i, has := e.at[p]; has {
		return r.Cells[i]
	}
	return sheet.Cell{}
}

// unfit says why a row's cells are not a login as its manager had it, or nothing.
func (e export) unfit(r sheet.Row) string {
	address, username, password := e.cell(r, sitePart), e.cell(r, usernamePart), e.cell(r, passwordPart)
	padded := func(c sheet.Cell) bool { return c.Exact() != strings.TrimSpace(c.Exact()) }
	spoilt := func(c sheet.Cell) bool { return c.Fault != "" || c.Day != "" || mangled().MatchString(c.Text) }
	const byHand = " Import the export as it was first saved, or add this login by hand."
	switch kind := strings.ToLower(e.cell(r, kindPart).Text); {
	case !slices.Contains([]string{"", "login", "password", "1"}, kind):
		return "It is a note, a card or another item that is no login."
	case !slices.Contains([]string{"", "false", "falsch", "faux", "falso", "no", "0"}, strings.ToLower(e.cell(r, archivedPart).Text)):
		return "It is archived."
	case e.unsure && strings.ContainsFunc(address.Exact()+username.Exact()+password.Exact(), func(r rune) bool { return r > unicode.MaxASCII }):
		return "It has letters beyond ASCII, and the file does not say how they are stored. Save it as “CSV UTF-8”, and import it again."
	case strings.ContainsRune(username.Text+password.Text, unicode.ReplacementChar):
		return "A letter of its username or password was lost in saving." + byHand
	case spoilt(password):
		return "A spreadsheet has turned its password into a number, a date or an error." + byHand
	case spoilt(username):
		return "A spreadsheet has turned its username into a number, a date or an error." + byHand
	case padded(password) && (padded(address) || padded(username)):
		return "Spaces stand around its values, and may or may not be part of the password." + byHand
	}
	return ""
}

// sites returns a row's addresses. Bitwarden joins several with commas, which a query may hold
// too, and a query is the site's or a link's to choose: cut says that what follows one was left out.
func (e export) sites(r sheet.Row) (all []string, cut bool) {
	text := e.cell(r, sitePart).Text
	if name := squeezed(e.Columns[e.at[sitePart]]); name != "loginuri" && name != "urls" {
		return []string{text}, false
	}
	pieces := strings.Split(strings.ReplaceAll(text, "\n", ","), ",")
	inPath := false
	for i, piece := range pieces {
		before, after, hasScheme := strings.Cut(piece, "://")
		if hasScheme || !inPath {
			all, inPath = append(all, piece), strings.Contains(after, "/") || strings.Contains(before, "/")
		}
		if strings.ContainsAny(piece, "?#") {
			return all, strings.Contains(strings.Join(pieces[i+1:], ","), "://")
		}
	}
	return all, false
}
