package locate

import (
	"context"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/phone"
	"puzzler/internal/simulate/scans"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func simulated(rows, cols int, size float64, seed uint64, face scans.Face) *scans.Puzzle {
	return must(scans.New(context.Background(), scans.Options{Rows: rows, Cols: cols, PieceSize: size, Seed: seed, Face: face}))
}

var small = sync.OnceValue(func() *scans.Puzzle { return simulated(6, 8, 70, 4, scans.Fronts) })

func solved(tb testing.TB, z *scans.Puzzle) *solve.Solution {
	tb.Helper()
	var pages []*puzzle.Scan
	for i := range z.Count() {
		pages = append(pages, must(Find(tb.Context(), z.Page(i))))
		pages[i].Source.File = z.Name(i)
	}
	return must(solve.Solve(tb.Context(), must(puzzle.Collect(tb.Context(), pages, puzzle.Numbering{})), solve.Options{}))
}

// answerFor returns the answer about a photographed piece, or one with no places if it was not seen.
func answerFor(r *Result, p phone.Piece) Answer {
	for _, a := range r.Answers {
		if a.Centre.Dist(p.Centre) < a.Size/3 {
			return a
		}
	}
	return Answer{Verdict: NotFound}
}

func turnedRight(place Place, radians float64) bool {
	return math.Abs(geom.WrapAngle(geom.Radians(place.Angle)-radians)) < 0.2
}

// isPiece reports whether a place in a solution is the piece of a row and column.
func isPiece(s *solve.Solution, truth scans.Truth, place Place, row, col int) bool {
	return slices.ContainsFunc(truth.Pieces, func(p scans.Piece) bool {
		known := s.Pieces[place.Piece]
		return p.Row == row && p.Col == col && p.File == s.Source(place.Piece).File && known.Centre.Dist(geom.Pt(p.X, p.Y)) < known.Size/3
	})
}

func TestPiecesAreFoundOnASlantedLid(t *testing.T) {
	lid, toLid := phone.Lid(small(), 1, 640)
	photo, truth := phone.Pieces(small(), 1, 12, 70)
	result, sure := must(OnBox(lid, 48).Locate(t.Context(), must(Find(t.Context(), photo)))), 0
	for _, p := range truth {
		a, goes := answerFor(result, p), toLid.Apply(p.Goes)
		if a.Verdict != Sure {
			continue
		}
		sure++
		if best := a.Places[0]; best.At.Dist(goes) > 15 || !turnedRight(best, p.Angle+toLid.DistortionAt(p.Goes).Turn) || !a.Region.Contains(goes) {
			t.Errorf("row %d, column %d goes to %v, not %v at %v degrees", p.Row, p.Col, goes, best.At, best.Angle)
		}
	}
	if sure < 8 {
		t.Errorf("%d of %d are sure", sure, len(truth))
	}
}

func TestOnePieceAloneIsFoundWithNoCount(t *testing.T) {
	lid, toLid := phone.Lid(small(), 1, 640)
	for _, cell := range [][2]int{{2, 2}, {3, 5}, {4, 3}} {
		photo, truth := phone.One(small(), cell[0], cell[1], 110)
		result := must(OnBox(lid, 0).Locate(t.Context(), must(Find(t.Context(), photo))))
		if a := answerFor(result, truth); a.Verdict != Sure || a.Places[0].At.Dist(toLid.Apply(truth.Goes)) > 15 {
			t.Errorf("%v goes to %.0f, and is %s: %s", cell, toLid.Apply(truth.Goes), a.Verdict, result.Text(a))
		}
	}
}

func TestPlainSkyGetsItsRegion(t *testing.T) {
	z := simulated(12, 16, 50, 4, scans.Fronts)
	photo, truth := phone.One(z, 1, 1, 90)
	a := answerFor(must(OnBox(z.Artwork(), 192).Locate(t.Context(), must(Find(t.Context(), photo)))), truth)
	if a.Verdict != Plain || !a.Region.Contains(truth.Goes.Mul(50)) || a.Region.Area() > 0.25*192*50*50 {
		t.Errorf("it is %s, in a region of %.0f pieces within %v", a.Verdict, a.Region.Area()/50/50, geom.Bounds(a.Region))
	}
}

// Glare on the lid can look just like a sunset's gradient.
func TestASmoothChangeOfColourIsPlain(t *testing.T) {
	z := simulated(8, 12, 110, 4, scans.Fronts)
	lid, toLid := phone.Lid(z, 2, 1000)
	photo, truth := phone.Pieces(z, 3, 6, 130)
	result := must(OnBox(lid, 96).Locate(t.Context(), must(Find(t.Context(), photo))))
	for _, p := range truth {
		a := answerFor(result, p)
		if sky := p.Row < 3; sky != (a.Verdict == Plain) || a.Verdict == Sure && a.Places[0].At.Dist(toLid.Apply(p.Goes)) > 20 {
			t.Errorf("row %d, column %d goes to %.0f, and is %s: %s", p.Row, p.Col, toLid.Apply(p.Goes), a.Verdict, result.Text(a))
		}
	}
}

// anotherPicture returns the small puzzle's, mirrored and in other colours.
func anotherPicture() image.Image {
	art := raster.Split(small().Artwork(), small().Artwork().Rect, 1)
	mirrored := art.Warp(art.Y.W, art.Y.H, func(p geom.Point) geom.Point { return geom.Pt(float64(art.Y.W)-p.X, p.Y) })
	mirrored.Cb, mirrored.Cr = mirrored.Cr, mirrored.Cb
	return mirrored.Image()
}

func TestAPhotoOfAnotherPuzzleSaysSo(t *testing.T) {
	photo, _ := phone.Pieces(small(), 1, 12, 70)
	result := must(OnBox(anotherPicture(), 48).Locate(t.Context(), must(Find(t.Context(), photo))))
	if len(result.Answers) != 12 || result.Found() {
		t.Errorf("%d answers; some are found: %v", len(result.Answers), result.Found())
	}
}

func TestAPlainPieceNeedsNoPlaces(t *testing.T) {
	result := &Result{in: OnBox(small().Artwork(), 48)}
	result.Answers = []Answer{{Piece: &piece.Piece{}, Verdict: Plain, Region: geom.Polygon{{}, {X: 9}, {Y: 9}}}}
	if a := result.AsPhotographed().Answers[0]; !strings.HasPrefix(result.Hint(a), "too plain") {
		t.Errorf("its hint is %q", result.Hint(a))
	}
}

// The pieces of a coarser cut of one picture are like joined sections of a finer.
func TestPiecesOfAnotherSizeDoNotSpoilABox(t *testing.T) {
	fine := simulated(15, 20, 50, 4, scans.Fronts)
	box := OnBox(fine.Artwork(), 0)
	for _, cell := range [][2]int{{3, 5}, {4, 3}} {
		photo, _ := phone.One(small(), cell[0], cell[1], 110)
		if a := must(box.Locate(t.Context(), must(Find(t.Context(), photo)))).Answers[0]; a.Verdict != Sure {
			t.Fatalf("the section at %v is %s", cell, a.Verdict)
		}
	}
	photo, truth := phone.Pieces(fine, 1, 6, 70)
	result := must(box.Locate(t.Context(), must(Find(t.Context(), photo))))
	var marks tally
	for _, p := range truth {
		marks.add(answerFor(result, p), func(place Place) bool { return place.At.Dist(p.Goes.Mul(50)) < 25 })
	}
	if marks.sure < 3 || marks.wrongSure > 0 {
		t.Errorf("%+v", marks)
	}
}

func TestAnotherPuzzlesPiecesAreNeverSure(t *testing.T) {
	photo, _ := phone.Pieces(small(), 2, 3, 80)
	scan := must(Find(t.Context(), photo))
	other := solved(t, simulated(3, 4, 80, 9, scans.Backs))
	for name, in := range map[string]Map{
		"another picture": OnBox(anotherPicture(), 48), "a dot": OnBox(image.NewGray(image.Rect(0, 0, 1, 1)), 0),
		"another solution": must(InSolution(t.Context(), other)),
	} {
		answers := must(in.Locate(t.Context(), scan)).Answers
		if len(answers) != 3 {
			t.Errorf("%s: %d answers", name, len(answers))
		}
		for _, a := range answers {
			if a.Verdict == Sure || a.Verdict == Likely {
				t.Errorf("%s: the piece at %v is %s", name, a.Centre, a.Verdict)
			}
		}
	}
}

func TestFrontsAreRecognisedAmongBacks(t *testing.T) {
	backs := simulated(3, 4, 90, 5, scans.Backs)
	s := solved(t, backs)
	photo, truth := phone.Pieces(simulated(3, 4, 90, 5, scans.Fronts), 1, 5, 100)
	result := must(must(InSolution(t.Context(), s)).Locate(t.Context(), must(Find(t.Context(), photo)))).AsPhotographed()
	if !result.Mirrored() {
		t.Error("the solution is not shown from the photographed face")
	}
	for _, p := range truth {
		a := answerFor(result, p)
		if a.Verdict != Sure || !a.Places[0].Flipped || !isPiece(s, backs.Truth(), a.Places[0], p.Row, 3-p.Col) {
			t.Fatalf("row %d, column %d is %s: %s", p.Row, p.Col, a.Verdict, result.Text(a))
		}
		// The solution may lie any way up, but every piece must agree on which.
		first := answerFor(result, truth[0]).Places[0]
		if !turnedRight(a.Places[0], p.Angle+geom.Radians(first.Angle)-truth[0].Angle) {
			t.Errorf("row %d, column %d is turned by %v degrees", p.Row, p.Col, a.Places[0].Angle)
		}
	}
}
