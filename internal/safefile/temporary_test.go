package safefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAWriteClearsWhatACrashLeft(t *testing.T) {
	dir, old := t.TempDir(), time.Now().Add(-2*staleAfter)
	files := []struct {
		name    string
		written time.Time
		stays   bool
	}{{".puzzler-1.tmp", old, false}, {".puzzler-2.tmp", time.Now(), true}, {"scan.tmp", old, true}}
	for _, f := range files {
		path := filepath.Join(dir, f.name)
		if os.WriteFile(path, nil, 0o600) != nil || os.Chtimes(path, f.written, f.written) != nil {
			t.Fatal("cannot make", path)
		}
	}
	if err := WriteBytes(filepath.Join(dir, "new"), nil); err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		if _, err := os.Stat(filepath.Join(dir, f.name)); (err == nil) != f.stays {
			t.Errorf("%s: %v", f.name, err)
		}
	}
}

func TestCommit(t *testing.T) {
	dir := t.TempDir()
	temporary, path := Temporary(dir), filepath.Join(dir, "scan.jpg")
	if err := WriteBytes(temporary, []byte("scan")); err != nil {
		t.Fatal(err)
	}
	if err := Commit(temporary, path); err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(path); string(data) != "scan" {
		t.Errorf("it holds %q", data)
	}
	if err := Commit(temporary, path); err == nil || !strings.Contains(err.Error(), "scan.jpg") {
		t.Errorf("committing it twice: %v", err)
	}
}

func TestAFullDiskIsExplainedOnThisSystem(t *testing.T) {
	for _, full := range diskFull {
		if err := Unwritable("a.png", &os.PathError{Op: "write", Err: full}); !strings.Contains(err.Error(), "free some space") {
			t.Error(err)
		}
	}
}
