package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
)

// manualPage is a parsed Markdown file.
type manualPage struct {
	path   string
	source []byte
	root   ast.Node
}

func parsePage(path string, source []byte) manualPage {
	return manualPage{path, source, parser.New(parser.WithExtensions(extension.NewTableParser())).Parse(source)}
}

// manual is the pages in docs, and those at the top of the repository.
func manual(t *testing.T) (pages []manualPage) {
	t.Helper()
	for _, pattern := range []string{"../README.md", "../CONTRIBUTING.md", "../docs/*.md"} {
		paths, _ := filepath.Glob(filepath.FromSlash(pattern))
		for _, path := range paths {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages = append(pages, parsePage(path, source))
		}
	}
	if len(pages) < 2 {
		t.Fatal("the manual was not found")
	}
	return pages
}

func eachNode(root ast.Node, visit func(ast.Node)) {
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			visit(node)
		}
		return ast.WalkContinue, nil
	})
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)

// anchors are named as GitHub names them, which differs from the parser's own way in underscores and beyond ASCII.
func (p manualPage) anchors() (anchors []string) {
	seen := map[string]int{}
	eachNode(p.root, func(heading ast.Node) {
		if heading.Kind() != ast.KindHeading {
			return
		}
		title := ""
		eachNode(heading, func(node ast.Node) {
			switch n := node.(type) {
			case *ast.Text:
				title += n.Value.Value(p.source)
			case *ast.CodeSpan:
				title += n.Value.Value(p.source)
			}
		})
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
		if seen[anchor]++; seen[anchor] > 1 {
			anchor += fmt.Sprint("-", seen[anchor]-1)
		}
		anchors = append(anchors, anchor)
	})
	return anchors
}

var pictureSource = regexp.MustCompile(`<img [^>]*src="([^"]*)"`)

func (p manualPage) links() (links []string) {
	eachNode(p.root, func(node ast.Node) {
		switch n := node.(type) {
		case *ast.Link:
			links = append(links, n.Destination.Value(p.source))
		case *ast.Image:
			links = append(links, n.Destination.Value(p.source))
		}
	})
	for _, match := range pictureSource.FindAllSubmatch(p.source, -1) {
		links = append(links, string(match[1]))
	}
	return links
}

// brokenLinks lists the relative links that lead to no file, or to no heading of one of these pages.
func brokenLinks(pages []manualPage) (broken []string) {
	anchors := map[string][]string{}
	for _, page := range pages {
		anchors[page.path] = page.anchors()
	}
	for _, page := range pages {
		for _, link := range page.links() {
			address, err := url.Parse(link)
			if err == nil && !address.IsAbs() {
				target := page.path
				if address.Path != "" {
					target = filepath.Join(filepath.Dir(page.path), address.Path)
					_, err = os.Stat(target)
				}
				if err == nil && address.Fragment != "" && !slices.Contains(anchors[target], address.Fragment) {
					err = fmt.Errorf("%s has no such heading", filepath.Base(target))
				}
			}
			if err != nil {
				broken = append(broken, fmt.Sprintf("%s links to %s: %v", filepath.Base(page.path), link, err))
			}
		}
	}
	return broken
}

func TestManualLinksResolve(t *testing.T) {
	for _, problem := range brokenLinks(manual(t)) {
		t.Error(problem)
	}
}

func TestManualCheckFindsBrokenLinks(t *testing.T) {
	for link, broken := range map[string]int{
		"[a](#run_task-and-its-flags)": 0, "[a](#twice-1)": 0, "[a](main.go)": 0, "[a](https://example.com/#b)": 0, "`[a](gone.md)`": 0,
		"[a](#run-task)": 1, "[a](#twice-2)": 1, "[a](gone.md)": 1, "![a](gone.png)": 1, `<img src="gone.png">`: 1, "| a |\n|---|\n| [a](gone.md) |": 1,
	} {
		page := parsePage("page.md", []byte("# `run_task`, and its flags\n## Twice\n## Twice\n\n"+link))
		if got := brokenLinks([]manualPage{page}); len(got) != broken {
			t.Errorf("%s: found %q, want %d", link, got, broken)
		}
	}
}
