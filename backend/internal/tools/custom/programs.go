package custom

import (
	"slices"
	"strings"

	"errand/backend/internal/system/lazy"
)

// Some programs run what they are given. These are the well-known ones; what any other does with an argument, only its user knows.
var (
	shells = lazy.Regexp(`^(r?(a|ba|da|z|k|mk|c|tc|ya)?sh|fish|nu|elvish|xonsh)$`)
	// interpreters run a script, or the code after an option, and hand it the arguments that follow.
	interpreters = lazy.Regexp(`^(python|pythonw|py|pypy|node|nodejs|deno|bun|tsx|perl|ruby|php|lua|luajit|rscript|osascript|tclsh|julia|[gmn]?awk|g?sed|[cw]script)$`)
	// lineReaders join their arguments into a line of code, or take each for one.
	lineReaders = lazy.Regexp(`^(ssh|mosh|cmd|powershell|pwsh|wsl|su|runuser|eval|watch|script|parallel|tmux|screen|adb|sqlite|duckdb|at|.*\.(bat|cmd))$`)
	// launchers start the program that an argument names, and hosts do so further on in their arguments.
	launchers = lazy.Regexp(`^(env|sudo|doas|pkexec|nohup|nice|ionice|time|timeout|xargs|setsid|stdbuf|exec|command|busybox|caffeinate|flock|chroot|strace|systemd-run|npx|bunx|uvx)$`)
	hosts     = lazy.Regexp(`^(docker|podman|kubectl|find|uv|poetry|pipx|conda|bundle|flatpak|flatpak-spawn|bwrap|firejail|mise)$`)

	codeOption = lazy.Regexp(`^(-[a-zA-Z]*[ceEprmf]|--(eval|print|command|execute|expression|source|file|require|import|init-command)|eval)$`)
	// valueOption takes a file or a word that is not the script.
	valueOption = lazy.Regexp(`^([-+][oO]|-[rIMWXvF]|--(require|import|loader|rcfile|init-file|env-file))$`)
	subcommands = []string{"run", "x", "exec", "task"}
	// codeOptions are those of other programs.
	codeOptions = map[string][]string{
		"git": {"-c", "--exec", "--upload-pack", "--receive-pack"}, "find": {"-exec", "-execdir", "-ok", "-okdir"}, "rsync": {"-e", "--rsh"},
		"psql": {"-c", "--command"}, "mysql": {"-e", "--execute"}, "mariadb": {"-e", "--execute"}, "mongosh": {"--eval"},
		"env": {"-S", "--split-string"}, "flock": {"-c", "--command"}, "npx": {"-c", "--call"}, "tar": {"--to-command", "-I"},
		"docker": {"--entrypoint"}, "podman": {"--entrypoint"}, "kubectl": {"--"}, "uv": {"run"}, "poetry": {"run"}, "bundle": {"exec"},
	}
)

// programOf returns a program's name with no folder, ending or version.
func programOf(arg string) string {
	name := strings.ToLower(arg[strings.LastIndexAny(arg, `/\`)+1:])
	return strings.TrimRight(strings.TrimSuffix(name, ".exe"), "0123456789.")
}

func isLineReader(arg string) bool { return lineReaders().MatchString(programOf(arg)) }

func isOption(arg string) bool { return strings.HasPrefix(arg, "-") || strings.HasPrefix(arg, "+") }

// runsAValue refuses a command in which a value would be run as code, or name what is run.
func runsAValue(args []string, input string) error {
	nested := launchers().MatchString(programOf(args[0])) || hosts().MatchString(programOf(args[0]))
	for i, arg := range args {
		name, rest := programOf(arg), args[i+1:]
		// Further on, "python" may as well be a word to search for.
		if hasHole(arg) || i > 0 && !nested && (!shells().MatchString(name) || len(rest) == 0 || !codeOption().MatchString(rest[0])) {
			continue
		}
		code := afterOption(codeOptions[name], rest)
		switch {
		case code != "":
		case shells().MatchString(name) || interpreters().MatchString(name):
			code = inScript(name, rest, input)
		case name == "pwsh" || name == "powershell":
			file := slices.IndexFunc(rest, func(arg string) bool { return strings.EqualFold(arg, "-File") })
			if code = inLine(rest, input); file >= 0 && file+1 < len(rest) && !slices.ContainsFunc(rest[:file], isPowerShellCode) {
				code = strings.Join(rest[:file+2], " ")
			}
		case lineReaders().MatchString(name):
			code = inLine(rest, input)
		case launchers().MatchString(name):
			if code = inProgram(rest); name == "xargs" { // which splits its input, options and all
				code += input
			}
		}
		if list := holes(code); len(list) > 0 {
			return bad(`%s would run {{%s}} as code, or as a program. Give the value to a script instead: as an argument after it, as in sh -c 'echo "$1"' sh {{%s}}, or in a variable.`,
				name, list[0].name, list[0].name)
		}
	}
	return nil
}

func isPowerShellCode(arg string) bool {
	return len(arg) > 1 && slices.ContainsFunc([]string{"-command", "-encodedcommand"}, func(option string) bool {
		return strings.HasPrefix(option, strings.ToLower(arg)) // any start of a name will do
	})
}

// afterOption returns the first argument with a hole that is the value of one of the options.
func afterOption(options, args []string) string {
	for i, arg := range args {
		name, _ := cut(arg, "=")
		if hasHole(arg) && (slices.Contains(options, name) || i > 0 && slices.Contains(options, args[i-1])) {
			return arg
		}
	}
	return ""
}

// inScript returns what an interpreter would take for its code, or for the name of that, if it has a hole.
func inScript(name string, args []string, input string) string {
	inline := false
	for i, arg := range args {
		before := args[max(0, i-1)]
		afterCode := i > 0 && codeOption().MatchString(before)
		switch {
		case hasHole(arg) && (!inline || afterCode || isOption(arg)):
			return arg
		case isOption(arg) || arg == "eval" || i == 0 && slices.Contains(subcommands, arg) || i > 0 && valueOption().MatchString(before):
		case shells().MatchString(name) && slices.Contains(args[:i], "-s"):
			return input
		case afterCode && before != "-m" && !shells().MatchString(name), strings.HasSuffix(name, "sed"): // more code may follow
			inline = true
		case !inline:
			return "" // this is the script, and the rest is its own
		}
	}
	if inline {
		return ""
	}
	return input // with no script, it runs what it reads
}

// inLine is inScript for a program whose arguments are all code. What it reads is too, unless it has a place and a line to run there.
func inLine(args []string, input string) string {
	operands := 0
	for i, arg := range args {
		if !isOption(arg) && (i == 0 || !isOption(args[i-1])) {
			operands++
		}
	}
	if operands < 2 || slices.ContainsFunc(args, func(arg string) bool { return shells().MatchString(programOf(arg)) }) {
		args = append(slices.Clip(args), input)
	}
	return strings.Join(args, " ")
}

// inProgram returns the first argument with a hole that comes before the program which a launcher starts.
func inProgram(args []string) string {
	for i, arg := range args {
		optionsOwn := i > 0 && isOption(args[i-1]) && args[i-1] != "--" && !strings.Contains(args[i-1], "=")
		if hasHole(arg) {
			return arg
		} else if !isOption(arg) && !optionsOwn && !strings.Contains(arg, "=") && strings.IndexAny(arg, "0123456789") != 0 {
			break
		}
	}
	return ""
}
