package solve_test

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/picture"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
)

const pieceSize = 80 // px: small, to be quick

// Each is one page.
var (
	backs = sync.OnceValue(func() scanstest.Box {
		return scanstest.New(scans.Options{Rows: 5, Cols: 6, PieceSize: pieceSize, Seed: 1})
	})
	other = sync.OnceValue(func() scanstest.Box {
		return scanstest.New(scans.Options{Rows: 3, Cols: 4, PieceSize: pieceSize, Seed: 2})
	})
)

// notShort leaves out a test that has no concurrency of its own to show the race detector.
func notShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out under -short")
	}
}

// asJPEG gives the pages the ringing and the blurred colour of a saved scan.
func asJPEG(t *testing.T, box scanstest.Box) scanstest.Box {
	t.Helper()
	folder := box.Write(t, t.TempDir())
	box.Pages = slices.Clone(box.Pages)
	for i, page := range box.Pages {
		var err error
		if box.Pages[i].Image, err = picture.Load(filepath.Join(folder, page.Name)); err != nil {
			t.Fatal(err)
		}
	}
	return box
}

func extract(tb testing.TB, box scanstest.Box) (pages []*puzzle.Scan) {
	tb.Helper()
	for _, page := range box.Pages {
		scan, _, err := puzzle.Extract(tb.Context(), page.Image, puzzle.ScanOptions{})
		if err != nil {
			tb.Fatal(err)
		}
		scan.Source.File = page.Name
		pages = append(pages, scan)
	}
	return pages
}

func collect(tb testing.TB, pages []*puzzle.Scan, numbering puzzle.Numbering) *puzzle.Puzzle {
	tb.Helper()
	z, err := puzzle.Collect(tb.Context(), pages, numbering)
	if err != nil {
		tb.Fatal(err)
	}
	return z
}

func solvePages(tb testing.TB, pages []*puzzle.Scan) *solve.Solution {
	tb.Helper()
	s, err := solve.Solve(tb.Context(), collect(tb, pages, puzzle.Numbering{}), solve.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func placed(s *solve.Solution) []score.Piece { return jigsawtest.Placed(s.Puzzle, s.Layout) }

// solveWell demands every piece and every seam of a box, and nothing else.
func solveWell(t *testing.T, box scanstest.Box) *solve.Solution {
	t.Helper()
	s := solvePages(t, extract(t, box))
	if marks := score.Solution(placed(s), box.Truth); !marks.Perfect() {
		t.Fatalf("%+v\n%s%v", marks, report.Summary(s), s.Warnings(0))
	}
	return s
}

func wantWarning(t *testing.T, z *puzzle.Puzzle, text string) puzzle.Warning {
	t.Helper()
	warnings := z.Warnings(0)
	i := slices.IndexFunc(warnings, func(w puzzle.Warning) bool { return strings.Contains(report.Warning(z, w), text) })
	if i < 0 {
		t.Fatalf("no warning says %q: %v", text, warnings)
	}
	return warnings[i]
}
