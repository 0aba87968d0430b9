package score

import (
	"testing"

	"puzzler/internal/simulate/scans"
)

// The truth is a row of four, and the solution has its own unit.
func TestMarksByPoses(t *testing.T) {
	truth := scans.Truth{Rows: 1, Cols: 4, PieceSize: 10}
	for i := range 4 {
		truth.Pieces = append(truth.Pieces, scans.Piece{X: float64(20 * i), Col: i})
	}
	for _, test := range []struct {
		name   string
		change func(p []Piece)
		want   Marks
	}{
		{"right", func([]Piece) {}, Marks{Right: 3}},
		{"turned as a whole", func(p []Piece) {
			for i := range p {
				p[i].At, p[i].Angle = &[2]float64{0, p[i].At[0]}, 90
			}
		}, Marks{Right: 3}},
		{"one turned", func(p []Piece) { p[3].Angle = 30 }, Marks{Right: 2, Wrong: 1, WrongSure: 2}},
		{"one turned, in doubt", func(p []Piece) { p[3].Angle, p[3].Sure = 30, false }, Marks{Right: 2, Wrong: 1}},
		{"one on another side", func(p []Piece) { p[3].At = &[2]float64{14, 7} }, Marks{Right: 2, Wrong: 1, WrongSure: 2}},
		{"one too far off", func(p []Piece) { p[3].At[0] += 7 }, Marks{Right: 2, Wrong: 1, WrongSure: 2}},
		{"in two groups", func(p []Piece) {
			p[2].Group, p[3].Group, p[1].Neighbours, p[2].Neighbours = new(1), new(1), []int{0}, []int{3}
		}, Marks{Right: 2}},
	} {
		var pieces []Piece
		for i, neighbours := range [][]int{{1}, {0, 2}, {1, 3}, {2}} {
			pieces = append(pieces, Piece{Number: i, X: truth.Pieces[i].X, Group: new(0), At: &[2]float64{7 * float64(i), 0}, Neighbours: neighbours, Sure: true})
		}
		test.change(pieces)
		test.want.Pieces, test.want.Found, test.want.Seams = 4, 4, 3
		if got := Solution(pieces, WithPoses(truth)); got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}
