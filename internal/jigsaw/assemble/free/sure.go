package free

import (
	"iter"
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
	"puzzler/internal/jigsaw/layout"
)

// support returns the log odds of all a piece's seams.
func (b *board) support(piece int) (sum float64) {
	for n := range b.seams[piece] {
		sum += b.standing(&b.seams[piece][n])
	}
	return sum
}

func (b *board) given(piece int) bool {
	return slices.ContainsFunc(b.seams[piece], func(s seam) bool { return s.given })
}

// others returns the candidates that would lay something else against a seam's A, best first, each with that piece as A.
func (b *board) others(s *contact.Fit, leastOdds float64) iter.Seq[contact.Fit] {
	return func(yield func(contact.Fit) bool) {
		for c := range b.matches.of(s.A.Piece) {
			if c.Odds < leastOdds {
				return
			}
			if b.Overlap(c.A, s.A) && !b.Agree(&c, s) && !b.said.forbid(b.Table, &c) && !yield(c) {
				return
			}
		}
	}
}

// rival returns the odds of the best other mate for a seam's A, less what that mate would have to give up.
func (b *board) rival(s *contact.Fit) float64 {
	best := b.Model.Chance
	for c := range b.others(s, best) {
		odds := c.Odds
		for n := range b.seams[c.B.Piece] {
			// One that fits its own place no better than this may be a twin, which would change places at no cost.
			if home := &b.seams[c.B.Piece][n]; b.Overlap(home.A, c.B) {
				odds = min(odds, c.Odds-max(b.standing(home)-max(c.Odds, b.Model.Chance), 0)*2)
			}
		}
		best = max(best, odds)
	}
	return best
}

// firmBlocks divides the groups into blocks that are each held together beyond doubt.
// What closes no ring may be asked for so many log odds more: see caution.
func (b *board) firmBlocks(mostCaution float64) layout.Sets {
	blocks := layout.NewSets(len(b.groups))
	b.joinRings(blocks)
	var bonds []assemble.Bond
	least := b.Model.Chance + caution(blocks, mostCaution)
	for s := range b.allSeams() {
		if s.given {
			blocks.Join(s.A.Piece, s.B.Piece)
			continue
		}
		bond := assemble.Bond{P: s.A.Piece, Q: s.B.Piece, Odds: b.standing(s), Rival: max(b.rival(&s.Fit), b.rival(new(s.Reversed())), least)}
		if bond.Odds > 0 {
			bond.Seams = 1
		}
		bonds = append(bonds, bond)
	}
	assemble.JoinFirm(blocks, bonds, assemble.Bond.Firm)
	return blocks
}

// caution returns the log odds that a seam must have besides, given the pieces that lie in rings. While those are few,
// the lens and the noise may have been learned from impostors, which then look as good as mates.
func caution(rings layout.Sets, most float64) float64 {
	const halving = 4 // pieces
	inRings := 0.0
	for piece := range rings {
		if rings.Size(piece) > 1 {
			inRings++
		}
	}
	return most * halving / (halving + inRings)
}

// joinRings joins each three or four pieces whose good seams close a ring, which false ones seldom do.
func (b *board) joinRings(blocks layout.Sets) {
	type link struct {
		to   int
		odds float64
	}
	links := make([][]link, len(b.groups))
	for s := range b.allSeams() {
		// A seam that is not at least half believed adds nothing to a ring.
		if odds := b.standing(s); odds > b.Model.Chance/2 {
			p, q := s.A.Piece, s.B.Piece
			links[p], links[q] = append(links[p], link{q, odds}), append(links[q], link{p, odds})
		}
	}
	var walk func(ring []int, odds []float64)
	walk = func(ring []int, odds []float64) {
		for _, l := range links[ring[len(ring)-1]] {
			switch {
			case l.to == ring[0] && len(ring) > 2 && b.firmRing(append(odds, l.odds)):
				for _, piece := range ring {
					blocks.Join(ring[0], piece)
				}
			case l.to > ring[0] && len(ring) < 4 && !slices.Contains(ring, l.to):
				walk(append(ring, l.to), append(odds, l.odds))
			}
		}
	}
	for piece := range b.Pieces {
		walk(append(make([]int, 0, 4), piece), make([]float64, 0, 4))
	}
}

// firmRing reports a ring, given the odds of its seams, that is likely as a whole and would not come apart at its two weakest.
func (b *board) firmRing(odds []float64) bool {
	sum, sorted := 0.0, slices.Sorted(slices.Values(odds))
	for _, seam := range odds {
		sum += seam - b.Model.Chance
	}
	return sum+b.Model.Chance >= assemble.LoneSeamLead && sorted[0]+sorted[1]-b.Model.Chance >= assemble.SureLead
}

// exchange is the swap of a piece for another, or for itself turned round.
type exchange struct {
	guest int
	loss  float64 // log odds that the assembly would lose
	twin  bool    // the shapes fit either way, so only the print can decide
}

// substitute returns the cheapest exchange of a placed piece.
func (b *board) substitute(piece int) exchange {
	const (
		share     = 0.6  // of a seam's odds that its rivals must have to be tried
		twinShare = 0.85 // of the odds of a piece's shape, with which another is its twin
		tried     = 3    // rivals for each seam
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

// judge decides which pieces are beyond doubt. Such a piece is firmly joined to a neighbour,
// no other piece could take its place, and every sure neighbour is firmly joined to it.
func (b *board) judge(placements []layout.Placement) {
	const mostCaution = 12 // log odds: about what an impostor gains by setting the noise
	blocks := b.firmBlocks(mostCaution)
	var movable []int
	twins := 0.0
	for piece := range placements {
		p := &placements[piece]
		p.Twin, p.Sure = -1, b.given(piece)
		if p.Sure || len(b.seams[piece]) == 0 {
			continue
		}
		other := b.substitute(piece)
		p.Sure = blocks.Size(piece) > 1 && other.loss >= assemble.SureLead && b.support(piece) >= b.Model.Chance+assemble.SureLead
		if other.twin {
			twins++
		}
		if other.loss < assemble.SureLead {
			movable = append(movable, other.guest)
			if other.twin && other.guest != piece {
				p.Twin = other.guest
			}
		}
	}
	for piece := range placements {
		// Where a die is repeated, a piece may lie in the place of a twin that is lost, and only its print can tell.
		if twins > assemble.RepeatedDie*float64(len(placements)) && b.colourOf(b.seams[piece]) < assemble.SureLead {
			movable = append(movable, piece)
		}
	}
	for _, piece := range movable {
		placements[piece].Sure = b.given(piece)
	}
	for s := range b.allSeams() {
		p, q := s.A.Piece, s.B.Piece
		if blocks.Find(p) != blocks.Find(q) {
			if blocks.Size(p) > blocks.Size(q) {
				p = q
			}
			placements[p].Sure = false
		}
	}
}

// confirmed returns the seams within firm blocks that are good in themselves.
func (b *board) confirmed() (fits []contact.Fit) {
	const leastBlock = 3 // pieces, unless one is a clump
	blocks := b.firmBlocks(0)
	for s := range b.allSeams() {
		large := blocks.Size(s.A.Piece) >= leastBlock || b.Pieces[s.A.Piece].Clump || b.Pieces[s.B.Piece].Clump
		if blocks.Find(s.A.Piece) == blocks.Find(s.B.Piece) && large && s.Odds > 0 && s.A.Count >= 2*cellPoints {
			fits = append(fits, s.Fit)
		}
	}
	return fits
}
