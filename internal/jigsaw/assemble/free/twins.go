package free

import (
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/piece"
)

// exchange is the swap of a piece for another, or for itself turned round.
type exchange struct {
	guest int
	loss  float64 // log odds that the assembly would lose
	twin  bool    // the shapes fit either way, so only the print can decide
}

// substitutes returns the cheapest exchange of each placed piece that nobody vouches for.
func (b *board) substitutes() []exchange {
	all := make([]exchange, len(b.Pieces))
	for piece := range all {
		if !b.given(piece) && len(b.seams[piece]) > 0 {
			all[piece] = b.substitute(piece)
		}
	}
	return all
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
				swap.loss += max(assemble.TwinShare*home-max(p.odds, b.Model.Chance), 0)
			}
			if printed := b.colourOf(p.seams); p.odds-printed >= assemble.TwinShare*(own-ownColour) && len(p.seams) > 1 && own-ownColour > 2*b.Model.Chance {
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

// dieRepeats reports that too many pieces or edges have a double for chance, given each piece's substitute.
func (b *board) dieRepeats(substitutes []exchange) bool {
	const share, least = 0.08, 2 // twins: for each piece with two seams, of which an ordinary die gives under 0.04; in all
	var twins, joined float64
	for piece, other := range substitutes {
		if other.twin {
			twins++
		}
		if len(b.seams[piece]) > 1 {
			joined++
		}
	}
	// Twins that are lost or lie within a clump show only by their edges. In one group, what is open may be a shaped border.
	hidden := !b.inOneGroup() || slices.ContainsFunc(b.Pieces, func(p *piece.Piece) bool { return p.Clump })
	return twins >= max(share*joined, least) || hidden && assemble.DieRepeats(b.edges(), b.Model.Chance, b.openShare())
}

// edges returns both sides of every seam.
func (b *board) edges() (edges []assemble.Edge) {
	for _, seams := range b.seams {
		for _, s := range seams {
			e := assemble.Edge{Mate: s.Odds - s.Colour}
			for c := range b.others(&s.Fit, 0) {
				e.Others = append(e.Others, c.Odds-c.Colour)
			}
			edges = append(edges, e)
		}
	}
	return edges
}

// unvouch takes back the other assembler's word, since it may not have seen the die repeat.
func (b *board) unvouch() {
	for _, seams := range b.seams {
		for n, s := range seams {
			if s.vouched == otherAssembler {
				seams[n].vouched = nobody
			}
		}
	}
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
