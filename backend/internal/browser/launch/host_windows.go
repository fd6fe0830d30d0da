package launch

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows/registry"

	"errand/extension"
)

// registerHost names the manifest in the registry, which all profiles share.
// Edge and Brave read Chrome's key too.
func registerHost(kind Kind, _ folders) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	manifest, err := writeHost(kind, filepath.Join(cache, "errand", "hosts", string(kind)), "relay.bat", "@\"%"+relayVariable+"%\" relay %*\r\n")
	if err != nil {
		return err
	}
	vendor := `Google\Chrome`
	if kind == Firefox {
		vendor = "Mozilla"
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, `Software\`+vendor+`\NativeMessagingHosts\`+extension.NativeHost, registry.SET_VALUE)
	if err != nil {
		return err
	}
	return errors.Join(key.SetStringValue("", manifest), key.Close())
}

// passPipes gives Chromium its debugging pipes, as inherited handles.
func passPipes(cmd *exec.Cmd, in, out *os.File) error {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, h := range handles {
		if err := syscall.SetHandleInformation(h, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	return nil
}
