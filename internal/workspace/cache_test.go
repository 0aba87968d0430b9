package workspace

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

// cacheEntries returns the paths of the scans' entries.
func cacheEntries(w opened) []string { return must(filepath.Glob(w.path(cacheFolder, "[0-9a-f]*"))) }

func TestOnlyNewScansAreRead(t *testing.T) {
	left, right := halves("a.png", "b.png")
	in := left.Write(t, t.TempDir())
	w := open(t, in, t.TempDir(), Options{})
	longAgo := time.Unix(1e9, 0)
	written := append(cacheEntries(w), w.NumberedPath(0))
	for _, path := range written {
		check(t, os.Chtimes(path, longAgo, longAgo))
	}
	right.Write(t, in)
	if w = w.reopen(Options{}); len(w.Puzzle().Pieces) != 12 || len(written) < 2 {
		t.Fatalf("%d pieces, after %v", len(w.Puzzle().Pieces), written)
	}
	for _, path := range written {
		if !must(os.Stat(path)).ModTime().Equal(longAgo) {
			t.Errorf("%s was made again", path)
		}
	}
}

func TestTheCacheNeverChangesTheResult(t *testing.T) {
	left, right := halves("a.png", "b.png")
	w := open(t, left.With(right).Write(t, t.TempDir()), t.TempDir(), Options{})
	result := func() Report { return w.SolutionReport(must(w.Solve(t.Context()))) }
	want := result()
	for name, damage := range map[string]func([]byte) []byte{
		"sound":         func(data []byte) []byte { return data },
		"emptied":       func([]byte) []byte { return nil },
		"truncated":     func(data []byte) []byte { return data[:len(data)/2] },
		"a bit flipped": func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
	} {
		for _, path := range must(filepath.Glob(w.path(cacheFolder, "*"))) {
			check(t, os.WriteFile(path, damage(must(os.ReadFile(path))), 0o666))
		}
		if w = w.reopen(Options{}); w.warnings.Len() > 0 || !reflect.DeepEqual(result(), want) {
			t.Errorf("%s: another result, or: %s", name, w.warnings)
		}
	}
	check(t, os.RemoveAll(w.path(cacheFolder)))
	check(t, os.WriteFile(w.path(cacheFolder), nil, 0o666))
	if w = w.reopen(Options{}); w.warnings.Len() > 0 || !reflect.DeepEqual(result(), want) {
		t.Errorf("with no room for a cache: another result, or: %s", w.warnings)
	}
}

func TestAScanReplacedUnderItsNameIsReadAgain(t *testing.T) {
	left, _ := halves("a.png", "")
	in := left.Write(t, t.TempDir())
	w := open(t, in, t.TempDir(), Options{})
	stale, path := cacheEntries(w), filepath.Join(in, "a.png")
	saved := must(os.Stat(path)).ModTime()
	small().As("a.png").Write(t, in)
	check(t, os.Chtimes(path, saved, saved))
	if w = w.reopen(Options{}); len(w.Puzzle().Pieces) != 12 || len(cacheEntries(w)) != len(stale) {
		t.Errorf("%d pieces, and the cache has %v", len(w.Puzzle().Pieces), cacheEntries(w))
	}
}
