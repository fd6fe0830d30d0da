package web

import (
	"context"

	"errand/backend/internal/browser/page"
	"errand/backend/internal/tools/tool"
)

func (s *Session) extractTool() tool.Tool {
	return s.listTool("extract", "Get the page's tables, or else its lists, as a JSON array for each row.", "rows", (*page.Page).Rows)
}

func (s *Session) linksTool() tool.Tool {
	return s.listTool("links", "List the page's links with their addresses.", "links", (*page.Page).Links)
}

func (s *Session) formTool() tool.Tool {
	return s.listTool("form", "List every field of the page with its state.", "fields", (*page.Page).Fields)
}

// listTool is a tool that tells of the page as a list, which find narrows.
func (s *Session) listTool(name, description, what string, list func(*page.Page) []string) tool.Tool {
	def := readOnly(define(name, description+" find keeps those with these words.", `"find":{"type":"string"},"part":{"type":"integer","minimum":1}`))
	return tool.New(def, "list the page's "+what, func(ctx context.Context, args snapshotArgs) (tool.Plan, error) {
		return s.read(ctx, args.inTab, func(_ context.Context, p *page.Page) (tool.Outcome, error) {
			text, err := p.Listing(list(p), args.Find, max(args.Part, 1), "No such "+what+" are on the page.")
			return tool.Outcome{Title: "Listed the page's " + what, Text: text}, err
		})
	})
}
