package puzzle

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/jigsaw/match"
)

// Rank is a possible mate for a side.
type Rank struct {
	Side   match.Side
	Chance float64 // against the other candidates and against none of them, from this seam alone
}

// Ranked returns the likeliest mates of a side, best first, leaving out what a person has refused.
// The one that the solution has there is always among them.
func (s *Solution) Ranked(side match.Side, most int) []Rank {
	const hopeless = -6 // log odds
	var ranks []Rank
	total := math.Exp(s.Table.Chance())
	for _, c := range s.Table.Candidates(side) {
		if odds := s.Board.Odds(side, c.Side); odds > hopeless {
			ranks, total = append(ranks, Rank{c.Side, math.Exp(odds)}), total+math.Exp(odds)
		}
	}
	slices.SortStableFunc(ranks, func(a, b Rank) int { return cmp.Compare(b.Chance, a.Chance) })
	ranks = ranks[:min(len(ranks), most)]
	if placed, ok := s.Board.Across(side); ok && !slices.ContainsFunc(ranks, func(r Rank) bool { return r.Side == placed }) {
		weight := math.Exp(s.Board.Odds(side, placed))
		ranks, total = append(ranks, Rank{placed, weight}), total+weight
	}
	for i := range ranks {
		ranks[i].Chance /= total
	}
	return ranks
}
