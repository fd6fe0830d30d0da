package vault

import "github.com/godbus/dbus/v5"

// reachable fails where there is no session bus. go-keyring would start one
// there, and leave it running.
func reachable() error {
	conn, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return err
	}
	return conn.Close()
}
