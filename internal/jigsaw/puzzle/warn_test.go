package puzzle_test

import (
	"image"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func warningsOf(t *testing.T, pages []*puzzle.Scan) (kinds []puzzle.Kind) {
	t.Helper()
	z, err := puzzle.Collect(t.Context(), pages, puzzle.Numbering{})
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range z.Warnings(0) {
		kinds = append(kinds, w.Kind)
	}
	return kinds
}

func TestAFaultIsGivenItsCause(t *testing.T) {
	for want, setting := range map[puzzle.Kind]segment.Setting{
		puzzle.Faint:       {},
		puzzle.Overlapping: {Touching: 0.3},
		puzzle.Glare:       {Ground: 200},
		puzzle.RoughGround: {Grain: 60},
	} {
		pages := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4}, nil).Scans
		p := pages[0].Pieces[0]
		clear(p.Trust[:len(p.Trust)/4])
		p.Setting = setting
		if got := warningsOf(t, pages); !slices.Equal(got, []puzzle.Kind{want}) {
			t.Errorf("%+v gives %v, want %v", setting, got, want)
		}
	}
}

func TestAScanOfOneLargeClumpIsAtNoOtherScale(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4}, nil)
	unit := box.Pieces[0].Unit
	outline := geom.Polygon{{}, {X: 6}, {X: 6, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 4}, {X: 6, Y: 4}, {X: 6, Y: 6}, {Y: 6}}.Resample(800)
	cutout := segment.Cutout{Outline: outline.Map(geom.Scaling(unit, geom.Point{}).Apply), Trust: slices.Repeat([]float32{1}, len(outline))}
	page := &puzzle.Scan{Pieces: []*piece.Piece{piece.NewClump(image.NewGray(image.Rect(0, 0, 6*int(unit), 6*int(unit))), cutout, nil, unit)}}
	if got := warningsOf(t, append(box.Scans, page)); len(got) > 0 {
		t.Error(got)
	}
}
