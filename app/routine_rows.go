package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"errand/backend/api"
	"errand/backend/client"
)

// mostRowsBytes is one more than the backend takes, so that it can say that a file is too large.
const mostRowsBytes = 10<<20 + 1

// rowsRequest is the backend's rows.Request.
type rowsRequest struct {
	Routine  string             `json:"routine"`
	File     string             `json:"file"`
	Data     []byte             `json:"data"`
	Sheet    string             `json:"sheet,omitempty"`
	Encoding string             `json:"encoding,omitempty"`
	Header   int                `json:"header,omitempty"`
	Dates    string             `json:"dates,omitempty"`
	Decimal  string             `json:"decimal,omitempty"`
	Columns  map[string]string  `json:"columns,omitempty"`
	Set      map[string]string  `json:"set,omitempty"`
	Again    string             `json:"again,omitempty"`
	URL      string             `json:"url,omitempty"`
	Profile  string             `json:"profile,omitempty"`
	Files    string             `json:"files,omitempty"`
	Planner  *api.PlannerChoice `json:"planner,omitempty"`
}

// rowsFlags are those that run a routine for each row of a file.
type rowsFlags struct {
	own          *pflag.FlagSet
	req          rowsRequest
	path, header string
	columns      []string
	preview      bool
}

func (f *rowsFlags) register(flags *pflag.FlagSet) {
	f.own = pflag.NewFlagSet("rows", pflag.ContinueOnError)
	f.own.StringVar(&f.path, "rows", "", "run it once for each row of a CSV, xlsx or ods `file`, or of stdin for -")
	f.own.BoolVar(&f.preview, "preview", false, "with --rows: show each row's values and problems, and run nothing")
	f.own.StringArrayVar(&f.columns, "column", nil, "with --rows: take a parameter from a column, as `LABEL=COLUMN`")
	f.own.StringVar(&f.req.Sheet, "sheet", "", "with --rows: the `name` of the workbook's sheet")
	f.own.StringVar(&f.header, "header", "", "with --rows: the `row` of the column names, or none")
	f.own.StringVar(&f.req.Encoding, "encoding", "", "with --rows: the `name` of the encoding of text that is not Unicode")
	f.own.StringVar(&f.req.Dates, "dates", "", "with --rows: the `order` of dates such as 3/4/2027: day-first or month-first")
	f.own.StringVar(&f.req.Decimal, "decimal", "", "with --rows: the decimal `mark` of numbers such as 1,250: point or comma")
	f.own.StringVar(&f.req.Again, "again", "", "with --rows: `which` rows to run once more: unsure, those that may have been sent, or all")
	flags.AddFlagSet(f.own)
}

// given reports whether any of the flags is.
func (f *rowsFlags) given() (given bool) {
	f.own.VisitAll(func(flag *pflag.Flag) { given = given || flag.Changed })
	return given
}

// request returns what the flags ask for, on top of the request for a single run.
func (f *rowsFlags) request(run api.RunRequest) (rowsRequest, error) {
	req := f.req
	req.Routine, req.Set, req.URL, req.Profile, req.Files, req.Planner = run.Routine.Name, run.Routine.Set, run.URL, run.Profile, run.Files, run.Planner
	if f.path == "" {
		return req, api.Errorf(api.BadArgs, "Name the file of rows with --rows FILE.")
	}
	for _, choice := range []struct {
		flag       string
		value      *string
		one, other string
	}{{"dates", &req.Dates, "day-first", "month-first"}, {"decimal", &req.Decimal, "point", "comma"}, {"again", &req.Again, "unsure", "all"}} {
		if *choice.value = strings.ToLower(strings.TrimSpace(*choice.value)); !slices.Contains([]string{"", choice.one, choice.other}, *choice.value) {
			return req, api.Errorf(api.BadArgs, "--%s takes %s or %s.", choice.flag, choice.one, choice.other)
		}
	}
	var err error
	if req.Header, err = strconv.Atoi(f.header); strings.EqualFold(f.header, "none") {
		req.Header = -1
	} else if f.header != "" && (err != nil || req.Header < 1) {
		return req, api.Errorf(api.BadArgs, "--header takes the number of the row that holds the column names, or none.")
	}
	req.Columns = map[string]string{}
	for _, pair := range f.columns {
		label, column, ok := strings.Cut(pair, "=")
		if !ok {
			return req, api.Errorf(api.BadArgs, "--column takes LABEL=COLUMN, such as --column \"Full name=Guest\".")
		}
		req.Columns[label] = strings.TrimSpace(column)
	}
	if req.File = "stdin"; f.path != "-" {
		req.File = filepath.Base(f.path)
	}
	if req.Data, err = readInput(f.path, mostRowsBytes); err != nil {
		return req, api.Errorf(api.BadArgs, "The file cannot be read (%v). Check the path.", err)
	}
	return req, nil
}

