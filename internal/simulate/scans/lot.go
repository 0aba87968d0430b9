package scans

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// A lot is what is laid down as one: a loose piece, or several that are joined.
type lot []cell

// mostInClump is the most pieces that a person has joined, away from the finished part.
const mostInClump = 8

// lots shuffles the pieces, loses some, and joins others. A finished part comes first.
func (p *Puzzle) lots(rng paint.Dice) []lot {
	o, all := p.options, p.die.cells()
	var order []cell
	for _, index := range rng.Perm(len(all)) {
		order = append(order, all[index])
	}
	order = order[:max(1, len(order)-int(math.Round(o.Missing*float64(len(order)))))]
	loose := map[cell]bool{}
	for _, c := range order {
		loose[c] = true
	}
	share := func(part float64) int { return int(math.Round(part * float64(len(order)))) }

	var lots []lot
	joining := random(o.Seed, streamJoin, 0)
	if o.Finished > 0 {
		start := order[max(slices.IndexFunc(order, p.die.onBorder), 0)]
		lots = append(lots, p.die.grow(start, share(o.Finished), true, loose, joining))
	}
	toJoin := share(o.Clumps)
	for _, c := range order {
		if loose[c] && toJoin > 1 {
			clump := p.die.grow(c, min(2+joining.IntN(mostInClump-1), toJoin), false, loose, joining)
			if len(clump) > 1 {
				toJoin -= len(clump)
			}
			lots = append(lots, clump)
		}
	}
	for _, c := range order {
		if loose[c] {
			lots = append(lots, lot{c})
		}
	}
	return lots
}

// grow takes so many loose pieces that join on to one. Like a person, it may do the border first.
func (d *die) grow(start cell, count int, borderFirst bool, loose map[cell]bool, rng paint.Dice) (joined lot) {
	for reach := []cell{start}; len(reach) > 0 && len(joined) < max(count, 1); {
		next := rng.IntN(len(reach))
		if onBorder := slices.IndexFunc(reach, d.onBorder); borderFirst && onBorder >= 0 {
			next = onBorder
		}
		c := reach[next]
		joined, loose[c] = append(joined, c), false
		reach = slices.DeleteFunc(append(reach, d.neighbours(c)...), func(c cell) bool { return !loose[c] })
	}
	return joined
}

// inner reports a side along which two pieces of the lot are joined.
func (l lot) inner(d *die, s side) bool {
	mate, ok := d.mates[s]
	return ok && slices.Contains(l, mate.cell)
}

// loops returns the worn outline of a lot, and then those of its holes, which run the other way.
func (p *Puzzle) loops(l lot) []geom.Polygon {
	if len(l) == 1 {
		return []geom.Polygon{p.worn(l[0])}
	}
	var loops []geom.Polygon
	walked := map[side]bool{}
	for _, c := range l {
		for index := range p.die.shape(c) {
			var loop geom.Polygon
			for s := (side{c, index}); !walked[s] && !l.inner(p.die, s); {
				walked[s] = true
				worn := p.worn(s.cell)
				_, corners := p.die.outline(s.cell)
				loop = append(loop, worn[corners[s.index]:append(corners, len(worn))[s.index+1]]...)
				s = p.die.next(s)
				for l.inner(p.die, s) {
					s = p.die.next(p.die.mates[s])
				}
			}
			if len(loop) > 0 {
				loops = append(loops, loop)
			}
		}
	}
	slices.SortStableFunc(loops, func(a, b geom.Polygon) int { return cmp.Compare(b.Area(), a.Area()) })
	return loops
}
