// Package assemble puts pieces together on a grid, from the log odds of their seams.
//
// Many groups grow at once, surest first, and merge on their whole seam. Nothing needs a
// border, dimensions or every piece: leaving a side open competes with every fit.
package assemble

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/jigsaw/match"
)

// Evidence is what is known of the sides. A *match.Table has it, and documents it.
type Evidence interface {
	Len() int
	Candidates(s match.Side) []match.Candidate
	Widen(ctx context.Context, sides []match.Side) error
	Odds(a, b match.Side) float64
	Chance() float64
	Flatness(s match.Side) float64
	Snug(a, b match.Side) (snug bool, colour float64)
	Closure(ring [4]match.Pair) float64
}

// Facts are what a person has said. They outrank all evidence.
type Facts struct {
	Joined  []match.Pair
	Refused []match.Pair
	Closed  []match.Side // sides that no scanned piece lies against
}

// confirmedOdds stands for a seam that a person has seen fit.
const confirmedOdds = 60

// bound is evidence overruled by facts.
type bound struct {
	Evidence
	odds   map[match.Pair]float64
	closed map[match.Side]bool
}

// Bind returns the evidence as the facts correct it, and a board that holds the joined seams.
func (f Facts) Bind(evidence Evidence) *Board {
	b := bound{evidence, map[match.Pair]float64{}, map[match.Side]bool{}}
	for _, pair := range f.Refused {
		b.odds[pair.Ordered()] = math.Inf(-1)
	}
	for _, pair := range f.Joined {
		b.odds[pair.Ordered()] = confirmedOdds
	}
	for _, s := range f.Closed {
		b.closed[s] = true
	}
	board := NewBoard(b)
	for _, pair := range f.Joined {
		board.Join(pair)
	}
	return board
}

// bindWith is Bind, with as many of some further seams as can be made.
func (f Facts) bindWith(evidence Evidence, seams []match.Pair) *Board {
	board := f.Bind(evidence)
	for _, seam := range seams {
		board.Join(seam)
	}
	return board
}

func (b bound) Odds(s, t match.Side) float64 {
	if odds, ok := b.odds[match.Pair{A: s, B: t}.Ordered()]; ok {
		return odds
	}
	if b.closed[s] || b.closed[t] {
		return math.Inf(-1)
	}
	return b.Evidence.Odds(s, t)
}

// Worth returns the log odds of the whole assembly against leaving every piece loose.
func (b *Board) Worth() float64 {
	worth := 0.0
	for _, seam := range b.Seams() {
		worth += max(b.evidence.Odds(seam.A, seam.B), match.WorstOdds)
	}
	for _, g := range b.groups {
		if g == nil {
			worth -= b.evidence.Chance()
		}
	}
	return worth
}

// whole reports that all pieces form one rectangle with a flat border and no hole.
func (b *Board) whole() bool {
	return len(b.places) > 0 && len(b.Group(0)) == len(b.places) &&
		!slices.ContainsFunc(b.OpenSides(b.allPieces()), func(s match.Side) bool { return b.evidence.Flatness(s) < 0.5 })
}

// Rings returns each four seams that meet at a corner.
func (b *Board) Rings() [][4]match.Pair {
	var rings [][4]match.Pair
	for piece := range b.places {
		if ring, ok := ringFrom(b.Facing(piece, 0), b.Across); ok {
			rings = append(rings, ring)
		}
	}
	return rings
}

// ringOdds returns the log odds of four pieces against their being apart.
func (b *Board) ringOdds(ring [4]match.Pair) float64 {
	odds := b.evidence.Closure(ring) - 3*b.evidence.Chance()
	for _, seam := range ring {
		odds += b.evidence.Odds(seam.A, seam.B)
	}
	return odds
}

// Confirmed returns the seams that close a likely ring, which false ones seldom do.
func (b *Board) Confirmed() []match.Pair { return b.ringSeams(func(int) bool { return true }) }

func (b *Board) ringSeams(trusted func(piece int) bool) []match.Pair {
	var seams []match.Pair
	seen := map[match.Pair]bool{}
	for _, ring := range b.Rings() {
		// Within a larger block each piece brings two seams, not four to three pieces as a lone ring does.
		good := b.ringOdds(ring) > -b.evidence.Chance()
		for _, seam := range ring {
			good = good && trusted(seam.A.Piece())
		}
		for _, seam := range ring {
			if seam = seam.Ordered(); good && !seen[seam] {
				seen[seam], seams = true, append(seams, seam)
			}
		}
	}
	return seams
}

// weakest returns the odds of a piece's worst seam, or +Inf if it has none.
func (b *Board) weakest(piece int) float64 {
	least := math.Inf(1)
	for k := range 4 {
		if other, ok := b.Across(match.SideOf(piece, k)); ok {
			least = min(least, b.evidence.Odds(match.SideOf(piece, k), other))
		}
	}
	return least
}

// unmated counts the open sides of some pieces, each by how surely it is not on the border.
func (b *Board) unmated(pieces []int) (count float64) {
	for _, s := range b.OpenSides(pieces) {
		count += 1 - b.evidence.Flatness(s)
	}
	return count
}

// Misfits returns the pieces that have a bad seam, or a side that should have a mate and has none.
func (b *Board) Misfits() []int {
	var bad, open []int
	for piece := range b.places {
		if b.weakest(piece) < 0 || len(b.Group(piece)) == 1 {
			bad = append(bad, piece)
		} else if b.unmated([]int{piece}) > 1.5 {
			open = append(open, piece)
		}
	}
	return append(bad, open...)
}
