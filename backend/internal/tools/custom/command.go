package custom

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"errand/backend/internal/system/command"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/tools/tool"
)

const mostArgs = 100

var (
	variableName = lazy.Regexp(`^[A-Za-z_]\w{0,99}$`)
	// steering matches the variables by which programs find code to run.
	steering = lazy.Regexp(`(?i)^(LD_.*|DYLD_.*|GIT_(CONFIG|SSH|EXEC|DIR|EXTERNAL).*|.*(PATH|_COMMAND|_OPTIONS|_OPTS|OPT|LIB|EDITOR|PAGER|ASKPASS|PROXY)|` +
		`ENV|BASH_ENV|HOME|IFS|PS4|SHELL|COMSPEC|VISUAL|BROWSER|ZDOTDIR|PYTHONSTARTUP|XDG_CONFIG_HOME)$`)
)

func (c *Command) tidy() (err error) {
	c.Folder, c.Input = strings.Trim(trimmed(c.Folder), `"'`), strings.ReplaceAll(c.Input, "\r\n", "\n")
	if len(c.Args) == 0 || len(c.Args) > mostArgs || strings.Trim(trimmed(c.Args[0]), `"'`) == "" {
		return bad("Name the program, and give it up to %d arguments.", mostArgs-1)
	}
	c.Args[0] = strings.Trim(trimmed(c.Args[0]), `"'`) // as Windows copies a path. The others stay as they are: a space can be an argument
	first, _, several := strings.Cut(c.Args[0], " ")
	switch {
	case several && !strings.ContainsAny(first, `/\`):
		return bad("The program's name holds a space. No shell splits it: give %.50q alone, and each argument by itself.", first)
	case hasHole(c.Args[0]):
		return bad("No parameter may stand in the program's place. Write the program out, and make a tool for each.")
	case hasHole(c.Folder):
		return bad("No parameter may choose the folder. Pass a path as an argument.")
	case c.Folder != "" && !filepath.IsAbs(atHome(c.Folder)):
		return bad("Give the folder's whole path, or one that begins with ~/.")
	}
	c.Env, err = tidyPairs("variable", c.Env, variableName().MatchString)
	return err
}

// atHome spells out the ~ at the start of a path.
func atHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/") || strings.HasPrefix(path, `~\`)) {
		return home + path[1:]
	}
	return path
}

func (c *Command) check(known map[string]Parameter) error {
	for _, v := range c.Env {
		if hasHole(v.Value) && steering().MatchString(v.Name) {
			return bad("No parameter may stand in %s, by which programs choose what to run. Use a variable of another name.", v.Name)
		}
	}
	if err := cmp.Or(runsAValue(c.Args, c.Input), c.checkArgs(known)); err != nil {
		return err
	}
	if slices.ContainsFunc(c.Args, func(arg string) bool { return strings.ContainsRune(arg, 0) }) {
		return bad("An argument holds a NUL character. Take it out.")
	}
	return nil
}

func (c *Command) checkArgs(known map[string]Parameter) error {
	for i, arg := range c.Args {
		if slices.Contains([]string{"|", "||", "&&", ">", ">>", "<", "2>&1"}, arg) && !slices.ContainsFunc(c.Args[:i], isLineReader) {
			return bad(`No shell reads the command, so %s would be an argument like any other. Put the line into a script, or use sh -c with "$1" for a value.`, arg)
		}
		for _, h := range holes(arg) {
			p, before := known[h.name], c.Args[i-1]
			switch {
			case arg[0] == '-' && p.Type == String && !strings.Contains(literal(arg[:h.start]), "="):
				return bad("{{%s}} would be a part of an option's name. Write --name={{%s}}, or give it as an argument of its own.", h.name, h.name)
			case p.Optional && p.Default == "" && h.flag == "" && arg[0] != '-' && strings.HasPrefix(before, "-") && before != "--" && !strings.Contains(before, "="):
				return bad("Without %s, %.40s would take the next argument. Write it as --name={{%s}}, give %s a default, or put -- before it.", h.name, before, h.name, h.name)
			}
		}
	}
	return nil
}

// filled returns the command of a call, and what the user must hear of its values. With shown, dots stand for its secrets.
func (c *Command) filled(all values, shown bool) (out command.Command, warnings []string, _ error) {
	out.Folder = atHome(cmp.Or(c.Folder, "~"))
	batch := isBatch(atHome(c.Args[0]), out.Folder)
	for _, template := range c.Args {
		template = atHome(template)
		arg, left, err := all.fill(template, func(h hole, v value) (string, error) {
			// Not even after "--": a program may pass over that, or hand the rest to another.
			before, _, _ := all.fill(template[:h.start], asItIs)
			switch first := strings.TrimSpace(before + v.text); {
			case v.own:
			case batch && strings.ContainsAny(v.text, "\"%!^&|<>()\r\n"):
				return "", bad(`The program is a batch file, whose arguments cmd reads. %s may hold no line break, and none of "%%!^&|<>().`, h.name)
			case climbs(v.text) || climbs(before+v.text) && !climbs(before):
				return "", climbing(h)
			case strings.TrimSpace(before) != "":
			case strings.HasPrefix(first, "-") || runtime.GOOS == "windows" && strings.HasPrefix(first, "/"):
				return "", bad("%s may not begin with %s, as the program would take it for an option.", h.name, first[:1])
			case strings.HasPrefix(first, "@") || strings.HasPrefix(first, "+"):
				warnings = append(warnings, h.name+" begins with "+first[:1]+", which some programs take for a file to read or an order to follow.")
			}
			return v.text, nil
		})
		if err != nil {
			return out, nil, err
		} else if !left {
			out.Argv = append(out.Argv, arg)
		}
	}
	for _, v := range c.Env {
		text, left, _ := all.fill(v.Value, asItIs) // which refuses nothing
		if shown && !v.Plain {
			text = tool.Dots
		}
		if !left || !onlyHoles(v.Value) {
			out.Env = append(out.Env, v.Name+"="+text)
		}
	}
	if input, _, _ := all.fill(c.Input, asItIs); input != "" {
		out.Stdin = []byte(input)
	}
	return out, warnings, nil
}

// isBatch reports whether Windows would find a batch file by a name that does not say so, as it does for npm.
func isBatch(program, folder string) bool {
	if runtime.GOOS != "windows" {
		return false
	} else if strings.ContainsAny(program, `/\`) && !filepath.IsAbs(program) {
		program = filepath.Join(folder, program)
	}
	found, _ := exec.LookPath(program) // one that is not found does not start
	return slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(filepath.Ext(found)))
}

var bareWord = lazy.Regexp(`^[\w@%+=:,./-]+$`)

// written returns arguments as one would type them to a shell, so that it shows where each ends.
func written(argv []string) string {
	quoted := slices.Clone(argv)
	for i, arg := range argv {
		if !bareWord().MatchString(arg) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
