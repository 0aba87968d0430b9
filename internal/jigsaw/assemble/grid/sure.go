package grid

import (
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/stats"
)

// brokenPrint is the log odds of a seam's print that, where twins are lost, more likely mean a twin than a sharp change.
const brokenPrint = -3

// verdict says how far each piece's place can be trusted.
type verdict struct {
	Sure []bool
	Twin []int // a piece that could lie there just as well, or -1
}

// judge decides which pieces are beyond doubt. Such a piece is firmly joined to a neighbour,
// no other piece could take its place nor it another's, and every sure neighbour is firmly joined to it.
func (b *board) judge() verdict {
	v := verdict{make([]bool, len(b.places)), make([]int, len(b.places))}
	none, twins := b.noMate(), b.twins()
	needed := b.neededPrint(twins)
	blocks := b.firmBlocks(none, needed)
	var movable []int
	for piece := range b.places {
		other := b.substitute(piece)
		if other.loss < assemble.SureLead {
			movable = append(movable, other.piece)
		}
		v.Twin[piece] = -1
		if other.twin && other.loss < assemble.SureLead {
			v.Twin[piece] = other.piece
		}
		support, _, _ := b.fitIn(piece, piece, 0)
		v.Sure[piece] = blocks.Size(piece) > 1 && min(other.loss, b.relocation(piece)) >= assemble.SureLead && support >= none+assemble.SureLead
	}
	for piece, twin := range b.undecided(twins) {
		movable = append(movable, piece)
		if v.Twin[piece] < 0 && !b.given(piece) {
			v.Twin[piece] = twin
		}
	}
	if !b.whole() {
		for _, seam := range b.faults() {
			movable = append(movable, seam.A.Piece(), seam.B.Piece())
		}
	}
	for _, piece := range movable {
		v.Sure[piece] = v.Sure[piece] && b.given(piece)
	}
	votes := make([]int, len(b.places)) // neighbours that have a twin, less those that have none
	for _, seam := range b.Seams() {
		p, q := seam.A.Piece(), seam.B.Piece()
		if needed > 0 && b.printOdds(seam) < brokenPrint {
			v.Sure[p], v.Sure[q] = false, false
		}
		if blocks.Find(p) != blocks.Find(q) {
			if blocks.Size(p) > blocks.Size(q) {
				v.Sure[q] = false
			} else {
				v.Sure[p] = false
			}
		}
		for _, pair := range [2][2]int{{p, q}, {q, p}} {
			votes[pair[0]]--
			if v.Twin[pair[1]] >= 0 {
				votes[pair[0]] += 2
			}
		}
	}
	// Among twins, a piece whose own twin is lost may be lying in that one's place.
	for piece, lead := range votes {
		v.Sure[piece] = v.Sure[piece] && (lead < 0 || b.given(piece))
	}
	return v
}

// noMate returns the log odds that a seam must beat, since a side's mate may be lost.
func (b *board) noMate() float64 {
	const replaced = -3 // log odds that a lost piece's place is taken by one from another puzzle
	switch {
	case !b.whole():
		return b.evidence.Chance()
	case len(b.Group(0)) < len(b.places):
		return 0
	}
	return replaced
}

// leastPair returns the log odds that any two seams of a ring need together. Where knobs are alike and mates are lost,
// two true pairs of pieces close a ring by two seams between strangers.
func (b *board) leastPair() float64 {
	const strangers = 1.5 // times the usual best stranger's odds: under 2, since both seams are seldom the best
	var best []float64
	for _, seam := range b.Seams() {
		candidates := b.evidence.Candidates(seam.A)
		if i := slices.IndexFunc(candidates, func(c match.Candidate) bool { return c.Side != seam.B }); i >= 0 {
			best = append(best, candidates[i].Odds)
		}
	}
	usual := stats.Median(best)
	if usual <= 0 || b.whole() { // where strangers seldom fit at all, a weak seam is a worn one
		return 0
	}
	return assemble.SureLead + min(strangers*usual, b.evidence.Chance()) // no more than any bond must have
}

// firmBlocks divides the groups into blocks that are each held together beyond doubt, given the odds of a side's
// having no mate, and those that print must add.
func (b *board) firmBlocks(none, needed float64) layout.Sets {
	blocks, leastPair := layout.NewSets(len(b.places)), b.leastPair()
	for _, ring := range b.Rings() {
		var odds, printed [4]float64
		for k, seam := range ring {
			odds[k], printed[k] = b.evidence.Odds(seam.A, seam.B), b.printOdds(seam)
		}
		slices.Sort(odds[:]) // a ring comes apart at its two weakest seams
		slices.Sort(printed[:])
		likely := b.ringOdds(ring) >= assemble.SureLead && odds[0] > 0
		if likely && odds[0]+odds[1] >= leastPair && printed[0]+printed[1] >= needed {
			for _, seam := range ring {
				blocks.Join(seam.A.Piece(), seam.B.Piece())
			}
		}
	}
	var bonds []assemble.Bond
	for _, seam := range b.Seams() {
		if p, q := seam.A.Piece(), seam.B.Piece(); blocks.Find(p) != blocks.Find(q) {
			rival := max(0, none, b.rival(seam.A, seam.B, none), b.rival(seam.B, seam.A, none))
			bonds = append(bonds, assemble.Bond{P: p, Q: q, Odds: b.evidence.Odds(seam.A, seam.B), Print: b.printOdds(seam), Rival: rival, Seams: 1})
		}
	}
	assemble.JoinFirm(blocks, bonds, func(bond assemble.Bond) bool {
		if none < 0 && max(blocks.Size(bond.P), blocks.Size(bond.Q)) == len(b.places)-1 {
			bond.Rival = none // The last piece of a complete puzzle has nowhere else to go.
		}
		return bond.Print >= needed && bond.Firm()
	})
	return blocks
}

// rival returns the odds of the best other mate for a side, less what that mate would have to give up.
func (b *board) rival(s, mate match.Side, none float64) float64 {
	best := math.Inf(-1)
	for _, c := range b.evidence.Candidates(s) {
		if c.Odds <= best {
			break
		}
		odds := b.evidence.Odds(s, c.Side)
		if other, ok := b.Across(c.Side); ok {
			odds -= max(b.evidence.Odds(c.Side, other)-max(none, b.evidence.Odds(mate, other)), 0)
		}
		if c.Side != mate {
			best = max(best, odds)
		}
	}
	return best
}
