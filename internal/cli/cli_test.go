package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

func testConsole() (c *console, stdout, stderr *bytes.Buffer) {
	stdout, stderr = new(bytes.Buffer), new(bytes.Buffer)
	return newConsole(nil, stdout, stderr, func() {}), stdout, stderr
}

func TestEveryCommandHasHelp(t *testing.T) {
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		if cmd.Short == "" {
			t.Errorf("%s has no summary", cmd.CommandPath())
		}
		run(t, append(strings.Fields(cmd.CommandPath())[1:], "--help")...).want(t, exitOK, "Usage:", cmd.CommandPath())
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	c, _, _ := testConsole()
	visit(rootCommand(c))
}

func TestABatchExitsWithItsWorstCode(t *testing.T) {
	c, stdout, stderr := testConsole()
	c.warnf("a.jpg: blurred")
	codes := []int{c.exitCode()}
	for _, err := range []error{noAnswer(errors.New("b.jpg: no grid")), errors.New("c.jpg: damaged"), noAnswer(errors.New("d.jpg: no grid"))} {
		c.fail(err)
		codes = append(codes, c.exitCode())
	}
	c.printJSON(map[string]string{"file": "a&b\n.jpg"})
	if !slices.Equal(codes, []int{0, 1, 2, 2}) || strings.Count(stderr.String(), "\n") != 4 || stdout.String() != `{"file":"a&b\n.jpg"}`+"\n" {
		t.Errorf("codes %v\nstdout: %s\nstderr: %s", codes, stdout, stderr)
	}
}

func TestALongRunReportsProgressWithoutATerminal(t *testing.T) {
	c, _, stderr := testConsole()
	c.lastProgress = c.lastProgress.Add(-quietSpell)
	c.progress("reading", 1, 3)
	c.progress("reading", 2, 3)
	if got := stderr.String(); got != "reading: 1 of 3\n" {
		t.Errorf("%q", got)
	}
}

func TestProgressShowsAtOnceOnlyOnATerminal(t *testing.T) {
	for _, terminal := range []bool{false, true} {
		c, _, stderr := testConsole()
		c.stderrTerminal = terminal
		c.progress("Reading", 1, 3)
		c.notef("note")
		if got := stderr.String(); strings.Contains(got, "Reading") != terminal || strings.HasSuffix(got, "\rnote\n") != terminal {
			t.Errorf("terminal %v: %q", terminal, got)
		}
	}
}

func TestExpand(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"in/10.png", "in/2.png", "in/Thumbs.db", "empty/notes.txt"} {
		if err := safefile.WriteBytes(name, nil); err != nil {
			t.Fatal(err)
		}
	}
	c, _, stderr := testConsole()
	got := strings.Join(c.expand([]string{"in", "empty", "gone.png", "in/*.png"}, picture.IsPicture), " ")
	if want := "in/2.png in/10.png gone.png in/2.png in/10.png"; filepath.ToSlash(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if c.exitCode() != exitBadInput || !strings.Contains(stderr.String(), "empty: the folder has no pictures") {
		t.Errorf("exit code %d after %q", c.exitCode(), stderr)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestLostResultsAreAnError(t *testing.T) {
	var stderr bytes.Buffer
	code := Run(t.Context(), []string{"--version"}, nil, failingWriter{syscall.ENOSPC}, &stderr)
	outcome{code: code, stderr: stderr.String()}.want(t, exitBadInput, "cannot write the results")
}

func TestACancelledCommandSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stderr bytes.Buffer
	code := Run(ctx, []string{"jigsaw", "simulate", t.TempDir()}, nil, io.Discard, &stderr)
	outcome{code: code, stderr: stderr.String()}.want(t, exitInterrupted, "interrupted")
}

// process prepares the real program, which TestMain has put on the path.
func process(t *testing.T, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix signals")
	}
	cmd, stderr := exec.CommandContext(t.Context(), "puzzler", args...), new(bytes.Buffer)
	cmd.Stderr = stderr
	return cmd, stderr
}

func TestCtrlCLeavesOnlyWholeFiles(t *testing.T) {
	dir := t.TempDir()
	scans := filepath.Join(dir, "scans")
	cmd, stderr := process(t, "jigsaw", "simulate", dir, "--pieces", "500", "--piece-size", "100")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if entries, _ := os.ReadDir(scans); len(entries) > 0 {
			break
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	err := cmd.Wait()
	if cmd.ProcessState.ExitCode() != exitInterrupted || strings.Contains(stderr.String(), "goroutine") {
		t.Fatalf("%v: %s", err, stderr)
	}
	entries, _ := os.ReadDir(scans)
	for _, entry := range entries {
		if _, err := picture.Load(filepath.Join(scans, entry.Name())); err != nil || entry.Name()[0] == '.' {
			t.Errorf("%s was left behind (%v)", entry.Name(), err)
		}
	}
}
