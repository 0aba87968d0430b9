package locate

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// A card's proportions, which vary by a tenth between editions.
const (
	pitchPerHeight = 1.42 // from one symbol's centre to the next, in heights of a symbol
	pitchPerAlong  = 1.28 // the same, in half-lengths of a symbol
	cardAlong      = 1.45 // from the card's centre to its side, in Alongs
	cardAcross     = 1.78 // and to its end, in Acrosses
)

// A row is one to three like symbols, side by side, that may be a card's.
type row struct {
	symbols []*Symbol
	score   float64
}

// rowsOf lists every row that the symbols could form, the longest and then the likeliest first.
func rowsOf(symbols []Symbol) []row {
	const offMiddle = 0.07 // of a row's span, by which its middle symbol may stray
	var rows []row
	add := func(members ...*Symbol) {
		score := 0.0
		for _, s := range members {
			score += s.score
		}
		rows = append(rows, row{members, score})
	}
	for i := range symbols {
		middle := &symbols[i]
		add(middle)
		var neighbours []*Symbol
		for j := range symbols {
			other := &symbols[j]
			if i == j || !sideBySide(middle, other) {
				continue
			}
			if i < j {
				add(middle, other)
			}
			for _, first := range neighbours {
				span := first.box.Centre.Dist(other.box.Centre)
				if first.box.Centre.Lerp(other.box.Centre, 0.5).Dist(middle.box.Centre) < offMiddle*span {
					add(first, middle, other)
				}
			}
			neighbours = append(neighbours, other)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(len(b.symbols), len(a.symbols)), cmp.Compare(b.score, a.score))
	})
	return rows
}

// sideBySide reports whether b is a copy of a, one step further along a card.
func sideBySide(a, b *Symbol) bool {
	const (
		sameSize              = 1.3        // a ratio
		tightest, loosest     = 1.02, 1.95 // steps, in heights of a symbol
		slantRatio, leastSine = 2.3, 0.66  // Seen at a slant, the step may shrink or grow by half, and lean by 45 degrees.
	)
	step := b.box.Centre.Sub(a.box.Centre)
	if distance := step.Len(); distance > 4*a.box.Along.Len() || distance < a.box.Across.Len() || !alike(a.box.size(), b.box.size(), sameSize) {
		return false
	}
	along := a.spread.conjugate(step).Add(b.spread.conjugate(step)).Unit()
	first, second := fit(Frame{a.box.Centre, along, step}, a.Outline), fit(Frame{b.box.Centre, along, step}, b.Outline)
	heights := step.Len() / (first.Across.Len() + second.Across.Len())
	return heights > tightest && heights < loosest && alike(first.Along.Len(), second.Along.Len(), sameSize) &&
		alike(step.Len(), pitchPerAlong*first.Along.Len(), slantRatio) && math.Abs(along.Cross(step.Unit())) > leastSine
}

// frame places the card that has just these symbols. A lone symbol does not show the camera's slant,
// which is then taken from like, if that is not nil.
func (r row) frame(like *Frame) Frame {
	first, last := r.symbols[0], r.symbols[len(r.symbols)-1]
	if len(r.symbols) == 1 {
		return loneFrame(first, like)
	}
	f := Frame{Across: last.box.Centre.Sub(first.box.Centre).Mul(1 / float64(len(r.symbols)-1))}
	for _, s := range r.symbols {
		box := fit(Frame{s.box.Centre, s.spread.conjugate(f.Across), f.Across}, s.Outline)
		f.Centre = f.Centre.Add(box.Centre.Mul(1 / float64(len(r.symbols))))
		f.Along = f.Along.Add(box.Along.Mul(1 / float64(len(r.symbols))))
	}
	return f
}

func loneFrame(s *Symbol, like *Frame) Frame {
	box := s.box
	if like != nil {
		box = unslantedBox(s.Outline, *like)
	}
	box.Across = box.Across.Mul(2 * pitchPerHeight)
	return box
}

// unslantedBox is boxOf as it would be on the table, which the frame of a card nearby shows.
func unslantedBox(outline geom.Polygon, like Frame) Frame {
	table := Frame{Along: like.Along, Across: like.Across.Mul(1 / pitchPerAlong)}
	box := boxOf(outline.Map(func(p geom.Point) geom.Point { return geom.Pt(table.coordinates(p)) }))
	back := func(p geom.Point) geom.Point { return table.At(p.X, p.Y) }
	return Frame{back(box.Centre), back(box.Along), back(box.Across)}
}
