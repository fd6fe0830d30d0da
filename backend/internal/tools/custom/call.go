package custom

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"errand/backend/api"
	"errand/backend/internal/system/command"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/mail/visible"
	"errand/backend/internal/tools/roundtrip"
)

// maxResult is how many bytes of an answer or of a program's output are kept.
const maxResult = 1 << 20

// call is a Tool filled in.
type call struct {
	// tool has its secrets, and so has request or command.
	tool    Tool
	request roundtrip.Request
	command command.Command
	mask    mask
	// action is what a card shows, and holds no secret.
	action api.Action
}

// result is what came of a call, with dots for the Tool's secrets.
type result struct {
	// ending is Errand's sentence on how it ended, and text the host's or the program's own.
	ending, text string
	ok           bool
	// started is set, also beside an error, once it may have had an effect.
	started bool
	// leadsTo is the address on another origin that a request which only reads was sent on to.
	leadsTo string
}

// fill works out a call. It contacts nobody.
// The template is filled in twice, once with dots for its secrets, so that the card and the call come from the same code.
func fill(t Tool, given map[string]string) (c call, _ error) {
	all, err := t.values(given)
	if err != nil {
		return c, err
	}
	c = call{tool: t, mask: maskOf(t), action: api.Action{Effect: api.CallTool}}
	state := func(label, text string) {
		if text != "" {
			c.action.Values = append(c.action.Values, api.Value{Label: label, Text: text, Field: api.FixedField})
		}
	}
	for _, p := range t.Parameters {
		if v, given := all[p.Name]; given { // a default too, so that a rule's pattern sees it
			c.action.Values = append(c.action.Values, api.Value{Label: p.Name, Text: v.text, Field: map[bool]api.Field{true: api.OptionField}[v.own]})
		}
	}
	if t.Command != nil {
		shown, warnings, err := t.Command.filled(all, true)
		if err != nil {
			return c, err
		}
		state("Command", written(shown.Argv))
		state("Input", string(shown.Stdin))
		state("Variables", strings.Join(shown.Env, "\n"))
		state("Folder", shown.Folder)
		state("Sandbox", "None: it can do all that you can")
		c.action.Warnings = warnings
		c.command, _, err = t.Command.filled(all, false)
		c.command.Timeout, c.command.Limit, c.command.Joined = t.timeout(), maxResult, true
		return c, err
	}
	shown, err := t.Request.filled(all, true)
	if err != nil {
		return c, err
	}
	var headers []string
	for _, name := range slices.Sorted(maps.Keys(shown.Header)) {
		headers = append(headers, name+": "+shown.Header.Get(name))
	}
	state("Headers", strings.Join(headers, "\n"))
	state("Body", string(shown.Body))
	c.action.Site, c.action.Method, c.action.Destination = site.Of(shown.Address), shown.Method, shown.Address
	c.request, err = t.Request.filled(all, false)
	c.request.Timeout, c.request.Most = t.timeout(), maxResult
	return c, err
}

// perform makes a call, once.
func (b *Box) perform(ctx context.Context, c call) (r result, err error) {
	switch {
	case c.tool.Command != nil:
		r, err = c.run(ctx)
	case c.tool.target() == "":
		r, err = c.send(ctx, b.config.DialPublic)
	default:
		r, err = c.send(ctx, b.config.Dial)
	}
	if e := api.AsError(err); e != nil && ctx.Err() == nil && r.started && (c.tool.Command != nil || !c.tool.Request.reads()) {
		err = api.Errorf(e.Code, "%s It may have had its effect, so it is not tried again. Check before you repeat it.", e.Message)
	}
	return r, err
}

func (c call) run(ctx context.Context) (result, error) {
	ran, err := command.Run(ctx, c.command)
	if ctx.Err() != nil {
		return result{started: true}, ctx.Err()
	} else if err != nil {
		return result{}, api.Errorf(api.NotFound, "The command did not start: %v.", err)
	}
	text, gap := ran.Stdout.Text, fmt.Sprintf("\n… %d bytes left out …\n", ran.Stdout.Omitted)
	if head, tail, is := strings.Cut(text, gap); is && ran.Stdout.Omitted > 0 {
		text = strings.ToValidUTF8(head[:max(0, len(head)-c.mask.margin())]+gap+tail[min(len(tail), c.mask.margin()):], "")
	}
	r := result{ending: "The command " + ran.Ending + ".", text: c.mask.hide(words.Uncoloured(text)), ok: ran.OK(), started: true}
	if ran.TimedOut {
		return r, api.Errorf(api.Timeout, "%s", r.ending)
	}
	return r, nil
}

// send makes the request. It follows a redirect on the same origin if that only reads, so no write is made twice or at another address.
func (c call) send(ctx context.Context, dial roundtrip.Dial) (r result, _ error) {
	req, before := c.request, ""
	for redirects := 0; ; redirects++ {
		a, err := roundtrip.Do(ctx, dial, req)
		if r.started = r.started || a.Reached; err != nil {
			return r, err
		}
		r.ending = before + fmt.Sprintf("%s answered with HTTP %d (%s).", site.Host(req.Address), a.Status, cmp.Or(http.StatusText(a.Status), "unknown"))
		if r.ok = a.OK(); a.LeadsTo == "" {
			text, note := c.textOf(ctx, req.Address, a)
			r.text, r.ending = text, r.ending+note
			return r, nil
		}
		reads := req.Method == http.MethodGet || req.Method == http.MethodHead
		r.ok, r.text = a.Status == http.StatusSeeOther, "It leads to "+c.mask.hide(a.LeadsTo)
		switch same := sameHost(req.Address, a.LeadsTo); {
		case redirects == roundtrip.MostRedirects:
			r.ok, r.ending = false, r.ending+" It redirects in a loop."
		case !reads && !r.ok:
			r.ending += " A request that writes is not sent on to another address. It may have had its effect: check before you repeat it."
		case same && reads:
			req.Address = a.LeadsTo
			continue
		case same:
			before = "The request was taken (HTTP 303), so do not repeat it. For the page that it led to, "
			req.Method, req.Address, req.Body, req.Header = http.MethodGet, a.LeadsTo, nil, req.Header.Clone()
			req.Header.Del("Content-Type")
			continue
		case c.mask.holds(a.LeadsTo):
			r.ending += " That would take a secret of the tool's to another host, so it is not followed."
		case reads:
			r.leadsTo = a.LeadsTo
		}
		return r, nil
	}
}

// sameHost reports whether an address has the origin of another, or that with https in place of http.
func sameHost(from, to string) bool {
	from, to = site.Origin(from), site.Origin(to)
	return to == from || to == strings.Replace(from, "http:", "https:", 1)
}

// textOf returns what an answer says, and a note on what is left out.
func (c call) textOf(ctx context.Context, address string, a roundtrip.Answer) (text, note string) {
	text, is := a.Text()
	switch {
	case len(a.Body) == 0:
		return "", ""
	case !is:
		return "", " Its " + humanize.Bytes(uint64(len(a.Body))) + " are no text, and are left out."
	case a.Cut:
		text, note = strings.ToValidUTF8(text[:max(0, len(text)-c.mask.margin())], ""), " Only its first "+humanize.IBytes(maxResult)+" is kept."
	}
	if a.Media() != "text/html" || !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return c.mask.hide(roundtrip.Legible(text)), note
	}
	shown, err := visible.PageAt(ctx, site.Origin(address)+"/", c.mask.hide(text), func([]string) map[string]string { return nil })
	if err != nil {
		note += " Its page is too intricate to tell what it shows."
	}
	return c.mask.hide(strings.Join(shown.Lines, "\n")), note
}
