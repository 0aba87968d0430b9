// Package cli is the command line: flags in, calls, results out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"puzzler/internal/safefile"
)

// version is set by the linker in releases.
var version string

// stopGrace is how long a command may take to wind up after Ctrl-C.
const stopGrace = 3 * time.Second

// Main runs the process's command line and returns its exit code.
func Main() int {
	// With SIGPIPE caught, a closed pipe is a failed write and the command can wind up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		cancel()
		select {
		case <-interrupts:
		case <-time.After(stopGrace):
		}
		safefile.Abandon()
		os.Exit(exitInterrupted)
	}()
	defer safefile.Abandon()
	return Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := newConsole(stdin, stdout, stderr, cancel)
	root := rootCommand(c)
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.

	cmd, err := root.ExecuteContextC(ctx)
	c.endProgress()
	switch outErr := c.results.failure(); {
	case isClosedPipe(outErr):
		return exitClosedPipe
	case outErr != nil:
		c.fail(fmt.Errorf("cannot write the results: %w", outErr))
	case err != nil && ctx.Err() != nil:
		c.notef("puzzler: interrupted")
		return exitInterrupted
	case err != nil:
		c.fail(err)
		if _, misused := errors.AsType[usageError](err); misused {
			c.notef("Try '%s --help'.", cmd.CommandPath())
		}
	}
	return c.exitCode()
}

func rootCommand(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "puzzler",
		Short: "Solve jigsaws, sudokus and SET from pictures, and make jigsaws to cut",
		Long: `Puzzler looks at physical puzzles and solves them: scanned jigsaw pieces,
photographed sudokus and tables of SET cards. It also makes new jigsaws to cut.

Results go to standard output, and messages to standard error. The exit code is
0 for an answer, 1 for input that has none, and 2 for wrong usage or unreadable input.`,
		Example: `  puzzler jigsaw demo                  watch it solve a built-in jigsaw
  puzzler jigsaw solve scans/          assemble your own scanned pieces
  puzzler jigsaw generate -o cut.svg   make a jigsaw for a laser cutter
  puzzler sudoku solve photo.jpg       read and solve a sudoku
  puzzler set table.jpg                find every SET on the table
  puzzler serve                        do all this in the browser`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(c.stdin)
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.SetVersionTemplate("puzzler {{.Version}}\n")
	root.SetFlagErrorFunc(wrongFlag)
	root.AddCommand(jigsawCommand(c), sudokuCommand(c), setCommand(c), serveCommand(c))
	checkUsage(root)
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
