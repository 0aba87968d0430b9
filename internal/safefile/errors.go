package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"
)

// Unreadable explains a failure to read path, and says what to try.
func Unreadable(path string, err error) error {
	advice := ""
	switch {
	case errors.Is(err, fs.ErrNotExist):
		advice = "; check the name"
	case errors.Is(err, fs.ErrPermission):
		advice = "; check who may read it"
	case errors.Is(err, syscall.EISDIR):
		advice = "; name a file inside it"
	}
	return fmt.Errorf("%s: %w%s", path, cause(err), advice)
}

// Unwritable explains a failure to write path, and says what to try.
func Unwritable(path string, err error) error {
	advice := ""
	switch {
	case errors.Is(err, fs.ErrPermission), errors.Is(err, errReadOnlyDisk):
		advice = "; choose a folder you can write to"
	case isAny(err, diskFull):
		advice = "; free some space or choose another disk"
	case errors.Is(err, syscall.EISDIR), errors.Is(err, syscall.ENOTDIR), errors.Is(err, fs.ErrExist), errors.Is(err, syscall.ENAMETOOLONG):
		advice = "; choose another name"
	}
	return fmt.Errorf("cannot write %s: %w%s", path, cause(err), advice)
}

func isAny(err error, kinds []error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// cause drops the system call and its path, which may be a temporary one.
func cause(err error) error {
	switch e := err.(type) { //nolint:errorlint // A wrapped error is the caller's and keeps its wording.
	case *fs.PathError:
		return e.Err
	case *os.LinkError:
		return e.Err
	}
	return err
}
