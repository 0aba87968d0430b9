package logic

import (
	"fmt"

	"puzzler/internal/sudoku/rules"
)

// split is a digit's places in a unit, in two parts. If it is not in one, it is in the other.
type split struct {
	unit     *rules.Unit
	from, to cells
}

func (s split) grouped() bool { return s.from.Count()+s.to.Count() > 2 }

// splits returns each split of a digit both ways round. The parts are single
// cells or, if groups is set, also cells that share a second unit.
func (b *Board) splits(digit int, groups bool) (all []split) {
	for u := range b.Units {
		unit := &b.Units[u]
		at := b.places[digit].And(unit.Cells)
		add := func(part cells) {
			all = append(all, split{unit, part, at.Minus(part)}, split{unit, at.Minus(part), part})
		}
		if at.Count() == 2 {
			add(rules.Of(at.First()))
		}
		if at.Count() <= 2 || !groups {
			continue
		}
		for _, other := range b.Units {
			part, rest := at.And(other.Cells), at.Minus(other.Cells)
			if part.Count() > 1 && !rest.Empty() && !b.Seeing(rest).Within(unit.Cells) {
				add(part)
			}
		}
	}
	return all
}

var turbotNames = []string{"skyscraper", "2-string-kite", "turbot-fish", "empty-rectangle"}

// turbots finds two splits of a digit with ends that see each other, so that one of their far ends holds it.
func turbots(b *Board, yield func(*deduction) bool) {
	found := map[string][]*deduction{}
	for digit := range b.Digits.All() {
		splits := b.splits(digit, true)
		for _, one := range splits {
			if one.grouped() {
				continue
			}
			near, far := b.Seeing(one.to), b.Seeing(one.from).And(b.places[digit])
			for _, other := range splits {
				if !other.from.Within(near) || other.to.Meets(one.from.Or(one.to)) || other.from.Meets(one.from) {
					continue
				}
				if name, victims := turbotName(one, other), far.And(b.Seeing(other.to)); !victims.Empty() {
					found[name] = append(found[name], b.turbot(name, digit, one, other, victims))
				}
			}
		}
	}
	for _, name := range turbotNames {
		for _, d := range found[name] {
			if !yield(d) {
				return
			}
		}
	}
}

// turbotName returns "" for a shape that is left to the grouped chains.
func turbotName(one, other split) string {
	isLine := func(s split) bool { return s.unit.Shape == rules.Row || s.unit.Shape == rules.Column }
	switch {
	case other.grouped() && isLine(one) && other.unit.Shape == rules.Region:
		return "empty-rectangle"
	case other.grouped():
		return ""
	case !isLine(one) || !isLine(other):
		return "turbot-fish"
	case one.unit.Shape == other.unit.Shape:
		return "skyscraper"
	}
	return "2-string-kite"
}

func (b *Board) turbot(name string, digit int, one, other split, victims cells) *deduction {
	inner, outer := one.to.Or(other.from), one.from.Or(other.to)
	chain := []node{{digit, one.from}, {digit, one.to}, {digit, other.from}, {digit, other.to}}
	return &deduction{
		technique: name, pattern: only(digit, outer), contrast: only(digit, inner), links: linksOf(chain), remove: only(digit, victims),
		needs: b.absent(1<<digit, one.unit.Or(other.unit.Cells)), look: atDigit(digit) + " in " + one.unit.Name + " and " + other.unit.Name,
		why: func() string {
			return fmt.Sprintf("In %s, %d is in %s, and in %s it is in %s. Since %s sees %s, only one of them can hold it, so %s does.",
				one.unit.Name, digit, b.nameCells(one.from.Or(one.to), "or"), other.unit.Name, b.nameCells(other.from.Or(other.to), "or"),
				b.nameCells(one.to, "and"), b.nameCells(other.from, "and"), b.nameCells(outer, "or"))
		},
	}
}

// simpleColouring gives two colours to the cells joined by a digit's splits. It is in every cell of one colour.
func simpleColouring(b *Board, yield func(*deduction) bool) {
	for digit := range b.Digits.All() {
		splits := b.splits(digit, false)
		var done cells
		for _, s := range splits {
			if s.from.Meets(done) {
				continue
			}
			colours, d := b.colour(digit, splits, s.from)
			done = done.Or(colours[0]).Or(colours[1])
			var seen [2]cells
			for k, colour := range colours {
				for cell := range colour.All() {
					seen[k] = seen[k].Or(b.Peers[cell])
				}
			}
			victims, reason := seen[0].And(seen[1]).And(b.places[digit]), "A cell that sees both sets cannot hold it."
			for k, colour := range colours {
				if colour.Meets(seen[k]) {
					victims, reason = colour, fmt.Sprintf("It cannot be the %s set, in which %s see each other.", [...]string{"first", "second"}[k], b.clash(colour))
				}
			}
			d.remove = only(digit, victims)
			d.why = func() string {
				return fmt.Sprintf("Following the units with two places for %d, it is either in all of %s, or in all of %s. %s",
					digit, b.nameCells(colours[0], "and"), b.nameCells(colours[1], "and"), reason)
			}
			if !victims.Empty() && !yield(d) {
				return
			}
		}
	}
}

// colour spreads two colours from a cell, and returns them with the start of a deduction.
func (b *Board) colour(digit int, splits []split, start cells) (colours [2]cells, d *deduction) {
	colours[0], d = start, &deduction{technique: "simple-colouring", look: atDigit(digit)}
	for grown := true; grown; {
		grown = false
		for _, s := range splits {
			for k := range colours {
				if s.from.Within(colours[k]) && !s.to.Within(colours[1-k]) {
					colours[1-k], grown = colours[1-k].Or(s.to), true
					d.needs = d.needs.or(b.absent(1<<digit, s.unit.Cells))
					d.links = append(d.links, Link{Mark{s.from.First(), digit}, Mark{s.to.First(), digit}, true})
				}
			}
		}
	}
	d.pattern, d.contrast = only(digit, colours[0]), only(digit, colours[1])
	return colours, d
}

// clash names two of some cells that see each other.
func (b *Board) clash(among cells) string {
	for cell := range among.All() {
		if seen := among.And(b.Peers[cell]); !seen.Empty() {
			return b.nameCells(rules.Of(cell, seen.First()), "and")
		}
	}
	return ""
}
