package grid

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// Where a die is repeated, any patch of one copy can change places with the same patch of another, and only
// the print round its edge objects. Growing piece by piece cannot see that, so the copies are settled afterwards.

// copies pairs the pieces of two parts of the board that have the same cut: it takes a side to that of the twin.
type copies map[match.Side]match.Side

// allCopies returns every such pairing that holds one of some twins.
func (b *board) allCopies(twins []match.Pair) (all []copies) {
	covered := map[match.Pair]bool{}
	for _, seed := range twins {
		if !covered[seed] {
			c := b.copiesFrom(seed)
			for own, twin := range c {
				covered[match.Pair{A: own, B: twin}] = true
			}
			all = append(all, c)
		}
	}
	return all
}

// copiesFrom pairs two twins, then their neighbours, and so on as far as the shapes agree.
func (b *board) copiesFrom(seed match.Pair) copies {
	c := copies{}
	for queue := []match.Pair{seed}; len(queue) > 0; queue = queue[1:] {
		pair := queue[0]
		_, pairedA := c[pair.A]
		if _, pairedB := c[pair.B]; pairedA || pairedB || pair.A.Piece() == pair.B.Piece() {
			continue
		}
		for k := range 4 {
			own, twin := pair.A.Next(k), pair.B.Next(k)
			c[own], c[twin] = twin, own
			next, ok := b.Across(own)
			if nextTwin, twinOK := b.Across(twin); ok && twinOK {
				if snug, _ := b.evidence.Snug(own, nextTwin); snug {
					queue = append(queue, match.Pair{A: next, B: nextTwin})
				}
			}
		}
	}
	return c
}

// choice names the pair that a side's piece is in by its lower piece, counting from 1. A piece with no twin gives 0.
func (c copies) choice(s match.Side) int {
	if twin, ok := c[s]; ok {
		return min(s, twin).Piece() + 1
	}
	return 0
}

func (c copies) twin(s match.Side) match.Side {
	if twin, ok := c[s]; ok {
		return twin
	}
	return s
}

// seams returns the seams that the paired pieces have.
func (c copies) seams(b *board) (seams []match.Pair) {
	for _, s := range slices.Sorted(maps.Keys(c)) {
		if other, ok := b.Across(s); ok && (s < other || c.choice(other) == 0) {
			seams = append(seams, match.Pair{A: s, B: other})
		}
	}
	return seams
}

// exchanges decides which twins should change places.
func (c copies) exchanges(b *board) switches {
	const (
		forbidden = -1000 // log odds of a seam that a person has refused
		realShare = 0.3   // of the difference between two snug shapes: the rest is chance
	)
	var links []link
	for _, seam := range c.seams(b) {
		u, v := c.choice(seam.A), c.choice(seam.B)
		if u == v {
			continue
		}
		ownShape := b.shapeOdds(seam.A, seam.B)
		odds := func(s, t match.Side) float64 {
			all := max(b.evidence.Odds(s, t), forbidden)
			if snug, printed := b.evidence.Snug(s, t); snug && math.Abs(all-printed-ownShape) < twinMargin {
				return printed + ownShape + realShare*(all-printed-ownShape)
			}
			return all
		}
		neither, both := odds(seam.A, seam.B), odds(c.twin(seam.A), c.twin(seam.B))
		onlyU, onlyV := odds(c.twin(seam.A), seam.B), odds(seam.A, c.twin(seam.B))
		links = append(links,
			link{u, v, (neither + both - onlyU - onlyV) / 2},
			link{u, 0, (neither + onlyV - onlyU - both) / 2},
			link{v, 0, (neither + onlyU - onlyV - both) / 2})
	}
	if len(links) > 0 && c.symmetric(b) { // To exchange all changes nothing, so the most strongly linked pair stays.
		strongest := slices.MaxFunc(links, func(k, l link) int { return cmp.Compare(k.odds, l.odds) })
		links = append(links, link{strongest.u, 0, -forbidden})
	}
	return setSwitches(links, assemble.LoneSeamLead)
}

// symmetric reports that the twins of any two neighbours are neighbours too, as when a die was turned round for the second half.
func (c copies) symmetric(b *board) bool {
	return !slices.ContainsFunc(c.seams(b), func(seam match.Pair) bool {
		other, ok := b.Across(c.twin(seam.A))
		return !ok || other != c.twin(seam.B)
	})
}

// sortOutTwins returns a likelier board, if a repeated die has led to seams that the print speaks against.
func (b *board) sortOutTwins(ctx context.Context, evidence source, said facts) (*board, error) {
	const mostRounds = 4
	b, twins := b.exchangePatches(evidence, said)
	for round := 0; round < mostRounds && !math.IsInf(b.neededPrint(twins), -1); round++ {
		kept := b.printedSeams()
		if len(kept) == len(b.Seams()) {
			break
		}
		other := said.bindWith(evidence, kept)
		if err := other.grow(ctx, nil); err != nil {
			return nil, err
		}
		if err := other.finish(ctx, nil); err != nil {
			return nil, err
		}
		other, twins = other.exchangePatches(evidence, said)
		if other.Worth() <= b.Worth()+rounding {
			break
		}
		b = other
	}
	return b, nil
}

// printedSeams returns the seams less those along which, taken as a whole line, the picture breaks.
func (b *board) printedSeams() []match.Pair {
	const leaning = 0.3 // log odds for keeping a seam, so that plain backs keep all
	var links []link
	for _, seam := range b.Seams() {
		links = append(links, link{seam.A.Piece(), seam.B.Piece(), b.printOdds(seam) + leaning})
	}
	apart := setSwitches(links, assemble.SureLead).flipped
	return slices.DeleteFunc(b.Seams(), func(s match.Pair) bool { return apart[s.A.Piece()] != apart[s.B.Piece()] })
}

// exchangePatches returns the board with patches exchanged between copies, for as long as that makes it likelier, and its twins.
func (b *board) exchangePatches(evidence source, said facts) (*board, []match.Pair) {
	const mostRounds = 12
	twins := b.twins()
	for range mostRounds {
		before := b
		for _, c := range before.allCopies(twins) {
			set := c.exchanges(b)
			if len(set.flipped) == 0 {
				continue
			}
			moved := func(s match.Side) match.Side {
				if set.flipped[c.choice(s)] {
					return c[s]
				}
				return s
			}
			seams := b.Seams()
			for i, seam := range seams {
				seams[i] = match.Pair{A: moved(seam.A), B: moved(seam.B)}
			}
			other := said.bindWith(evidence, seams)
			if other.Worth() > b.Worth()+rounding {
				b = other
			}
		}
		if b == before {
			break
		}
		twins = b.twins()
	}
	return b, twins
}

// undecided returns, for each piece that could change places with its twin along with others, that twin.
func (b *board) undecided(twins []match.Pair) map[int]int {
	open := map[int]int{}
	for _, c := range b.allCopies(twins) {
		set := c.exchanges(b)
		for own, twin := range c {
			if set.flipped[c.choice(own)] || !set.firm[c.choice(own)] {
				open[own.Piece()] = twin.Piece()
			}
		}
	}
	return open
}
