package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// A console is a command's way to its user. Its methods are safe for concurrent use.
//
// Printing returns no error: a failed write of results cancels the command's
// context, and Run reports it.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// Whether each stream is a terminal.
	stdinTerminal, stdoutTerminal, stderrTerminal bool

	results *resultWriter

	mu    sync.Mutex // guards the fields below and both output streams
	worst int
	bar   *progressBar
	// lastProgress is when a line of progress was last written, or the command began.
	lastProgress time.Time
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer, stop func()) *console {
	c := &console{
		stdin: stdin, stderr: stderr, lastProgress: time.Now(),
		stdinTerminal: isTerminal(stdin), stdoutTerminal: isTerminal(stdout), stderrTerminal: isTerminal(stderr),
	}
	c.results = &resultWriter{console: c, to: stdout, stop: stop}
	c.stdout = c.results
	return c
}

func isTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// printf writes results to standard output. It adds no newline.
func (c *console) printf(format string, args ...any) { fmt.Fprintf(c.stdout, format, args...) }

// printJSON writes v to standard output as one line.
func (c *console) printJSON(v any) {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil && c.results.failure() == nil {
		c.fail(err)
	}
}

// notef writes a line to standard error.
func (c *console) notef(format string, args ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.bar.hide()
	fmt.Fprintln(c.stderr, fmt.Sprintf(format, args...))
}

// warnf writes a warning line to standard error. It leaves the exit code alone.
func (c *console) warnf(format string, args ...any) {
	c.notef("warning: %s", fmt.Sprintf(format, args...))
}

// fail reports err and raises the exit code to match, so that a batch can go on.
func (c *console) fail(err error) {
	c.notef("puzzler: %v", err)
	c.raise(exitCodeOf(err))
}

// raise makes the exit code at least code, without a message.
func (c *console) raise(code int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.worst = max(c.worst, code)
}

func (c *console) exitCode() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return max(exitOK, c.worst)
}

// A resultWriter is standard output. It stops the command at the first failed write.
type resultWriter struct {
	console *console
	to      io.Writer
	stop    func()
	err     error
}

func (w *resultWriter) Write(p []byte) (n int, err error) {
	w.console.mu.Lock()
	defer w.console.mu.Unlock()
	if w.err != nil {
		return 0, w.err
	}
	if w.console.stdoutTerminal {
		w.console.bar.hide()
	}
	n, w.err = w.to.Write(p)
	if w.err != nil {
		w.stop()
	}
	return n, w.err
}

func (w *resultWriter) failure() error {
	w.console.mu.Lock()
	defer w.console.mu.Unlock()
	return w.err
}
