package jigsaw

import "fmt"

// An Edge is a stretch of a piece's outline that one neighbour would lie against.
type Edge struct {
	Path       []Point     // clockwise
	Candidates []Candidate // best first
}

// A Candidate is a piece that may lie against an Edge.
type Candidate struct {
	Piece  int
	At     Point   // where on its outline it would meet the middle of the edge
	Angle  float64 // turns it, as pictured, to fit the other piece as that is pictured
	Chance float64 // from 0 to 1, judging by this edge alone
	Placed bool    // the solution, which weighs all neighbours, has it there
}

// Edges returns the edges of a piece, each with at most so many candidates and the one that the solution has there.
func (s *Solution) Edges(piece, most int) ([]Edge, error) {
	pieces := s.inner.Pieces
	if piece < 0 || piece >= len(pieces) {
		return nil, fmt.Errorf("there is no piece %d among %d pieces", piece, len(pieces))
	}
	var edges []Edge
	for _, side := range s.inner.Sides(piece, most) {
		edge := Edge{Path: s.pages[pieces[piece].Scan].points(side.Path)}
		for _, c := range side.Candidates {
			at := s.pages[pieces[c.B.Piece].Scan].point(c.B.At)
			edge.Candidates = append(edge.Candidates, Candidate{c.B.Piece, at, c.Angle, c.Chance, c.Placed})
		}
		edges = append(edges, edge)
	}
	return edges, nil
}
