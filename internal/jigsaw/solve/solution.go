package solve

import (
	"cmp"
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
)

// Solution is a puzzle with its pieces in place, and the matches that put them there. It never changes.
type Solution struct {
	*puzzle.Puzzle // with the corners that were used
	*layout.Layout
	Matches assemble.Matches
	Facts   assemble.Facts // that bind it
	Picture *Picture       // nil if no box picture was given
}

func newSolution(z *puzzle.Puzzle, matches assemble.Matches, l *layout.Layout, facts assemble.Facts) *Solution {
	used := *z
	used.Pieces = matches.Pieces()
	return &Solution{Puzzle: &used, Layout: l, Matches: matches, Facts: facts}
}

// Reassemble solves again under other facts, with the matches already made.
func (s *Solution) Reassemble(ctx context.Context, facts assemble.Facts) (*Solution, error) {
	board, err := s.Matches.Assemble(ctx, s.Picture.under(facts), nil)
	if err != nil {
		return nil, err
	}
	next := newSolution(s.Puzzle, board.Matches(), board.Layout(), facts)
	next.Picture, next.Layout = s.Picture, s.Picture.arrange(next.Layout, next.Pieces)
	return next, nil
}

// With returns the same pieces in another layout, such as the one that a person has built so far.
func (s *Solution) With(l *layout.Layout) *Solution {
	return &Solution{s.Puzzle, l, s.Matches, s.Facts, s.Picture}
}

// Side is a stretch of a piece's outline with its likeliest mates, best first.
type Side struct {
	Path       []geom.Point
	Facing     float64 // radians clockwise from up, as scanned
	Kind       piece.Kind
	Candidates []Candidate
}

// Candidate is a possible mate, which is its B.
type Candidate struct {
	layout.Join
	Chance float64 // against the other candidates and against none of them, from this seam alone
	Angle  float64 // degrees clockwise that turn it to fit the asked piece as that lies in its scan
	Placed bool    // the solution has it there
}

// repeats reports that a candidate is the same piece as another, turned alike. Without a grid it may only have slid along.
func (c Candidate) repeats(other Candidate) bool {
	const alike = 20 // degrees
	return c.B.Piece == other.B.Piece && math.Abs(math.Remainder(c.Angle-other.Angle, 360)) < alike && (other.Placed || !c.Placed)
}

// Sides returns a piece's sides, each with so many candidates and the one that the solution has there.
func (s *Solution) Sides(index, most int) []Side {
	var sides []Side
	for _, side := range s.Matches.Sides(index, s.Layout, s.Facts) {
		sides = append(sides, Side{side.Path, side.Facing, side.Kind, s.rank(side.Candidates, most)})
	}
	return sides
}

// SideAt returns which of its piece's Sides a spot is on or, failing that, nearest to.
func (s *Solution) SideAt(spot layout.Spot) int {
	if s.Gridded {
		return s.Pieces[spot.Piece].SideAt(spot.At)
	}
	nearest, least := 0, math.Inf(1)
	for k, side := range s.Matches.Sides(spot.Piece, s.Layout, s.Facts) {
		for _, at := range side.Path {
			if d := at.Dist2(spot.At); d < least {
				nearest, least = k, d
			}
		}
	}
	return nearest
}

func (s *Solution) rank(fits []assemble.Fit, most int) []Candidate {
	const hopeless = -6 // log odds
	chance, top := s.Matches.Calibration().Chance, 0.0
	slices.SortStableFunc(fits, func(a, b assemble.Fit) int { return cmp.Compare(b.Odds, a.Odds) })
	if len(fits) > 0 {
		top = max(fits[0].Odds, chance)
	}
	var ranked []Candidate
	total := math.Exp(chance - top)
	for n, fit := range fits {
		placed, weight := s.Has(fit.Join), math.Exp(fit.Odds-top)
		total += weight
		if placed || n < most && fit.Odds > hopeless {
			angles := s.Matches.Pair(fit.Join).Angles
			c := Candidate{fit.Join, weight, layout.Clockwise(geom.Radians(angles[1] - angles[0])), placed}
			if !slices.ContainsFunc(ranked, c.repeats) {
				ranked = append(ranked, c)
			}
		}
	}
	for i := range ranked {
		ranked[i].Chance /= total
	}
	return ranked
}
