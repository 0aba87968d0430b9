package logic

import (
	"fmt"
	"slices"
)

// almostLocked is n cells of a unit with n+1 candidates. If it loses one digit, it holds all the others.
type almostLocked struct {
	in     cells
	digits digits
	seeing marks // for each digit, its candidates that see all of the set's own
}

// almostLockedSets returns them all, the smallest first.
func (b *Board) almostLockedSets() (sets []almostLocked) {
	known := map[cells]bool{}
	for n := 1; n < b.Size; n++ {
		for _, unit := range b.Units {
			for in, ds := range b.cellSubsets(unit.Cells, n, n+1) {
				if known[in] || ds.Count() != n+1 {
					continue
				}
				set := almostLocked{in: in, digits: ds}
				for digit := range ds.All() {
					set.seeing[digit] = b.Seeing(in.And(b.places[digit])).And(b.places[digit])
				}
				known[in], sets = true, append(sets, set)
			}
		}
	}
	return sets
}

// almostLockedPairs is the ALS-XZ rule: two sets with a digit that only one of them can hold.
func almostLockedPairs(b *Board, yield func(*deduction) bool) {
	var found []*deduction
	sets := b.almostLockedSets()
	for i := range sets {
		for j := range i {
			var restricted digits
			for digit := range (sets[i].digits & sets[j].digits).All() {
				if sets[i].in.And(b.places[digit]).Within(sets[j].seeing[digit]) {
					restricted |= 1 << digit
				}
			}
			if restricted == 0 {
				continue
			}
			if d := b.almostLockedPair(&sets[j], &sets[i], restricted); d != nil {
				found = append(found, d)
			}
		}
	}
	slices.SortStableFunc(found, func(x, y *deduction) int { return x.pattern.cells().Count() - y.pattern.cells().Count() })
	for _, d := range found {
		if !yield(d) {
			return
		}
	}
}

func (b *Board) almostLockedPair(one, other *almostLocked, restricted digits) *deduction {
	remove := one.seeing.and(other.seeing)
	doubly := restricted.Count() > 1
	if doubly {
		remove = remove.or(one.seeing.or(other.seeing).minus(marksOf(restricted, b.Cells)))
	} else {
		remove[restricted.First()] = cells{}
	}
	if remove.empty() {
		return nil
	}
	both := one.in.Or(other.in)
	return &deduction{
		technique: "als-xz", pattern: b.present(b.Digits, both), contrast: b.present(b.Digits, other.in), remove: remove, needs: b.absent(b.Digits, both),
		why: func() string {
			start := fmt.Sprintf("The set %s has only %s, and the set %s only %s: each can leave out just one digit. Only one set can hold %s, so ",
				b.nameCells(one.in, "and"), nameDigits(one.digits, "and"), b.nameCells(other.in, "and"), nameDigits(other.digits, "and"), nameDigits(restricted, "and only one"))
			if doubly {
				return start + "each holds one of those, and all of its other digits."
			}
			var kept digits
			for _, m := range remove.list() {
				kept |= 1 << m.Digit
			}
			return start + "the other holds " + nameDigits(kept, "and") + "."
		},
	}
}

func (g *graph) linkAlmostLocked() *graph {
	for _, set := range g.almostLockedSets() {
		g.linkSet(set.in)
	}
	return g
}

// almostLockedChains links three sets, which is the ALS-XY-wing, or more.
func almostLockedChains(b *Board, yield func(*deduction) bool) {
	g := b.newGraph(false).linkAlmostLocked()
	for chain := range g.chains() {
		if !yield(g.deduce([...]string{"als-xz", "als-xy-wing", "als-xy-chain"}[min(len(chain)/2-2, 2)], chain)) {
			return
		}
	}
}

// mixedChains uses every kind of link.
func mixedChains(b *Board, yield func(*deduction) bool) {
	b.newGraph(true).linkSplits(true).linkAlmostLocked().yieldChains("als-aic", yield)
}
