package solve_test

import (
	"cmp"
	"image"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/phone"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
	"puzzler/internal/testkit"
)

func TestTheBoxPictureLaysGroupsOutUpright(t *testing.T) {
	notShort(t)
	options := scans.Options{Rows: 3, Cols: 5, PieceSize: 80, Seed: 4, Face: scans.Fronts, AnyAngle: true}
	box := scanstest.New(options).Only(func(p scans.Piece) bool { return p.Col != 2 })
	z := collect(t, extract(t, box), puzzle.Numbering{})
	s := solveWith(t, z, simulate(t, options).Artwork())
	if len(s.Groups) != 2 || s.Picture.Wrong {
		t.Fatalf("%d groups; the picture is wrong: %v", len(s.Groups), s.Picture.Wrong)
	}
	var offsets []geom.Point
	for i, place := range s.Placements {
		for _, p := range box.Truth.Pieces {
			if p.File != s.Source(i).File || s.Pieces[i].Centre.Dist(geom.Pt(p.X, p.Y)) > 30 {
				continue
			}
			offsets = append(offsets, place.At.Sub(geom.Pt(float64(p.Col), float64(p.Row))))
			turn := math.Abs(geom.WrapAngle(geom.Radians(place.Angle - p.Angle)))
			if !place.Anchored || place.Row != p.Row || place.Col != p.Col%3 || turn > 0.1 {
				t.Errorf("row %d, column %d is at %d, %d and %.2f radians off", p.Row, p.Col, place.Row, place.Col, turn)
			}
		}
	}
	if spread := geom.Bounds(offsets).Size().Len(); len(offsets) != 12 || spread > 0.8 {
		t.Errorf("%d pieces stray from their places by %.2f", len(offsets), spread)
	}
}

