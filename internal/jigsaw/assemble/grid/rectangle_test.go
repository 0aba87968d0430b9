package grid

import (
	"math"
	"testing"

	"puzzler/internal/jigsaw/match"
)

// weakSeams is a puzzle laid in reading order, in which no seam is likelier than chance. Pieces past the rectangle are strays.
type weakSeams struct {
	source
	rows, cols, strays int
}

func (w weakSeams) Len() int        { return w.rows*w.cols + w.strays }
func (w weakSeams) Chance() float64 { return math.Log(float64(4 * w.Len())) }

func (weakSeams) Depth(match.Side) float64 { return 0 }

func (w weakSeams) mate(s match.Side) (match.Side, bool) {
	step := steps[s.Index()]
	row, col := s.Piece()/w.cols+step.Y, s.Piece()%w.cols+step.X
	return match.SideOf(row*w.cols+col, s.Index()+2), row >= 0 && col >= 0 && row < w.rows && col < w.cols
}

func (w weakSeams) Flatness(s match.Side) float64 {
	if _, inner := w.mate(s); inner || s.Piece() >= w.rows*w.cols {
		return 0
	}
	return 1
}

func (w weakSeams) Odds(a, b match.Side) float64 {
	if mate, inner := w.mate(a); inner && mate == b && a.Piece() < w.rows*w.cols {
		return 3
	}
	return -1
}

func TestTheRectangleIsFilledFromWeakSeams(t *testing.T) {
	for _, puzzle := range []weakSeams{{rows: 4, cols: 6}, {rows: 7, cols: 5, strays: 2}} {
		noisy := perturbed{puzzle, 1}
		b, err := facts{}.bind(noisy).orWhole(t.Context(), noisy, facts{})
		if err != nil || !b.whole() || len(b.Group(0)) != puzzle.rows*puzzle.cols {
			t.Fatalf("%+v: the first group has %d pieces: %v", puzzle, len(b.Group(0)), err)
		}
		for _, seam := range b.Seams() {
			if mate, _ := puzzle.mate(seam.A); mate != seam.B {
				t.Errorf("%+v: %v is no true seam", puzzle, seam)
			}
		}
	}
}

// strangers are pieces that add up to a rectangle, but do not fit.
type strangers struct{ weakSeams }

func (strangers) Odds(_, _ match.Side) float64 { return -1 }

func TestPiecesThatDoNotFitAreNotForcedIntoARectangle(t *testing.T) {
	puzzle := strangers{weakSeams{rows: 4, cols: 6}}
	if b, err := (facts{}).bind(puzzle).orWhole(t.Context(), puzzle, facts{}); err != nil || len(b.Seams()) > 0 {
		t.Errorf("%d seams: %v", len(b.Seams()), err)
	}
}
