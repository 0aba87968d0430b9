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
	return slices.ContainsFunc(b.seams[piece], seam.given)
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
	const forfeit = 2 // times what it loses at that one seam, since its others must break too
	best := b.Model.Chance
	for c := range b.others(s, best) {
		odds := c.Odds
		for n := range b.seams[c.B.Piece] {
			// One that fits its own place no better than this may be a twin, which would change places at no cost.
			if home := &b.seams[c.B.Piece][n]; b.Overlap(home.A, c.B) {
				odds = min(odds, c.Odds-forfeit*max(b.standing(home)-max(c.Odds, b.Model.Chance), 0))
			}
		}
		best = max(best, odds)
	}
	return best
}

// proof is what a join needs to be firm, in log odds, besides a lead over its rivals.
type proof struct {
	mostCaution float64 // if it closes no ring: see caution
	leastPrint  float64 // from the print alone
	discount    float64 // of each seam after the first
}

// toBuildOn is enough for a join to be kept, and learned from.
var toBuildOn = proof{leastPrint: math.Inf(-1)}

// firmBlocks divides the groups into blocks that are each held together beyond doubt.
func (b *board) firmBlocks(asked proof) layout.Sets {
	blocks := layout.NewSets(len(b.groups))
	b.joinRings(blocks, asked)
	var bonds []assemble.Bond
	least := b.Model.Chance + caution(blocks, asked.mostCaution)
	for s := range b.allSeams() {
		if s.given() {
			blocks.Join(s.A.Piece, s.B.Piece)
			continue
		}
		// The rival is discounted too, so that a lone seam keeps its lead.
		rival := max(b.rival(&s.Fit), b.rival(new(s.Reversed())), least)
		bond := assemble.Bond{P: s.A.Piece, Q: s.B.Piece, Odds: b.standing(s) - asked.discount, Print: s.Colour, Rival: rival - asked.discount}
		if bond.Odds > 0 {
			bond.Seams = 1
		}
		bonds = append(bonds, bond)
	}
	assemble.JoinFirm(blocks, bonds, func(bond assemble.Bond) bool { return bond.Print >= asked.leastPrint && bond.Firm() })
	return blocks
}

// discount returns the log odds to take from each seam of a bond after its first, so a weak one counts against the bond.
func (b *board) discount() float64 {
	const (
		edgesPerPiece = 4
		weight        = 3    // times the log of the share of mates present, as real sets need when they are thinned
		leastPresent  = 0.01 // share of the mates, which keeps the log finite
	)
	// A shaped border is open too, so in one group that is no sign of lost mates.
	if b.inOneGroup() {
		return 0
	}
	// Were the odds true, chance would be the log of the number of edges. Where knobs are all alike it is far more.
	overrated := max(b.Model.Chance-math.Log(float64(edgesPerPiece*len(b.Pieces))), 0)
	// Strangers from one die that fit on one side tend to fit on the next, and where mates are lost nothing ousts them.
	return overrated - weight*math.Log(max(1-b.openShare(), leastPresent))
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
func (b *board) joinRings(blocks layout.Sets, asked proof) {
	type link struct {
		to   int
		odds float64
	}
	leastPrint := asked.leastPrint / 2 // a ring comes apart at two seams
	links := make([][]link, len(b.groups))
	for s := range b.allSeams() {
		// A seam that is not at least half believed adds nothing to a ring.
		if odds := b.standing(s); odds > b.Model.Chance/2 && (s.given() || s.Colour >= leastPrint) {
			p, q := s.A.Piece, s.B.Piece
			links[p], links[q] = append(links[p], link{q, odds}), append(links[q], link{p, odds})
		}
	}
	var walk func(ring []int, odds []float64)
	walk = func(ring []int, odds []float64) {
		for _, l := range links[ring[len(ring)-1]] {
			switch {
			case l.to == ring[0] && len(ring) > 2 && b.firmRing(append(odds, l.odds), asked.discount):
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
func (b *board) firmRing(odds []float64, discount float64) bool {
	sum, sorted := 0.0, slices.Sorted(slices.Values(odds))
	for _, seam := range odds {
		sum += seam - b.Model.Chance
	}
	return sum+b.Model.Chance-discount >= assemble.LoneSeamLead && sorted[0]+sorted[1]-b.Model.Chance-discount >= assemble.SureLead
}

// judge decides which pieces are beyond doubt. Such a piece is firmly joined to a neighbour,
// no other piece could take its place, and every sure neighbour is firmly joined to it.
func (b *board) judge(placements []layout.Placement) {
	const mostCaution = 12 // log odds: about what an impostor gains by setting the noise
	substitutes := b.substitutes()
	// A twin may be cut where no sign of it shows, so print that breaks always counts.
	asked, repeated := proof{mostCaution, -assemble.SureLead, b.discount()}, b.dieRepeats(substitutes)
	if repeated {
		asked.leastPrint = assemble.NeededPrint(b.openShare())
		b.unvouch()
		substitutes = b.substitutes()
	}
	blocks := b.firmBlocks(asked)
	var movable []int
	for piece, other := range substitutes {
		p := &placements[piece]
		p.Twin, p.Sure = -1, b.given(piece)
		if p.Sure || len(b.seams[piece]) == 0 {
			continue
		}
		printed := !repeated || b.colourOf(b.seams[piece]) >= assemble.SureLead
		p.Sure = printed && blocks.Size(piece) > 1 && other.loss >= assemble.SureLead && b.support(piece) >= b.Model.Chance+assemble.SureLead
		if other.loss < assemble.SureLead {
			movable = append(movable, other.guest)
			if other.twin && other.guest != piece {
				p.Twin = other.guest
			}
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
	blocks := b.firmBlocks(toBuildOn)
	for s := range b.allSeams() {
		large := blocks.Size(s.A.Piece) >= leastBlock || b.Pieces[s.A.Piece].Clump || b.Pieces[s.B.Piece].Clump
		if blocks.Find(s.A.Piece) == blocks.Find(s.B.Piece) && large && s.Odds > 0 && s.A.Count >= 2*cellPoints {
			fits = append(fits, s.Fit)
		}
	}
	return fits
}
