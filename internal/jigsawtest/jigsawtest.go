// Package jigsawtest gives tests the pieces of a simulated jigsaw straight from their true, worn outlines.
// No picture is drawn or searched, so it is quick, and tests the later stages alone.
package jigsawtest

import (
	"cmp"
	"image"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/score"
)

// Box is a puzzle's pieces, of no colour, with the answer.
type Box struct {
	*puzzle.Puzzle
	Truth scans.Truth
}

// New cuts a puzzle. Alter, if not nil, may change each piece's outline, and then its holes, before it is read.
func New(tb testing.TB, o scans.Options, alter func(truth scans.Piece, loops []segment.Cutout)) Box {
	tb.Helper()
	const pointsPerSize = 90
	o.PieceSize = cmp.Or(o.PieceSize, 60)
	simulated, err := scans.New(tb.Context(), o)
	if err != nil {
		tb.Fatal(err)
	}
	truth, next := simulated.Truth(), 0
	var pages []*puzzle.Scan
	for page := range simulated.Count() {
		scan := &puzzle.Scan{Source: puzzle.Source{File: simulated.Name(page)}}
		for _, outlines := range simulated.Loops(page) {
			var loops []segment.Cutout
			for _, outline := range outlines {
				outline = outline.Resample(int(outline.Perimeter() / o.PieceSize * pointsPerSize)).Smooth(1)
				loops = append(loops, segment.Cutout{Outline: outline, Trust: slices.Repeat([]float32{1}, len(outline))})
			}
			if alter != nil {
				alter(truth.Pieces[next], loops)
			}
			box := geom.Bounds(loops[0].Outline).Grow(o.PieceSize / 4)
			scan.Frame.Size = box.Union(geom.Box{Max: scan.Frame.Size}).Max
			if truth.Pieces[next].Joined > 0 {
				blank := image.NewGray(image.Rectangle{Max: box.Pixels().Max})
				scan.Pieces = append(scan.Pieces, piece.NewClump(blank, loops[0], loops[1:], o.PieceSize))
			} else {
				scan.Pieces = append(scan.Pieces, piece.FromOutline(loops[0], piece.Options{}))
			}
			next++
		}
		pages = append(pages, scan)
	}
	z, err := puzzle.Collect(tb.Context(), pages, puzzle.Numbering{})
	if err != nil {
		tb.Fatal(err)
	}
	return Box{z, truth}
}

// Placed returns a layout as it is marked, with each piece's index for its number.
func Placed(z *puzzle.Puzzle, l *layout.Layout) (pieces []score.Piece) {
	for i, p := range l.Placements {
		at := z.Pieces[i].Centre
		marked := score.Piece{
			Number: i, File: z.Source(i).File, X: at.X, Y: at.Y, Row: p.Row, Col: p.Col, Angle: p.Angle, Sure: p.Sure,
			At: &[2]float64{p.At.X, p.At.Y}, Neighbours: l.Neighbours(i),
		}
		if p.Group >= 0 {
			marked.Group = &p.Group
		}
		pieces = append(pieces, marked)
	}
	return pieces
}

// Marks scores a layout, by poses unless both it and the truth are grids.
func (b Box) Marks(l *layout.Layout) score.Marks {
	truth := b.Truth
	if !l.Gridded && truth.Pieces[0].At == nil && truth.Rows > 0 {
		truth = score.WithPoses(truth)
	}
	return score.Solution(Placed(b.Puzzle, l), truth)
}

// Key returns the true piece that each index stands for.
func (b Box) Key() score.Key {
	return score.Identify(Placed(b.Puzzle, layout.New(make([]layout.Placement, len(b.Pieces)), nil)), b.Truth)
}
