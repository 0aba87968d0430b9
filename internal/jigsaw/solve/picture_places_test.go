package solve

import (
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
)

func TestOnlySurePiecesCanShowAPictureWrong(t *testing.T) {
	const count = 12
	row := func(sure bool) *Solution {
		s := &Solution{Puzzle: &puzzle.Puzzle{}, Layout: &layout.Layout{Groups: make([]layout.Group, 1)}}
		for i := range count {
			s.Pieces, s.Groups[0].Pieces = append(s.Pieces, &piece.Piece{}), append(s.Groups[0].Pieces, i)
			s.Placements = append(s.Placements, layout.Placement{At: geom.Pt(float64(i), 0), Sure: sure})
		}
		return s
	}
	turned, shuffled := Places{}, Places{}
	for i := range count {
		turned[i], shuffled[i] = geom.Scaling(1, geom.Pt(5, 1.05*float64(i))), geom.Scaling(1, geom.Pt(float64(i%6), float64(i/6)))
	}
	if !turned.suit(row(true)) || shuffled.suit(row(true)) {
		t.Errorf("a sure row suits a picture that has it turned: %v, and shuffled: %v", turned.suit(row(true)), shuffled.suit(row(true)))
	}
	if !shuffled.suit(row(false)) {
		t.Error("a doubtful row is believed before the picture")
	}
}
