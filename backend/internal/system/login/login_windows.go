package login

import (
	"errors"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

const (
	runKey = `Software\Microsoft\Windows\CurrentVersion\Run`
	name   = "Errand"
)

func inRunKey(work func(registry.Key) error) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return work(key)
}

func (c Command) enabled() (bool, error) {
	var line string
	err := inRunKey(func(key registry.Key) (err error) {
		line, _, err = key.GetStringValue(name)
		return err
	})
	if errors.Is(err, registry.ErrNotExist) {
		return false, nil
	}
	return line == windows.ComposeCommandLine(c), err
}

func (c Command) enable() error {
	return inRunKey(func(key registry.Key) error { return key.SetStringValue(name, windows.ComposeCommandLine(c)) })
}

func disable() error {
	return inRunKey(func(key registry.Key) error { return key.DeleteValue(name) })
}
