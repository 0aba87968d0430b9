package grid

import (
	"math"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// neededPrint returns the log odds that print must add to a join for it to be firm. That is -Inf unless
// a die is repeated.
func (b *board) neededPrint(twins []match.Pair) float64 {
	const repeated, leastTwins = 0.15, 3 // pieces with a twin: as a share, and in all
	wellJoined := func(piece int) bool { return len(b.OpenSides([]int{piece})) <= 2 }
	var joined, twinned, inner float64
	for piece := range b.places {
		inner += float64(4 - len(b.OpenSides([]int{piece})))
		if wellJoined(piece) {
			joined++
		}
	}
	for _, pair := range twins {
		if wellJoined(pair.A.Piece()) {
			twinned++
		}
	}
	if twinned < max(repeated*joined, leastTwins) {
		return math.Inf(-1)
	}
	open := b.unmated(b.allPieces())
	return assemble.NeededPrint(open / (open + inner))
}

// twins returns what twinOf finds for each piece that has one.
func (b *board) twins() (pairs []match.Pair) {
	for piece := range b.places {
		if pair, ok := b.twinOf(piece); ok {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// twinOf returns a side of a piece and the same side of another that has the shape for its place, whatever the print.
func (b *board) twinOf(piece int) (match.Pair, bool) {
	const tried, slack = 6, 4 // candidates; log odds by which a twin's shape may fit one seam worse
	shape := func(s, t match.Side) float64 {
		_, colour := b.evidence.Snug(s, t)
		return b.evidence.Odds(s, t) - colour
	}
	for k := range 4 {
		side := match.SideOf(piece, k)
		neighbour, ok := b.Across(side)
		if !ok {
			continue
		}
		own, ownColour, _ := b.fitIn(piece, piece, 0)
		candidates := b.evidence.Candidates(neighbour)
		for _, c := range candidates[:min(len(candidates), tried)] {
			if c.Side.Piece() == piece || shape(c.Side, neighbour) < shape(side, neighbour)-slack {
				continue
			}
			odds, colour, snug := b.fitIn(c.Side.Piece(), piece, c.Side.Index()-k)
			if snug && odds-colour >= max(own-ownColour-twinMargin/2, b.evidence.Chance()+assemble.SureLead) {
				return match.Pair{A: side, B: c.Side}, true
			}
		}
		break
	}
	return match.Pair{}, false
}

// printOdds returns what the print adds to a seam. A person's word counts as print does.
func (b *board) printOdds(seam match.Pair) float64 {
	if b.evidence.given(seam) {
		return assemble.ConfirmedOdds
	}
	_, colour := b.evidence.Snug(seam.A, seam.B)
	return colour
}
