//go:build unix

package launch

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"errand/extension"
)

func registerHost(kind Kind, dirs folders) error {
	dir := filepath.Join(dirs.profile, "NativeMessagingHosts")
	if kind == Firefox && runtime.GOOS == "darwin" {
		dir = filepath.Join(firefoxHome(dirs), "Library", "Application Support", "Mozilla", "NativeMessagingHosts")
	} else if kind == Firefox {
		dir = filepath.Join(firefoxHome(dirs), ".mozilla", "native-messaging-hosts")
	}
	_, err := writeHost(kind, dir, extension.NativeHost+".sh", "#!/bin/sh\nexec \"$"+relayVariable+"\" relay \"$@\"\n")
	return err
}

// passPipes gives Chromium its debugging pipes, as descriptors 3 and 4.
func passPipes(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	return nil
}
