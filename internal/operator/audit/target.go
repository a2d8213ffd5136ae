package audit

import (
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"
)

func openTarget(path string) (io.WriteCloser, error) {
	if path == "-" {
		signal.Ignore(syscall.SIGPIPE) // or a reader that goes away would end the process
		return standardOutput{os.Stdout}, nil
	}
	target := &appender{path: path}
	if info, err := os.Stat(path); err == nil && info.Mode().Type() == fs.ModeNamedPipe {
		return target, nil // opening a pipe waits for its reader, so that is left to the first write
	}
	return target, target.open()
}

type standardOutput struct{ io.Writer }

func (standardOutput) Close() error { return nil }

// appender appends to whichever file has the path, so that the file can be rotated by renaming it.
type appender struct {
	path string
	file *os.File
	info fs.FileInfo
}

func (a *appender) open() (err error) {
	a.Close() //nolint:errcheck // each write has been checked
	a.file, err = os.OpenFile(a.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		a.info, err = a.file.Stat()
	}
	return err
}

func (a *appender) Write(line []byte) (int, error) {
	if present, err := os.Stat(a.path); err != nil || a.file == nil || !os.SameFile(present, a.info) {
		if err := a.open(); err != nil {
			return 0, err
		}
	}
	return a.file.Write(line)
}

func (a *appender) Close() error {
	if a.file == nil {
		return nil
	}
	defer func() { a.file = nil }()
	return a.file.Close()
}
