package cli

import (
	"errors"
	"fmt"
	"runtime"
	"syscall"
)

const (
	exitOK       = 0
	exitNoAnswer = 1 // the input was read but has no answer
	exitBadInput = 2 // wrong usage, unreadable input or unwritable output

	// As a shell reports death by SIGINT and SIGPIPE.
	exitInterrupted = 130
	exitClosedPipe  = 141
)

type noAnswerError struct{ error }

func (e noAnswerError) Unwrap() error { return e.error }

// noAnswer marks err as exit code 1. Any other error is exit code 2.
func noAnswer(err error) error { return noAnswerError{err} }

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usagef returns an error that is followed by a pointer to the command's help.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func exitCodeOf(err error) int {
	if _, ok := errors.AsType[noAnswerError](err); ok {
		return exitNoAnswer
	}
	return exitBadInput
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsPipeClosing = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsPipeClosing))
}
