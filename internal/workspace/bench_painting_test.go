package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/picture"
	"puzzler/internal/testkit"
)

// BenchmarkPainting solves the largest real puzzle from both its faces, and then from each alone.
// The truth has no places, so each face is marked against the solution from both.
func BenchmarkPainting(b *testing.B) {
	folder := testkit.Data(b, "jigsaw-hard", "painting-3168-both")
	files := must(picture.List(filepath.Join(folder, "scans")))
	decoding := testkit.CPU(func() {
		for _, file := range files {
			must(picture.Load(file))
		}
	}).Seconds()
	w, whole := solveFolder(b, folder, b.TempDir())
	both := inner.Of(must(w.Solve(b.Context())))
	describe := func(b *testing.B, s *solve.Solution, c cost) {
		b.Helper()
		c.report(b)
		b.ReportMetric(float64(len(s.Pieces)), "pieces")
		b.ReportMetric(float64(len(s.Groups[0].Pieces)), "in-largest-group")
		b.ReportMetric(float64(s.Sure()), "sure")
		b.ReportMetric(float64(len(s.Select(func(p layout.Placement) bool { return p.Twin >= 0 }))), "twins")
		b.ReportMetric(0, "ns/op")
	}
	b.Run("both", func(b *testing.B) {
		describe(b, both, whole)
		b.ReportMetric(whole.cpu/decoding, "x-decoding")
	})
	for face, suffix := range map[string]string{"fronts": "f.jpg", "backs": "b.jpg"} {
		b.Run(face, func(b *testing.B) {
			alone := b.TempDir()
			check(b, os.Mkdir(filepath.Join(alone, "scans"), 0o777))
			for _, file := range files {
				if strings.HasSuffix(file, suffix) {
					check(b, os.Symlink(file, filepath.Join(alone, "scans", filepath.Base(file))))
				}
			}
			for b.Loop() {
				w, c := solveFolder(b, alone, b.TempDir())
				s := inner.Of(must(w.Solve(b.Context())))
				describe(b, s, c)
				same, wrongSure := seamsAsIn(both, s)
				b.ReportMetric(100*float64(same)/float64(len(both.Seams)), "%-seams")
				b.ReportMetric(float64(wrongSure), "wrong-sure")
			}
		})
	}
}

// seamsAsIn counts the seams of a solution that a reference has too, and those between sure pieces that it lacks.
func seamsAsIn(reference, s *solve.Solution) (same, wrongSure int) {
	f := newFinder(reference.Puzzle)
	known := func(index int) int {
		sighting, _ := f.find(markOf(s.Puzzle, anySpot(s.Puzzle, index)))
		return sighting.Piece
	}
	for _, seam := range s.Seams {
		p, q := seam.A.Piece, seam.B.Piece
		if slices.Contains(reference.Neighbours(known(p)), known(q)) {
			same++
		} else if s.Placements[p].Sure && s.Placements[q].Sure {
			wrongSure++
		}
	}
	return same, wrongSure
}
