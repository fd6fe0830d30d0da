package report

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"os/user"
	"runtime"
	"slices"
	"strings"
	"time"

	"errand/backend/internal/browser/host"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/system/lazy"
)

var (
	dotted    = lazy.Regexp(`\d+(\.\d+)+`)
	releaseID = lazy.Regexp(`(?m)^ID="?(\w+)`)
	releaseNo = lazy.Regexp(`(?m)^VERSION_ID="?([\d.]+)`)
	modelName = lazy.Regexp(`^[\w .:+()-]{1,80}$`)
)

func (src Source) program(ctx context.Context, s *sheet) error {
	s.line("Errand", "%s, built with %s", src.Version, runtime.Version())
	s.line("System", "%s on %s, %d cores", strings.TrimSpace(runtime.GOOS+" "+release(ctx)), runtime.GOARCH, runtime.NumCPU())
	if runtime.GOOS == "linux" {
		desktops := strings.Split(strings.ToLower(os.Getenv("XDG_CURRENT_DESKTOP")), ":")
		s.line("Desktop", "%s", oneOf(desktops[len(desktops)-1], "gnome", "kde", "xfce", "x-cinnamon", "mate", "lxqt", "budgie", "cosmic", "sway", "hyprland", "i3"))
		s.line("Display", "%s", oneOf(os.Getenv("XDG_SESSION_TYPE"), "x11", "wayland", "tty"))
	}
	return nil
}

// release returns the system's version, and on Linux its distribution.
func release(ctx context.Context) string {
	switch runtime.GOOS {
	case "darwin":
		return versionOf(ctx, "sw_vers", "-productVersion")
	case "windows":
		return versionOf(ctx, "cmd", "/c", "ver")
	}
	text, _ := os.ReadFile("/etc/os-release") // without it, there is no more to say
	id, number := releaseID().FindSubmatch(text), releaseNo().FindSubmatch(text)
	if id == nil {
		return ""
	}
	name := oneOf(string(id[1]), "debian", "ubuntu", "linuxmint", "pop", "fedora", "rhel", "arch", "manjaro", "opensuse", "nixos", "alpine", "gentoo")
	if number != nil {
		name += " " + string(number[1])
	}
	return "(" + name + ")"
}

// versionOf runs a program, and keeps nothing of what it prints but a version number.
func versionOf(ctx context.Context, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output() // one that fails has no version to show
	return string(dotted().Find(out))
}

func (src Source) browsers(ctx context.Context, s *sheet) error {
	installed := 0
	for _, brand := range launch.Brands() {
		program, sandbox := brand.Find()
		switch {
		case program == "":
			continue
		case sandbox != "":
			s.line(brand.Name, "a %s package", oneOf(sandbox, "Snap", "Flatpak"))
		case runtime.GOOS == "windows": // where --version opens a window
			s.line(brand.Name, "installed")
		default:
			s.line(brand.Name, "%s", cmp.Or(versionOf(ctx, program, "--version"), "installed, and tells no version"))
		}
		installed++
	}
	if installed == 0 {
		s.line("Installed", "none")
	}
	if running := src.Browser.Running(); running != nil {
		s.line("Errand's own", "%s is open", oneOf(running.Arm.Kind(), "chromium", "firefox"))
	} else {
		s.line("Errand's own", "not open")
	}
	registered := 0
	for _, in := range src.Everyday.List() {
		if in.Registered != host.Unregistered {
			registered++
		}
	}
	s.line("Your own", "%d registered, %d linked, %d refused", registered, len(src.Everyday.Profiles()), len(src.Everyday.Problems()))
	return nil
}

func (src Source) model(ctx context.Context, s *sheet) error {
	status, err := src.Models.Status(ctx)
	if err != nil {
		return err
	}
	s.line("Memory", "%.0f GB", float64(status.MemoryBytes)/(1<<30))
	s.line("Servers found", "%d", len(status.Servers))
	if status.Setup != nil {
		s.line("Set-up", "%s", oneOf(status.Setup.Phase, "installing", "downloading", "verifying", "starting", "failed"))
	}
	s.line("In use", "%s", inUse(status.Using, personalWords()))
	return nil
}

// inUse words a supply.Status's Using without its server's address, or the folder, registry or owner of its model.
func inUse(using string, personal []string) string {
	if using == "" {
		return "none is ready"
	}
	name, kind := using, other
	for _, server := range []string{"Ollama", "llama-server", "Errand's own llama-server"} {
		if strings.HasPrefix(using, server+" at ") {
			return server
		}
		if before, ok := strings.CutSuffix(using, " in "+server); ok {
			name, kind = before, server
		}
	}
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	if !modelName().MatchString(name) || slices.ContainsFunc(personal, func(word string) bool { return strings.Contains(strings.ToLower(name), word) }) {
		name = "name left out"
	}
	return name + " (" + kind + ")"
}

// personalWords are the names of the user and the computer, which people put into their own models' names.
func personalWords() []string {
	names, _ := os.Hostname() // what cannot be learnt cannot be looked for
	if me, err := user.Current(); err == nil {
		names += " " + me.Username + " " + me.Name
	}
	names += " " + os.Getenv("USER")
	words := strings.FieldsFunc(strings.ToLower(names), func(r rune) bool { return strings.ContainsRune(` .,\`, r) })
	return slices.DeleteFunc(words, func(word string) bool { return len(word) < 3 })
}
