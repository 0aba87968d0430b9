package solve_test

import (
	"image"
	"math"
	"reflect"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
)

func TestTheBoxPictureLaysGroupsOutUpright(t *testing.T) {
	notShort(t)
	options := scans.Options{Rows: 3, Cols: 5, PieceSize: 80, Seed: 4, Face: scans.Fronts, AnyAngle: true}
	box := scanstest.New(options).Only(func(p scans.Piece) bool { return p.Col != 2 })
	z := collect(t, extract(t, box), puzzle.Numbering{})
	with := func(picture image.Image) *solve.Solution {
		s, err := solve.Solve(t.Context(), z, solve.Options{Picture: picture})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	simulated, err := scans.New(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	s := with(simulated.Artwork())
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

	wrong := with(raster.Image(raster.Uniform(200, 150, 90)))
	if !wrong.Picture.Wrong || !reflect.DeepEqual(wrong.Layout, with(nil).Layout) {
		t.Error("a wrong picture is not noticed, or changes the solution")
	}
}
