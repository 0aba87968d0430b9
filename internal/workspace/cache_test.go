package workspace

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"puzzler/internal/describe"
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/jigsaw"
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
	w = w.reopen(Options{})
	if len(w.Puzzle().Pieces) != 12 || len(written) < 2 {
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
	result := func() describe.Document { return w.SolutionReport(must(w.Solve(t.Context()))) }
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
		w = w.reopen(Options{})
		if w.warnings.Len() > 0 || !reflect.DeepEqual(result(), want) {
			t.Errorf("%s: another result, or: %s", name, w.warnings)
		}
	}
	check(t, os.RemoveAll(w.path(cacheFolder)))
	check(t, os.WriteFile(w.path(cacheFolder), nil, 0o666))
	w = w.reopen(Options{})
	if w.warnings.Len() > 0 || !reflect.DeepEqual(result(), want) {
		t.Errorf("with no room for a cache: another result, or: %s", w.warnings)
	}
}

// solved solves, and reports whether the cache spared it the matching.
func (w opened) solved() (s *jigsaw.Solution, spared bool) {
	spared = true
	w.opts.Progress = func(string, int, int) { spared = false }
	s = must(w.Solve(w.tb.Context()))
	return s, spared
}

func TestACachedSolutionIsWhole(t *testing.T) {
	box := scanstest.New(scans.Options{Rows: 3, Cols: 4, PieceSize: 120, Face: scans.Fronts, Missing: 0.1})
	w := open(t, box.Write(t, t.TempDir()), t.TempDir(), Options{Solve: jigsaw.Options{ChordLimit: 400}})
	s := w.sit()
	s.sayYes(2)
	check(t, s.Answer(s.ask(), jigsaw.No))
	// A piece with wrong corners makes the solver take its runners-up.
	right := w.seen().Pieces[5]
	corners := [4]geom.Point(right.Corners.Points())
	corners[0] = right.Path(0)[len(right.Path(0))/2]
	wrong := must(right.WithCorners(corners))
	wrong.RunnersUp, w.seen().Pieces[5] = append(wrong.RunnersUp, right.Corners), wrong
	want, spared := w.solved()
	if inner.Of(want).Pieces[5] == wrong {
		t.Fatal("the solver kept the wrong corners")
	}
	got, sparedAgain := w.solved()
	if spared || !sparedAgain {
		t.Fatalf("the cache was used: %v, then %v", spared, sparedAgain)
	}
	whole := func(s *jigsaw.Solution) []any {
		parts := []any{w.SolutionReport(s), s.Pieces, inner.Of(s).Layout, inner.Of(s).Matches.Calibration()}
		for piece := range s.Pieces {
			parts = append(parts, must(s.Edges(t.Context(), piece, len(s.Pieces))))
		}
		return parts
	}
	wanted := whole(want)
	for i, part := range whole(got) {
		if !reflect.DeepEqual(part, wanted[i]) {
			t.Fatalf("restored %+v, want %+v", part, wanted[i])
		}
	}
}

func TestASolutionIsCachedOnlyWhileNothingChanges(t *testing.T) {
	left, right := halves("a.png", "b.png")
	w := open(t, left.Write(t, t.TempDir()), t.TempDir(), Options{})
	for _, change := range []struct {
		name string
		make func()
	}{
		{"the start", func() {}},
		{"a new scan", func() { right.Write(t, w.In); w = w.reopen(Options{}) }},
		{"an answer", func() { w.sit().sayYes(1) }},
		{"an undo", func() { check(t, w.sit().obey("undo")) }},
		{"a corner edit", func() {
			corners := [4][2]float64(w.PiecesReport().Pieces[0].Corners)
			corners[0][0] += 3
			check(t, w.SetCorners(t.Context(), 0, &corners))
		}},
		{"another order", func() { w = w.reopen(Options{Collect: jigsaw.CollectOptions{Order: "rlbt"}}) }},
		{"a limit", func() { w.opts.Solve.ChordLimit = 100 }},
	} {
		change.make()
		_, stale := w.solved()
		if _, spared := w.solved(); stale || !spared {
			t.Errorf("after %s the cache was used: %v, then %v", change.name, stale, spared)
		}
	}
}

func TestResumingMatchesNothingAgain(t *testing.T) {
	w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
	s := w.sit()
	s.sayYes(3)
	check(t, s.Answer(s.ask(), jigsaw.No))
	next := s.ask()
	w = w.reopen(Options{})
	w.opts.Progress = func(stage string, _, _ int) { t.Error(stage, "again") }
	if got := w.sit().ask(); got != next {
		t.Errorf("asked %+v, want %+v", got, next)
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
	w = w.reopen(Options{})
	if len(w.Puzzle().Pieces) != 12 || len(cacheEntries(w)) != len(stale) {
		t.Errorf("%d pieces, and the cache has %v", len(w.Puzzle().Pieces), cacheEntries(w))
	}
}
