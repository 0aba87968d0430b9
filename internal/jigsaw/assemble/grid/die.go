package grid

import (
	"math"
	"slices"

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
	open := b.unmated(b.allPieces())
	lost := open / max(open+inner, 1)
	if twinned >= max(repeated*joined, leastTwins) || assemble.DieRepeats(b.edges(), b.evidence.Chance(), lost) {
		return assemble.NeededPrint(lost)
	}
	return math.Inf(-1)
}

// edges returns both sides of every seam that no person has seen.
func (b *board) edges() (edges []assemble.Edge) {
	for _, seam := range slices.DeleteFunc(b.Seams(), b.evidence.given) {
		for _, pair := range [2]match.Pair{seam, {A: seam.B, B: seam.A}} {
			e := assemble.Edge{Mate: b.shapeOdds(pair.A, pair.B)}
			for _, c := range b.evidence.Candidates(pair.A) {
				if c.Odds > 0 && c.Side != pair.B {
					e.Others = append(e.Others, b.shapeOdds(pair.A, c.Side))
				}
			}
			edges = append(edges, e)
		}
	}
	return edges
}

// shapeOdds returns the odds of a fit without its print.
func (b *board) shapeOdds(s, t match.Side) float64 {
	_, colour := b.evidence.Snug(s, t)
	return b.evidence.Odds(s, t) - colour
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
	for k := range 4 {
		side := match.SideOf(piece, k)
		neighbour, ok := b.Across(side)
		if !ok {
			continue
		}
		own, ownColour, _ := b.fitIn(piece, piece, 0)
		candidates := b.evidence.Candidates(neighbour)
		for _, c := range candidates[:min(len(candidates), tried)] {
			if c.Side.Piece() == piece || b.shapeOdds(c.Side, neighbour) < b.shapeOdds(side, neighbour)-slack {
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
