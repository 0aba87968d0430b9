package score

import (
	"testing"

	"puzzler/internal/simulate/scans"
)

func TestSolution(t *testing.T) {
	truth := scans.Truth{Rows: 2, Cols: 2, PieceSize: 10}
	for i := range 4 {
		truth.Pieces = append(truth.Pieces, scans.Piece{X: float64(20 * i), Row: i / 2, Col: i % 2})
	}
	for _, test := range []struct {
		name   string
		change func(p []Piece)
		want   Marks
	}{
		{"right", func([]Piece) {}, Marks{Found: 4, Right: 4}},
		{"turned as a whole", func(p []Piece) {
			for i := range p {
				p[i].Row, p[i].Col, p[i].Angle = p[i].Col, 1-p[i].Row, 90
			}
		}, Marks{Found: 4, Right: 4}},
		{"one turned", func(p []Piece) { p[0].Angle = 180 }, Marks{Found: 4, Right: 2, Wrong: 2, WrongSure: 3}},
		{"one turned, in doubt", func(p []Piece) { p[0].Angle, p[0].Sure = 180, false }, Marks{Found: 4, Right: 2, Wrong: 2}},
		{"one unplaced and misplaced in its scan", func(p []Piece) { p[3].Group, p[3].Y = nil, 9 }, Marks{Found: 3, Spurious: 1, Right: 2}},
	} {
		var pieces []Piece
		for i, p := range truth.Pieces {
			pieces = append(pieces, Piece{Number: i + 1, X: p.X, Group: new(0), Row: p.Row, Col: p.Col, Sure: true})
		}
		test.change(pieces)
		test.want.Pieces, test.want.Seams = 4, 4
		if got := Solution(pieces, truth); got != test.want || got.Perfect() != (test.want.Right == 4) {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}
