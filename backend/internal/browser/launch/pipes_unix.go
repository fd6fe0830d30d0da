//go:build unix

package launch

import (
	"os"
	"os/exec"
)

// passPipes gives Chromium its debugging pipes, as descriptors 3 and 4.
func passPipes(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	return nil
}
