package jigsaw

import (
	"cmp"
	"context"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/solve"
)

// An Edge is a stretch of a piece's outline that one neighbour would lie against.
type Edge struct {
	Path       []Point     // clockwise
	Facing     float64     // clockwise from up, as pictured
	Kind       string      // "tab", "hole" or "flat"; later releases may add others
	Candidates []Candidate // best first
}

// A Candidate is a piece that may lie against an Edge.
type Candidate struct {
	Own, Mate Side    // where the two would meet; as a Question's Left and Right, a Guide takes an answer about them
	Edge      int     // which of the mate's edges that is
	Angle     float64 // turns the mate, as pictured, to fit the other piece as that is pictured
	Chance    float64 // from 0 to 1, judging by this edge alone
	Placed    bool    // the solution, which weighs all neighbours, has it there
}

// Edges returns the edges of a piece, each with at most so many candidates and the one that the solution has there.
// The first call for a clump in a GridCut takes as long as a solve, since a grid knows nothing of its rim.
func (s *Solution) Edges(ctx context.Context, piece, most int) ([]Edge, error) {
	err := s.puzzle.check(piece)
	if err == nil && s.knowing(piece) == nil {
		s.rims, err = inner.Of(s).WithRims(ctx)
	}
	if err != nil {
		return nil, err
	}
	var edges []Edge
	for _, side := range s.knowing(piece).Sides(piece, most) {
		edge := Edge{Path: s.puzzle.originOf(piece).points(side.Path), Facing: geom.Degrees(side.Facing), Kind: side.Kind.String()}
		for _, c := range side.Candidates {
			own, mate := s.puzzle.sides(s.knowing(piece), c.Join)
			there := cmp.Or(s.knowing(c.B.Piece), inner.Of(s)).SideAt(c.B)
			edge.Candidates = append(edge.Candidates, Candidate{own, mate, there, c.Angle, c.Chance, c.Placed})
		}
		edges = append(edges, edge)
	}
	return edges, nil
}

// knowing returns the solution that knows the edges of a piece, or nil if that is yet to be made.
func (s *Solution) knowing(piece int) *solve.Solution {
	if solved := inner.Of(s); !solved.Gridded || !solved.Pieces[piece].Clump {
		return solved
	}
	return s.rims
}
