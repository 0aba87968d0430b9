package grid

import (
	"puzzler/internal/jigsaw/match"
)

// obstacles returns the seams to cut so that two groups, which fit along a seam but would overlap elsewhere, can merge.
// One patch in the wrong place, which fits there as well as its twin does, can so part two halves of a puzzle.
func (b *board) obstacles() map[match.Pair]bool {
	const leastSeams, cutsPerSeam = 3, 6 // good seams of the merger; and how many cuts each is worth a try
	votes := map[merger]int{}
	for _, s := range b.OpenSides(b.allPieces()) {
		for _, c := range b.evidence.Candidates(s) {
			if c.Odds < b.evidence.Chance()/2 {
				break
			}
			if _, joined := b.Across(c.Side); !joined && s < c.Side && !b.Together(s.Piece(), c.Side.Piece()) && !b.evidence.refused(s, c.Side) {
				votes[b.merger(match.Pair{A: s, B: c.Side})]++
			}
		}
	}
	cuts := map[match.Pair]bool{}
	for m, seams := range votes {
		if seams < leastSeams {
			continue
		}
		if round := b.seamsRound(b.disputed(m)); len(round) <= cutsPerSeam*seams {
			for _, seam := range round {
				cuts[seam.Ordered()] = true
			}
		}
	}
	return cuts
}

// disputed returns the pieces of both groups that a merger would lay on one another.
func (b *board) disputed(m merger) map[int]bool {
	pieces := map[int]bool{}
	for _, piece := range b.groups[m.from].pieces {
		if other, taken := b.groups[m.into].cells[b.places[piece].Then(m.move).Cell]; taken {
			pieces[piece], pieces[other] = true, true
		}
	}
	return pieces
}

// seamsRound returns the seams between some pieces and the rest.
func (b *board) seamsRound(pieces map[int]bool) (seams []match.Pair) {
	for piece := range pieces {
		for k := range 4 {
			if other, ok := b.Across(match.SideOf(piece, k)); ok && !pieces[other.Piece()] {
				seams = append(seams, match.Pair{A: match.SideOf(piece, k), B: other})
			}
		}
	}
	return seams
}
