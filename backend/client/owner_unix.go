//go:build unix

package client

import (
	"fmt"
	"os"
	"syscall"
)

// checkOwner fails unless the socket is the user's own. Somebody else can put one
// where a dead backend's link leads, or into a folder that was open to all.
func checkOwner(socket string) error {
	info, err := os.Lstat(socket)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || int(stat.Uid) != os.Geteuid() || info.Mode().Type() != os.ModeSocket {
		return fmt.Errorf("%s is no socket of yours", socket)
	}
	return nil
}
