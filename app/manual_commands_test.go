package main

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/yuin/goldmark/v2/ast"
	table "github.com/yuin/goldmark/v2/extension/ast"
	"mvdan.cc/sh/v3/syntax"
)

// commandCheck reads the manual's command lines against the real commands.
type commandCheck struct {
	root      *cobra.Command
	mentioned map[string]bool
	problems  []string
}

func newCommandCheck() *commandCheck {
	root := rootCommand()
	root.InitDefaultCompletionCmd()
	return &commandCheck{root: root, mentioned: map[string]bool{}}
}

var (
	namesErrand = regexp.MustCompile(`(^|[ /])errand( |$)`)
	commandWord = regexp.MustCompile(`^[a-z][a-z|-]*$`)
	// synopsis turns `[--for TIME]…` into a line that a shell reads, and `on|off` into one word.
	synopsis = strings.NewReplacer("[", "", "]", "", "…", "", " | --", " --", " | ", " | ", "|", `\|`)
)

func (c *commandCheck) read(page manualPage) {
	var last *cobra.Command // of the code before, in the same cell or paragraph
	eachNode(page.root, func(node ast.Node) {
		var text string
		var err error
		switch n := node.(type) {
		case *ast.CodeBlock:
			text = n.Value.Str(page.source)
			_, err = c.script(typedIn(text, n.Info.Value(page.source)), true)
		case *ast.CodeSpan:
			text = n.Value.Value(page.source)
			first, _, _ := strings.Cut(text, " ")
			if namesErrand.MatchString(text) {
				last, err = c.script(synopsis.Replace(text), false)
			} else if last != nil && last.HasParent() && commandWord.MatchString(first) && isFirstCell(n.Parent()) {
				last, err = c.script(groupOf(last, first).CommandPath()+" "+synopsis.Replace(text), false)
			}
		case ast.BlockNode:
			last = nil
		}
		if err != nil {
			c.problems = append(c.problems, fmt.Sprintf("%s: %v, in: %s", filepath.Base(page.path), err, text))
		}
	})
}

func isFirstCell(node ast.Node) bool {
	return node.Kind() == table.KindTableCell && node.PreviousSibling() == nil
}

// groupOf finds where a table's short form belongs, as `list` does after `errand memory add`.
func groupOf(last *cobra.Command, name string) *cobra.Command {
	for group := last; group.HasParent(); group = group.Parent() {
		if found, _, _ := group.Find([]string{name}); found != group {
			return group
		}
	}
	return last.Parent()
}

// typedIn returns what a reader would type of a block of code.
func typedIn(block, language string) (typed string) {
	for line := range strings.Lines(block) {
		if command, ok := strings.CutPrefix(line, "$ "); ok || language == "sh" {
			typed += command
		}
	}
	return typed
}

// script checks each call of errand in it, and returns the last one's command.
func (c *commandCheck) script(text string, whole bool) (last *cobra.Command, err error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || path.Base(call.Args[0].Lit()) != "errand" {
			continue
		}
		var args []string
		for _, word := range call.Args[1:] {
			args = append(args, strings.Trim(text[word.Pos().Offset():word.End().Offset()], `"'`))
		}
		if last, err = c.call(args); err == nil && whole {
			err = runnable(args)
		}
		if err != nil {
			return nil, err
		}
	}
	return last, nil
}

// call checks the names of a line's command and flags.
func (c *commandCheck) call(args []string) (cmd *cobra.Command, err error) {
	cmd = c.root
	for ; len(args) > 0 && cmd.HasSubCommands() && commandWord.MatchString(strings.ReplaceAll(args[0], `\`, "")); args = args[1:] {
		group, takesArgument := cmd, cmd.HasParent() && cmd.Use != cmd.Name()
		for name := range strings.SplitSeq(args[0], `\|`) {
			if cmd, _, _ = group.Find([]string{name}); cmd == group && !takesArgument {
				return nil, fmt.Errorf("%s has no command %q", group.CommandPath(), name)
			}
			c.mentioned[cmd.CommandPath()] = true
		}
	}
	for _, arg := range args {
		if arg == "--" {
			break
		}
		name, _, _ := strings.Cut(arg, "=")
		if name, ok := strings.CutPrefix(name, "--"); ok && name != "help" && cmd.Flag(name) == nil {
			return nil, fmt.Errorf("%s has no flag --%s", cmd.CommandPath(), name)
		}
	}
	return cmd, nil
}

// runnable checks an example as the program does before it starts: the flags' values, and the arguments.
func runnable(args []string) error {
	cmd, args, err := newCommandCheck().root.Find(args)
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	if err := cmd.ParseFlags(args); err != nil || cmd.Flag("help").Changed {
		return err
	}
	if err := cmd.ValidateRequiredFlags(); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func (c *commandCheck) unmentioned(group *cobra.Command) (names []string) {
	for _, cmd := range group.Commands() {
		if !cmd.Hidden && !c.mentioned[cmd.CommandPath()] {
			names = append(names, cmd.CommandPath())
		}
		names = append(names, c.unmentioned(cmd)...)
	}
	return names
}

func TestManualAndCommandsAgree(t *testing.T) {
	check := newCommandCheck()
	for _, page := range manual(t) {
		check.read(page)
	}
	for _, problem := range check.problems {
		t.Error(problem)
	}
	for _, name := range check.unmentioned(check.root) {
		t.Errorf("no page mentions `%s`", name)
	}
}

func TestManualCheckFindsWrongCommands(t *testing.T) {
	const cell = "| a |\n|---|\n| "
	for text, want := range map[string]string{
		"`errand run [--url URL] GOAL`":                   "",
		"`errand server add NAME -- npx --yes`":           "",
		cell + "`errand memory add TEXT`, `list` |":       "",
		"```console\n$ errand runs\nerrand says\n```":     "",
		"`errand lend localhost`":                         "",
		"`errand walk`":                                   `no command "walk"`,
		"`errand voice on|loud`":                          `no command "loud"`,
		"`errand runs [--nil]`":                           "no flag --nil",
		cell + "`errand memory add TEXT`, `burn` |":       `no command "burn"`,
		"```sh\nA=b bin/errand runs --nil | head\n```":    "no flag --nil",
		"```console\n$ errand stop one two\n```":          "arg",
		"```sh\nerrand serve --card-timeout a-while\n```": "invalid",
	} {
		check := newCommandCheck()
		check.read(parsePage("page.md", []byte(text)))
		if got := strings.Join(check.problems, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: found %q, want %q", text, got, want)
		}
	}
}
