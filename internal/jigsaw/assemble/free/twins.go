package free

import (
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
)

// twinShare is the share of a shape's odds with which another fits just as well.
const twinShare = 0.85

// exchange is the swap of a piece for another, or for itself turned round.
type exchange struct {
	guest int
	loss  float64 // log odds that the assembly would lose
	twin  bool    // the shapes fit either way, so only the print can decide
}

// substitute returns the cheapest exchange of a placed piece.
func (b *board) substitute(piece int) exchange {
	const (
		share = 0.6 // of a seam's odds that its rivals must have to be tried
		tried = 3   // rivals for each seam
	)
	best, own, ownColour := exchange{-1, math.Inf(1), false}, b.support(piece), b.colourOf(b.seams[piece])
	for _, s := range b.seams[piece] {
		count := 0
		for c := range b.others(new(s.Reversed()), max(share*s.Odds-1, 1)) {
			count++
			if count > tried {
				break
			}
			guest, p := c.B.Piece, &proposal{move: b.moveOf(new(c.Reversed()))}
			b.lay(p, []int{guest}, b.around(piece), piece)
			swap := exchange{guest, own - p.odds, false}
			if guest != piece {
				home := b.support(guest)
				swap.loss += max(twinShare*home-max(p.odds, b.Model.Chance), 0)
			}
			if printed := b.colourOf(p.seams); p.odds-printed >= twinShare*(own-ownColour) && len(p.seams) > 1 && own-ownColour > 2*b.Model.Chance {
				swap.twin, swap.loss = true, min(swap.loss, ownColour-printed)
			}
			if swap.loss < best.loss {
				best = swap
			}
		}
	}
	return best
}

func (b *board) colourOf(seams []seam) (sum float64) {
	for _, s := range seams {
		sum += s.Colour
	}
	return sum
}

// around returns a piece's neighbours and theirs.
func (b *board) around(piece int) (near []int) {
	for _, s := range b.seams[piece] {
		near = append(near, s.B.Piece)
		for _, further := range b.seams[s.B.Piece] {
			near = append(near, further.B.Piece)
		}
	}
	slices.Sort(near)
	return slices.Compact(near)
}

// dieRepeats reports that too many pieces and edges have a double for chance, given each piece's substitute.
// A double may be lost or lie within a clump, so far fewer show than were cut.
func (b *board) dieRepeats(substitutes []exchange) bool {
	const share, least = 0.08, 2 // doubles: for each piece with two seams, of which an ordinary die gives under 0.04; in all
	var doubles, joined float64
	for piece, other := range substitutes {
		if other.twin {
			doubles++
		}
		if len(b.seams[piece]) > 1 {
			joined++
		}
	}
	for s := range b.allSeams() {
		if b.hasDouble(&s.Fit) || b.hasDouble(new(s.Reversed())) {
			doubles++
		}
	}
	return doubles >= max(share*joined, least)
}

// hasDouble reports a seam whose shape would be proof enough, if another edge did not fit its A as well.
func (b *board) hasDouble(s *contact.Fit) bool {
	own := s.Odds - s.Colour
	if own < b.Model.Chance+assemble.SureLead {
		return false
	}
	for c := range b.others(s, 0) {
		if c.Odds-c.Colour >= twinShare*own {
			return true
		}
	}
	return false
}

// openShare returns the share of the curved edges that nothing lies against.
func (b *board) openShare() float64 {
	var open, curved float64
	for piece, shape := range b.Shapes {
		for i, p := range shape.Points {
			if p.Bend < straight {
				continue
			}
			curved++
			if b.open.Has(piece, i) {
				open++
			}
		}
	}
	return open / max(curved, 1)
}
