package workspace

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/layout"
	"puzzler/jigsaw"
)

// The solver cannot tell which way is up, and may choose another way once scans or answers are added.
// So a person's choice is kept as a direction on one piece.

// Turn returns the degrees clockwise, from the face that is drawn, by which a person has turned a solution.
func (w *Workspace) Turn(s *jigsaw.Solution) int { return 90 * w.asDrawn(w.quarters(s)) }

// SetTurn keeps a turn, which is a multiple of 90 degrees, for this and all later solutions.
func (w *Workspace) SetTurn(s *jigsaw.Solution, degrees int) error {
	quarters := w.asDrawn(degrees / 90 & 3)
	if len(s.Groups) == 0 || quarters == w.quarters(s) {
		return nil
	}
	largest := s.Groups[0].Pieces
	anchor := largest[max(0, slices.IndexFunc(largest, func(i int) bool { return s.Pieces[i].Sure }))]
	place := inner.Of(s).Turned(quarters).Placements[anchor]
	above := layout.Spot{Piece: anchor, At: place.ToGroup.Inverse().Apply(place.At.Add(geom.Pt(0, -0.5)))}
	_, err := w.record(entry{Say: sayUp, Sides: []mark{markOf(inner.Of(s).Puzzle, above)}})
	return err
}

// Upright returns a solution as it is drawn: turned as a person has asked.
func (w *Workspace) Upright(s *jigsaw.Solution) *jigsaw.Solution { return s.Turned(w.quarters(s)) }

// asDrawn converts quarters between the scanned face and the drawn one, either way.
func (w *Workspace) asDrawn(quarters int) int {
	if w.opts.Mirror {
		return -quarters & 3
	}
	return quarters
}

// quarters returns the turn from the scanned face.
func (w *Workspace) quarters(s *jigsaw.Solution) int {
	solved := inner.Of(s)
	f := newFinder(solved.Puzzle)
	for _, e := range slices.Backward(w.journal.entries) {
		if e.Say != sayUp || len(e.Sides) != 1 {
			continue
		}
		if sighting, ok := f.find(e.Sides[0]); ok {
			place := solved.Placements[sighting.Piece]
			up := place.ToGroup.Apply(e.Sides[0].spot(solved.Puzzle, sighting).At).Sub(place.At)
			return int(math.Round(-1-up.Angle()/(math.Pi/2))) & 3
		}
	}
	return 0
}