func (f *rowsFlags) run(ctx context.Context, flags *runFlags, run api.RunRequest) error {
	req, err := f.request(run)
	if err != nil {
		return err
	}
	return flags.withBackend(ctx, atTerminal(), func(c *client.Client) error {
		var preview rowsPreview
		if err := c.Do(ctx, http.MethodPost, "/ui/sheet-preview", req, &preview); err != nil {
			return err
		} else if err := preview.doubts(); err != nil {
			return err
		}
		preview.tell()
		if f.preview {
			return preview.list(flags.json)
		}
		preview.warn()
		return runRows(ctx, c, req, flags.json)
	})
}

// runRows follows a file to its end. When ctx ends it stops the work, and still reports how far that came.
func runRows(ctx context.Context, c *client.Client, req rowsRequest, asJSON bool) error {
	if err := unlockVault(ctx, c); err != nil {
		return err
	}
	lasting := context.WithoutCancel(ctx)
	var sheet struct {
		ID     string
		Labels []string
	}
	if err := c.Do(lasting, http.MethodPost, "/ui/sheets", req, &sheet); err != nil {
		return err
	}
	path := sheetPath(sheet.ID)
	defer context.AfterFunc(ctx, func() { _ = c.Do(lasting, http.MethodPost, path+"/stop", nil, nil) })() // the events say what came of it
	stream, err := c.Stream(lasting, http.MethodGet, path+"/events", nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	asker := newAsker(c)
	for lines := json.NewDecoder(stream); ; {
		var (
			line  json.RawMessage
			event struct {
				api.Event
				Rows rowCounts
			}
			row sheetRow
		)
		if lines.Decode(&line) != nil || json.Unmarshal(line, &event) != nil || json.Unmarshal(line, &row) != nil {
			return api.Errorf(api.Internal, "Errand's backend has gone. Give the file again: what was sent is skipped.")
		}
		asker.hear(lasting, event.Event)
		switch {
		case asJSON:
			fmt.Printf("%s\n", line)
		case event.Type == "row-start":
			fmt.Fprintf(os.Stderr, "\nRow %d: %.200s\n", row.Line, oneLine(strings.Join(row.Values, ", ")))
		case event.Type == "row" && (row.State != "ready" && (row.State != "done" || !row.Earlier)):
			say("Row %d: %s", row.Line, oneLine(row.outcome()))
		case event.Type == api.EventResult:
			say("%s", event.Summary)
			adviseOnRows(sheet.ID, event.Rows)
		default:
			printEvent(event.Event)
		}
		if event.Type == api.EventResult {
			return exitFor(event.Status)
		}
	}
}

func adviseOnRows(id string, counts rowCounts) {
	if counts.Unsure > 0 {
		fmt.Fprintf(os.Stderr, "Look on the site for what may have been sent. Then say so with `errand routine rows arrived|missing %s ROW`.\n", id)
	}
	if counts.Done+counts.Earlier+counts.Unsure < counts.Total {
		fmt.Fprintln(os.Stderr, "Give the file again to go on: what was sent is skipped.")
	} else if counts.Earlier == counts.Total {
		fmt.Fprintln(os.Stderr, "Nothing was sent. --again all would run these rows once more.")
	}
}
