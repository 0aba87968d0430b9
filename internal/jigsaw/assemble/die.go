package assemble

import (
	"math"
	"slices"

	"puzzler/internal/jigsaw/match"
)

// neededPrint returns the log odds that print must add to a join for it to be firm. That is -Inf unless
// a die is repeated: then a side whose mate is lost fits the mate's twin, and shape cannot tell.
func (b *Board) neededPrint() float64 {
	const (
		leastShare, leastTwins = 0.15, 3 // of the well-joined pieces, and pieces
		leastLost              = 0.001   // share of the mates, even when none seems to be
	)
	var joined, twins, open, inner float64
	for piece := range b.places {
		sides := b.OpenSides([]int{piece})
		for _, s := range sides {
			open += 1 - b.evidence.Flatness(s)
		}
		if inner += float64(4 - len(sides)); len(sides) <= 2 {
			if joined++; b.hasTwin(piece) {
				twins++
			}
		}
	}
	if twins < max(leastShare*joined, leastTwins) {
		return math.Inf(-1)
	}
	return sureLead + math.Log(max(open/(open+inner), leastLost))
}

// hasTwin reports that another piece has the shape for a piece's place, whatever its print.
func (b *Board) hasTwin(piece int) bool {
	const tried = 6 // candidates of each neighbour
	own, ownColour, _ := b.fitIn(piece, piece, 0)
	enough := max(own-ownColour-luck/2, b.evidence.Chance()+sureLead)
	for k := range 4 {
		neighbour, ok := b.Across(match.SideOf(piece, k))
		if !ok {
			continue
		}
		candidates := b.evidence.Candidates(neighbour)
		return slices.ContainsFunc(candidates[:min(len(candidates), tried)], func(c match.Candidate) bool {
			odds, colour, snug := b.fitIn(c.Side.Piece(), piece, c.Side.Index()-k)
			return c.Side.Piece() != piece && snug && odds-colour >= enough
		})
	}
	return false
}

// printOdds returns what the print adds to a seam. A person's word counts as print does.
func (b *Board) printOdds(seam match.Pair) float64 {
	if b.evidence.Odds(seam.A, seam.B) == confirmedOdds {
		return confirmedOdds
	}
	_, colour := b.evidence.Snug(seam.A, seam.B)
	return colour
}
