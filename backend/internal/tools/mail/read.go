package mail

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
	"errand/backend/internal/tools/mail/visible"
	"errand/backend/internal/tools/tool"
)

const (
	// partSize is in bytes. It leaves room for the header.
	partSize = 5500
	// longestLink is the longest address that stands in the text. Tracking links would fill a model's context.
	longestLink = 120
	// namedSize is how many bytes may name attachments.
	namedSize = 800
)

type readArgs struct {
	ID   string `json:"id"`
	Part int    `json:"part"`
	Link int    `json:"link"`
}

func (d *desk) readTool() tool.Tool {
	def := define("read_mail", "Read a mail by its id, such as m1. With link, get the whole address of a numbered link.",
		`"id":{"type":"string"},"part":{"type":"integer"},"link":{"type":"integer"}`, "id")
	def.ReadOnly = true
	return tool.New(def, "read the mail", func(_ context.Context, args readArgs) (tool.Plan, error) {
		h, err := d.hitOf(args.ID)
		return plan("Read the mail "+h.title(), nil, func(ctx context.Context) (tool.Outcome, error) { return d.read(ctx, h, args) }), err
	})
}

func (h hit) title() string {
	return tool.Quoted(cmp.Or(page.Drawn(fromHeader(h.Subject)), "(no subject)"))
}

func (d *desk) read(ctx context.Context, h hit, args readArgs) (tool.Outcome, error) {
	m, err := d.fetch(ctx, h)
	if err != nil {
		return tool.Outcome{}, err
	}
	lines, links := shortened(m.lines)
	out := tool.Outcome{Title: "Read the mail " + h.title()}
	if args.Link > 0 && args.Link <= len(links) {
		out.Text = page.Line(fmt.Sprintf("Link %d: %s", args.Link, links[args.Link-1]))
		return out, nil
	}
	if m.hid {
		out.Title += ", without its hidden text"
	}
	parts, number := inParts(lines), max(1, args.Part)
	if number > len(parts) {
		return tool.Outcome{}, api.Errorf(api.BadArgs, "The last part of this mail is %d.", len(parts))
	}
	var head []string
	if number == 1 {
		head = slices.Concat(d.head(h, m), m.notes)
	}
	switch {
	case len(parts) > 1:
		head = append(head, fmt.Sprintf("Text, part %d of %d:", number, len(parts)))
	case len(lines) > 0:
		head = append(head, "Text:")
	default:
		head = append(head, "It shows no text.")
	}
	out.Text = strings.Join(append(head, parts[number-1]...), "\n")
	return out, nil
}

// head returns the lines above a message's text.
func (d *desk) head(h hit, m *message) []string {
	lines := append([]string{"Date: " + d.when(h.Date)}, headerLines(m.root, "From", "Reply-To", "To", "Cc", "Subject")...)
	if len(m.attachments) > 0 {
		lines = append(lines, "Attachments: "+named(m.attachments))
	}
	return lines
}

func named(attachments []attachment) (list string) {
	for i, a := range attachments {
		if len(list) > namedSize {
			return fmt.Sprintf("%s and %d more", list, len(attachments)-i)
		} else if i > 0 {
			list += ", "
		}
		list += fmt.Sprintf("%s (%s)", page.Quote(a.name), humanize.Bytes(uint64(len(a.content()))))
	}
	return list
}

var address = lazy.Regexp(`(?i)https?://[^\s<>"]+>?`)

// shortened returns the lines with a site and a number in place of each long address, and those addresses.
func shortened(lines []string) (short, links []string) {
	for _, line := range lines {
		short = append(short, address().ReplaceAllStringFunc(line, func(found string) string {
			bare := strings.TrimSuffix(found, ">")
			if len(bare) <= longestLink {
				return found
			}
			target := visible.Target(bare)
			if target == "" || len(target) > partSize {
				return page.Clip(bare, longestLink) + found[len(bare):]
			}
			if !slices.Contains(links, target) {
				links = append(links, target)
			}
			return fmt.Sprintf("%s/…%s (link %d)", site.Origin(target), found[len(bare):], slices.Index(links, target)+1)
		}))
	}
	return short, links
}

// inParts returns at least one part, of lines that cannot pass for Errand's own.
func inParts(lines []string) [][]string {
	parts, size := [][]string{nil}, 0
	for _, line := range lines {
		for line != "" {
			piece := line
			if len(line) > partSize {
				piece = strings.TrimSuffix(page.Clip(line, partSize), "…")
			}
			line = strings.TrimSpace(line[len(piece):])
			piece = page.Line(piece)
			if size += len(piece) + 1; size > partSize+1 && len(parts[len(parts)-1]) > 0 {
				parts, size = append(parts, nil), len(piece)+1
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], piece)
		}
	}
	return parts
}
