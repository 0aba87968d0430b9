// Package grid puts four-sided pieces together in rows and columns, from the log odds of their seams.
package grid

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// source is what is known of the sides. match.Table and search document it.
type source interface {
	Len() int
	Candidates(s match.Side) []match.Candidate
	Widen(ctx context.Context, sides []match.Side) error
	Odds(a, b match.Side) float64
	Chance() float64
	Flatness(s match.Side) float64
	Depth(s match.Side) float64
	Snug(a, b match.Side) (snug bool, colour float64)
	Closure(ring [4]match.Pair) float64
}

// facts are assemble.Facts, of sides.
type facts struct {
	joined, refused []match.Pair
	closed          []match.Side
}

// bound is evidence overruled by facts.
type bound struct {
	source
	odds   map[match.Pair]float64
	closed map[match.Side]bool
}

func newBound(evidence source) bound {
	return bound{evidence, map[match.Pair]float64{}, map[match.Side]bool{}}
}

// add takes in facts. Of a yes and a no about one seam, the yes stands.
func (b bound) add(f facts) {
	for _, pair := range f.refused {
		if _, said := b.odds[pair.Ordered()]; !said {
			b.odds[pair.Ordered()] = math.Inf(-1)
		}
	}
	for _, pair := range f.joined {
		b.odds[pair.Ordered()] = assemble.ConfirmedOdds
	}
	for _, s := range f.closed {
		b.closed[s] = true
	}
}

func (b *board) obey(f facts) {
	b.evidence.add(f)
	for _, pair := range f.joined {
		b.Join(pair)
	}
}

// bind returns a board that holds the joined seams, and weighs others by the evidence as the facts correct it.
func (f facts) bind(evidence source) *board {
	b := newBoard(newBound(evidence))
	b.obey(f)
	return b
}

// bindWith is bind, with as many of some further seams as can be made.
func (f facts) bindWith(evidence source, seams []match.Pair) *board {
	built := f.bind(evidence)
	for _, seam := range seams {
		built.Join(seam)
	}
	return built
}

func (b bound) Odds(s, t match.Side) float64 {
	if odds, ok := b.odds[match.Pair{A: s, B: t}.Ordered()]; ok {
		return odds
	}
	if b.closed[s] || b.closed[t] {
		return math.Inf(-1)
	}
	return b.source.Odds(s, t)
}

// refused reports a seam that the facts rule out.
func (b bound) refused(s, t match.Side) bool {
	odds, said := b.odds[match.Pair{A: s, B: t}.Ordered()]
	return odds < 0 || !said && (b.closed[s] || b.closed[t])
}

// given reports a seam that the facts say is there.
func (b bound) given(seam match.Pair) bool { return b.odds[seam.Ordered()] > 0 }

// given reports a piece that the facts join to another.
func (b *board) given(piece int) bool {
	for k := range 4 {
		side := match.SideOf(piece, k)
		if other, ok := b.Across(side); ok && b.evidence.given(match.Pair{A: side, B: other}) {
			return true
		}
	}
	return false
}

// rounding is the log odds by which one assembly's worth may differ with the order of its sum.
const rounding = 1e-6

// Worth returns the log odds of the whole assembly against leaving every piece loose.
func (b *board) Worth() float64 {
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

// whole reports that all pieces, but for a few strays, form one rectangle with a flat border and no hole.
func (b *board) whole() bool {
	const perStray = 50 // pieces, in a large puzzle
	pieces := b.largest()
	return len(pieces) >= max(len(b.places)-max(mostStrays, len(b.places)/perStray), 4) &&
		!slices.ContainsFunc(b.OpenSides(pieces), func(s match.Side) bool { return b.evidence.Flatness(s) < 0.5 })
}

// largest returns the pieces of the largest group.
func (b *board) largest() (pieces []int) {
	for _, g := range b.groups {
		if g != nil && len(g.pieces) > len(pieces) {
			pieces = g.pieces
		}
	}
	return pieces
}

// Rings returns each four seams that meet at a corner.
func (b *board) Rings() [][4]match.Pair {
	var rings [][4]match.Pair
	for piece := range b.places {
		if ring, ok := ringFrom(b.Facing(piece, 0), b.Across); ok {
			rings = append(rings, ring)
		}
	}
	return rings
}

// ringOdds returns the log odds of four pieces against their being apart.
func (b *board) ringOdds(ring [4]match.Pair) float64 {
	odds := b.evidence.Closure(ring) - 3*b.evidence.Chance()
	for _, seam := range ring {
		odds += b.evidence.Odds(seam.A, seam.B)
	}
	return odds
}

// confirmed returns the seams that close a likely ring, which false ones seldom do.
func (b *board) confirmed() []match.Pair { return b.ringSeams(func(int) bool { return true }) }

func (b *board) ringSeams(trusted func(piece int) bool) []match.Pair {
	var seams []match.Pair
	seen := map[match.Pair]bool{}
	for _, ring := range b.Rings() {
		// Within a larger block each piece brings two seams, not four to three pieces as a lone ring does.
		good := b.ringOdds(ring) > -b.evidence.Chance()
		for _, seam := range ring {
			good = good && trusted(seam.A.Piece())
		}
		for _, seam := range ring {
			seam = seam.Ordered()
			if good && !seen[seam] {
				seen[seam], seams = true, append(seams, seam)
			}
		}
	}
	return seams
}

// weakest returns the odds of a piece's worst seam, or +Inf if it has none.
func (b *board) weakest(piece int) float64 {
	least := math.Inf(1)
	for k := range 4 {
		if other, ok := b.Across(match.SideOf(piece, k)); ok {
			least = min(least, b.evidence.Odds(match.SideOf(piece, k), other))
		}
	}
	return least
}

// strongest returns the odds of a piece's best seam, or -Inf if it has none.
func (b *board) strongest(piece int) float64 {
	most := math.Inf(-1)
	for k := range 4 {
		if other, ok := b.Across(match.SideOf(piece, k)); ok {
			most = max(most, b.evidence.Odds(match.SideOf(piece, k), other))
		}
	}
	return most
}

// unmated counts the open sides of some pieces, each by how surely it is not on the border.
func (b *board) unmated(pieces []int) (count float64) {
	for _, s := range b.OpenSides(pieces) {
		count += 1 - b.evidence.Flatness(s)
	}
	return count
}

// Misfits returns the pieces that have a bad seam, or a side that should have a mate and has none.
func (b *board) Misfits() []int {
	const aboutTwo = 1.5 // open sides: one may just face a lost piece
	var bad, open []int
	for piece := range b.places {
		if b.weakest(piece) < 0 || len(b.Group(piece)) == 1 {
			bad = append(bad, piece)
		} else if b.unmated([]int{piece}) > aboutTwo {
			open = append(open, piece)
		}
	}
	return append(bad, open...)
}
