package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks that path has the given content and is alone in its folder.
func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != content || len(entries) != 1 {
		t.Errorf("%s holds %q, among %v; want %q alone", path, got, entries, content)
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "out.txt")
	must(t, WriteBytes(path, []byte("old")))
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return &os.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC}
	})
	if !errors.Is(err, syscall.ENOSPC) || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), "free some space") {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
	must(t, WriteBytes(path, []byte("new")))
	wantOnly(t, path, "new")
}

func TestAbandonRemovesWorkInProgress(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot remove an open file")
	}
	path := filepath.Join(t.TempDir(), "out.txt")
	must(t, WriteBytes(path, []byte("old")))
	_ = Write(path, func(io.Writer) error {
		Abandon()
		wantOnly(t, path, "old")
		return nil
	})
}

func TestImpossiblePlacesAreExplained(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	must(t, WriteBytes(file, []byte("mine")))
	for _, err := range []error{WriteBytes(dir, nil), WriteBytes(filepath.Join(file, "out"), nil), MkdirAll(file)} {
		if err == nil || !strings.Contains(err.Error(), "cannot write "+dir) {
			t.Errorf("got %v", err)
		}
	}
	wantOnly(t, file, "mine")
}

func TestInputsAreKnownUnderAnyName(t *testing.T) {
	dir := t.TempDir()
	input, alias := filepath.Join(dir, "a.png"), filepath.Join(dir, "alias.png")
	must(t, WriteBytes(input, nil))
	must(t, os.Link(input, alias))
	for _, output := range []string{input, alias, dir + "/./a.png"} {
		if CheckNotInput(output, "elsewhere", input) == nil {
			t.Errorf("%s was not seen to be the input", output)
		}
	}
	must(t, CheckNotInput(filepath.Join(dir, "b.png"), input))

	names := NewNames(input)
	for _, c := range [][2]string{{"a.png", "a-2.png"}, {"b.png", "b.png"}, {"B.png", "B-2.png"}, {"a.png", "a-3.png"}} {
		if got := filepath.Base(names.Claim(filepath.Join(dir, c[0]))); got != c[1] {
			t.Errorf("claiming %s gave %s, want %s", c[0], got, c[1])
		}
	}
}
