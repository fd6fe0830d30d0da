// Package login has the system start a command when the user logs in: through
// an XDG autostart file, a LaunchAgent or the Run key. A user has one such
// entry, and it is the only record, so that the system's own switch counts too.
package login

// Command is a program and its arguments.
type Command []string

// Enabled reports whether this very command starts at login.
func (c Command) Enabled() (bool, error) { return c.enabled() }

// Set makes the command the one that starts at login, or removes the entry if it is this command's.
func (c Command) Set(on bool) error {
	if on {
		return c.enable()
	}
	if mine, err := c.enabled(); err != nil || !mine {
		return err
	}
	return disable()
}
