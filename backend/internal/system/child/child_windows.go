package child

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tie is a job object, whose processes Windows ends when our handle closes.
type tie struct{ job windows.Handle }

func startTied(cmd *exec.Cmd, _ string) (tie, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return tie{}, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		if cmd.SysProcAttr == nil {
			cmd.SysProcAttr = &syscall.SysProcAttr{}
		}
		cmd.SysProcAttr.CreationFlags |= windows.CREATE_NO_WINDOW
		err = cmd.Start()
	}
	if err != nil {
		return tie{}, errors.Join(err, windows.CloseHandle(job))
	}
	var assigned error
	err = cmd.Process.WithHandle(func(h uintptr) { assigned = windows.AssignProcessToJobObject(job, windows.Handle(h)) })
	if err = errors.Join(err, assigned); err != nil {
		return tie{}, errors.Join(err, cmd.Process.Kill(), windows.CloseHandle(job))
	}
	return tie{job}, nil
}

// startSweeper starts nothing: Windows has no shell to count on.
func startSweeper(string) (dismiss func()) { return func() {} }

// ask ends the job at once: Windows has no signal that asks politely.
func (t tie) ask()     { t.kill() }
func (t tie) kill()    { _ = windows.TerminateJobObject(t.job, 1) }
func (t tie) release() { _ = windows.CloseHandle(t.job) }
