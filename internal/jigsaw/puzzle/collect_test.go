package puzzle_test

import (
	"image"
	"slices"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func TestAScanThatIsGoneAddsNothing(t *testing.T) {
	present := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4}, nil)
	gone := jigsawtest.New(t, scans.Options{Rows: 5, Cols: 6, Style: cut.Voronoi}, nil)
	z, err := puzzle.Collect(t.Context(), present.Scans, puzzle.Numbering{}, gone.Scans...)
	if err != nil {
		t.Fatal(err)
	}
	if corner, border, inner := z.Counts(); corner != 4 || border != 6 || inner != 2 || len(z.Recalled[gone.Scans[0].Source]) > 0 {
		t.Errorf("%d corner, %d border and %d inner pieces; recalled %v", corner, border, inner, z.Recalled)
	}
}

func TestAPictureOfTheFinishedPuzzleIsNoPiece(t *testing.T) {
	outline := geom.Polygon{{X: 10, Y: 10}, {X: 250, Y: 10}, {X: 250, Y: 190}, {X: 10, Y: 190}}.Resample(400)
	whole := segment.Cutout{Outline: outline, Trust: slices.Repeat([]float32{1}, len(outline))}
	lid := &puzzle.Scan{Pieces: []*piece.Piece{piece.NewClump(image.NewGray(image.Rect(0, 0, 260, 200)), whole, nil, 60)}}
	z, err := puzzle.Collect(t.Context(), append(jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4}, nil).Scans, lid), puzzle.Numbering{})
	if err != nil || len(z.Pieces) != 12 {
		t.Errorf("%d pieces (%v)", len(z.Pieces), err)
	}
}
