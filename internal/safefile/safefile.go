// Package safefile writes files whole or not at all, keeps outputs off inputs,
// and words the file system's errors for a person.
package safefile

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// unfinished holds the names of temporary files being written.
var unfinished sync.Map

// Write creates or replaces path, and any missing folders above it, with what
// fill writes. If anything fails, path is left as it was. The writer is buffered.
func Write(path string, fill func(w io.Writer) error) error {
	if err := write(path, fill); err != nil {
		return Unwritable(path, err)
	}
	return nil
}

// Exists reports whether there is a file or folder at a path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// WriteBytes is Write for content already in memory.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// MkdirAll creates an output folder, with an error that says what to try.
func MkdirAll(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return Unwritable(dir, err)
	}
	return nil
}

// Abandon removes the temporary files of writes in progress. Call it before
// ending the process without waiting for them.
func Abandon() {
	for name := range unfinished.Range {
		_ = os.Remove(name.(string))
	}
}

func write(path string, fill func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		// Renaming over a pipe or device such as /dev/stdout would replace it.
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return fillAndClose(f, fill)
	}

	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temp := Temporary(dir)
	unfinished.Store(temp, nil)
	defer unfinished.Delete(temp)
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if exists {
		_ = f.Chmod(old.Mode().Perm()) // Some file systems have no modes.
	}
	if err := fillAndClose(f, fill); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

func fillAndClose(f *os.File, fill func(io.Writer) error) error {
	defer f.Close()
	w := bufio.NewWriterSize(f, 1<<16)
	if err := fill(w); err != nil {
		return err
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return f.Close()
}
