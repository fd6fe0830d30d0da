//go:build linux

package e2e

import (
	"encoding/binary"
	"os"
	"strings"
	"syscall"
)

// withDisplay returns the user with a screen of their own.
func (u user) withDisplay() user {
	screen := startJob(u.t, u.command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-fbdir", u.root, "-nolisten", "tcp", "-noreset"))
	screen.await("a display", func() bool { return strings.HasSuffix(screen.stdout.String(), "\n") })
	return u.with("DISPLAY=:"+strings.TrimSpace(screen.stdout.String()), "NO_AT_BRIDGE=1")
}

func (u user) startWindowManager() {
	startJob(u.t, u.command("openbox")).await("the window manager", func() bool { return u.command("wmctrl", "-m").Run() == nil })
}

func (u user) xdotool(args ...string) string {
	out, _ := u.command("xdotool", args...).Output() // a search that finds nothing fails
	return string(out)
}

func (u user) windows() []string {
	return strings.Fields(u.xdotool("search", "--onlyvisible", "--name", "^Errand$"))
}

// window waits for the app's one window.
func (u user) window(app *job) (id string) {
	u.t.Helper()
	app.await("a window", func() bool {
		if found := u.windows(); len(found) == 1 {
			id = found[0]
		}
		return id != ""
	})
	return id
}

// pixels are the live pixels of a part of the screen, row by row. It lies
// within the page of a centred window of the usual size, clear of its menu.
type pixels [][]byte

func (u user) pixels() (rows pixels) {
	const left, right, top, bottom = 110, 1170, 130, 820
	file, err := os.Open(u.path("Xvfb_screen0"))
	must(u.t, err)
	defer file.Close()
	info, err := file.Stat()
	must(u.t, err)
	xwd, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	must(u.t, err)
	u.t.Cleanup(func() { _ = syscall.Munmap(xwd) })
	field := func(n int) int { return int(binary.BigEndian.Uint32(xwd[4*n:])) }
	start, stride := field(0)+12*field(19), field(12) // after the header and the colour map
	for y := top; y < bottom; y += 3 {
		rows = append(rows, xwd[start+y*stride:][4*left:4*right])
	}
	return rows
}

// look returns how much is drawn, as the number of changes of shade along the rows, and the mean shade from 0 to 255.
// A blank window has no ink but for its edges, which is at most blank.
func (p pixels) look() (ink, shade int) {
	for _, row := range p {
		for green := 5; green < len(row); green += 4 {
			if shade += int(row[green]); row[green] != row[green-4] {
				ink++
			}
		}
	}
	return ink, shade / (len(p) * len(p[0]) / 4)
}

const blank = 600

func (p pixels) ink() int {
	ink, _ := p.look()
	return ink
}

func (p pixels) shade() int {
	_, shade := p.look()
	return shade
}