func solveWith(tb testing.TB, z *puzzle.Puzzle, box image.Image) *solve.Solution {
	tb.Helper()
	s, err := solve.Solve(tb.Context(), z, solve.Options{Picture: box})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func simulate(tb testing.TB, options scans.Options) *scans.Puzzle {
	tb.Helper()
	simulated, err := scans.New(tb.Context(), options)
	if err != nil {
		tb.Fatal(err)
	}
	return simulated
}

func countTwins(s *solve.Solution) int {
	return len(s.Select(func(p layout.Placement) bool { return p.Twin >= 0 }))
}

func TestAWrongPictureDoesNoHarm(t *testing.T) {
	testkit.Long(t)
	options := scans.Options{Rows: 4, Cols: 6, PieceSize: 70, Seed: 4, Face: scans.Fronts}
	z, artwork := collect(t, extract(t, scanstest.New(options)), puzzle.Numbering{}), simulate(t, options).Artwork()
	without, colours := solveWith(t, z, nil), raster.Split(artwork, artwork.Rect, 1)
	w, h := colours.Y.W, colours.Y.H
	options.Seed++
	for name, box := range map[string]image.Image{
		"blank": raster.Image(raster.Uniform(200, 150, 90)), "another landscape": simulate(t, options).Artwork(),
	} {
		if s := solveWith(t, z, box); !s.Picture.Wrong || !reflect.DeepEqual(s.Layout, without.Layout) {
			t.Errorf("%s: it is not noticed, or changes the solution: %d pieces were found on it", name, len(s.Picture.Places))
		}
	}
	exchanged := colours.Warp(w, h, func(p geom.Point) geom.Point { return geom.Pt(math.Mod(p.X+float64(w/2), float64(w)), p.Y) })
	s := solveWith(t, z, exchanged.Image())
	if s.Sure() != without.Sure() || slices.ContainsFunc(without.Seams, func(seam layout.Seam) bool { return !s.Has(seam.Join) }) {
		t.Errorf("a picture with its halves exchanged leaves %d seams of %d, and %d pieces sure", len(s.Seams), len(without.Seams), s.Sure())
	}
}

// The lid hides half of each border piece, and some twins have the same plain sky. Those that it leaves open may lie
// either way round, with their four seams each.
func TestALidSettlesOnlyTheTwinsThatItShows(t *testing.T) {
	testkit.Long(t)
	options := scans.Options{Rows: 12, Cols: 16, PieceSize: 70, Seed: 1, Face: scans.Fronts, Twins: true}
	box := scanstest.New(options)
	z := collect(t, extract(t, box), puzzle.Numbering{})
	lid, _ := phone.Lid(simulate(t, options), 1, 1200)
	without, with := solveWith(t, z, nil), solveWith(t, z, lid)
	before, after := score.Solution(placed(without), box.Truth), score.Solution(placed(with), box.Truth)
	if after.WrongSure > 0 || after.Right < before.Right-4*countTwins(with) || with.Sure() <= without.Sure() || 4*countTwins(with) > countTwins(without) {
		t.Errorf("from %+v with %d sure and %d twins, to %+v with %d and %d", before, without.Sure(), countTwins(without), after, with.Sure(), countTwins(with))
	}
}

// BenchmarkTwinsWithPicture solves 1,000 fronts whose halves were cut by one die, alone and with each kind of box picture.
func BenchmarkTwinsWithPicture(b *testing.B) {
	simulated, folder := simulate(b, scans.Options{Pieces: 1000, PieceSize: 150, Seed: 1, Face: scans.Fronts, Twins: true}), b.TempDir()
	if err := simulated.Write(b.Context(), folder, nil); err != nil {
		b.Fatal(err)
	}
	var pages []*puzzle.Scan
	for i := range simulated.Count() {
		img, err := picture.Load(filepath.Join(folder, "scans", simulated.Name(i)))
		if err != nil {
			b.Fatal(err)
		}
		pages = append(pages, extract(b, scanstest.Box{Pages: []scanstest.Page{{Name: simulated.Name(i), Image: img}}})...)
	}
	z, alone := collect(b, pages, puzzle.Numbering{}), 0.0
	measure := func(name string, box image.Image) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var s *solve.Solution
				seconds := testkit.CPU(func() { s = solveWith(b, z, box) }).Seconds()
				alone = cmp.Or(alone, seconds)
				marks := score.Solution(placed(s), simulated.Truth())
				b.ReportMetric(100*float64(marks.Right)/float64(marks.Seams), "%-seams")
				b.ReportMetric(float64(marks.WrongSure), "wrong-sure")
				b.ReportMetric(float64(s.Sure()), "sure")
				b.ReportMetric(float64(countTwins(s)), "twins")
				b.ReportMetric(seconds, "cpu-s")
				b.ReportMetric(seconds/alone, "x-first-row")
				if marks.WrongSure > 0 {
					b.Errorf("some are wrong and sure: %+v", marks)
				}
				if box != nil {
					b.ReportMetric(float64(needlesslyMisplaced(s, simulated)), "misplaced-though-print-differs")
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	lid, _ := phone.Lid(simulated, 1, 3200)
	measure("alone", nil)
	measure("artwork", simulated.Artwork())
	measure("lid", lid)
}

// needlesslyMisplaced counts the pieces of an upright solution that lie where the artwork differs from their own.
func needlesslyMisplaced(s *solve.Solution, simulated *scans.Puzzle) (count int) {
	scale := float64(simulated.Artwork().Rect.Dx()-1) / float64(simulated.Truth().Cols)
	cell := func(row, col int) raster.Color {
		corner := image.Pt(int(float64(col)*scale), int(float64(row)*scale))
		return raster.Split(simulated.Artwork(), image.Rectangle{corner, corner.Add(image.Pt(int(scale), int(scale)))}, 1)
	}
	for i, truth := range score.Identify(placed(s), simulated.Truth()) {
		if p := s.Placements[i]; p.Group != 0 || !slices.Equal(cell(p.Row, p.Col).Y.Pix, cell(truth.Row, truth.Col).Y.Pix) {
			count++
		}
	}
	return count
}
