package workspace

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/solve"
)

// The solver cannot tell which way is up, and may choose another way once scans or answers are added.
// So a person's choice is kept as a direction on one piece.

// Turn returns the degrees clockwise, from the face that is drawn, by which a person has turned a solution.
func (w *Workspace) Turn(s *solve.Solution) int { return 90 * w.asDrawn(w.quarters(s)) }

// SetTurn keeps a turn, which is a multiple of 90 degrees, for this and all later solutions.
func (w *Workspace) SetTurn(s *solve.Solution, degrees int) error {
	quarters := w.asDrawn(degrees / 90 & 3)
	if len(s.Groups) == 0 || quarters == w.quarters(s) {
		return nil
	}
	largest := s.Groups[0].Pieces
	anchor := largest[max(0, slices.IndexFunc(largest, func(i int) bool { return s.Placements[i].Sure }))]
	place := s.Turned(quarters).Placements[anchor]
	above := layout.Spot{Piece: anchor, At: place.ToGroup.Inverse().Apply(place.At.Add(geom.Pt(0, -0.5)))}
	_, err := w.record(entry{Say: sayUp, Sides: []mark{markOf(s.Puzzle, above)}})
	return err
}

// Upright returns a solution as it is drawn: turned as a person has asked.
func (w *Workspace) Upright(s *solve.Solution) *solve.Solution {
	return s.With(s.Turned(w.quarters(s)))
}

// asDrawn converts quarters between the scanned face and the drawn one, either way.
func (w *Workspace) asDrawn(quarters int) int {
	if w.opts.Mirror {
		return -quarters & 3
	}
	return quarters
}

// quarters returns the turn from the scanned face.
func (w *Workspace) quarters(s *solve.Solution) int {
	f := newFinder(s.Puzzle)
	for _, e := range slices.Backward(w.journal.entries) {
		if e.Say != sayUp || len(e.Sides) != 1 {
			continue
		}
		if sighting, ok := f.find(e.Sides[0]); ok {
			place := s.Placements[sighting.Piece]
			up := place.ToGroup.Apply(e.Sides[0].spot(s.Puzzle, sighting).At).Sub(place.At)
			return int(math.Round(-1-up.Angle()/(math.Pi/2))) & 3
		}
	}
	return 0
}
