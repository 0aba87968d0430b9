package logic

import (
	"fmt"

	"puzzler/internal/sudoku/rules"
)

func xyWings(b *Board, yield func(*deduction) bool)  { b.wings("xy-wing", 2, yield) }
func xyzWings(b *Board, yield func(*deduction) bool) { b.wings("xyz-wing", 3, yield) }

// wings finds a pivot with the candidates xy, or xyz, that sees pincers with xz and yz.
func (b *Board) wings(name string, pivotSize int, yield func(*deduction) bool) {
	pairs := b.holding(2)
	for pivot := range b.holding(pivotSize).All() {
		near := pairs.And(b.Peers[pivot])
		for one := range near.All() {
			near = near.Without(one)
			for other := range near.All() {
				shared, either := b.options[one]&b.options[other], b.options[one]|b.options[other]
				if shared.Count() != 1 || b.options[pivot]|shared != either {
					continue
				}
				z, all := shared.First(), rules.Of(pivot, one, other)
				holders := all.And(b.places[z])
				victims := b.Seeing(holders).And(b.places[z])
				if victims.Empty() {
					continue
				}
				if !yield(&deduction{
					technique: name, pattern: b.present(either, all), contrast: only(z, holders), remove: only(z, victims),
					needs: b.absent(b.Digits, all), look: "at " + b.CellName(pivot) + " and the cells that it sees", why: func() string {
						return fmt.Sprintf("%s is %s. If it is %d then %s is %d, and if it is %d then %s is %[5]d. So one of %[8]s is %[5]d.",
							b.CellName(pivot), nameDigits(b.options[pivot], "or"), b.options[one].Without(z).First(), b.CellName(one), z,
							b.options[other].Without(z).First(), b.CellName(other), b.nameCells(holders, "and"))
					},
				}) {
					return
				}
			}
		}
	}
}

// wWings finds two cells with the same two candidates, which cannot both be x since a unit would have no place left for it.
func wWings(b *Board, yield func(*deduction) bool) {
	pairs := b.holding(2)
	for one := range pairs.All() {
		pairs = pairs.Without(one)
		for other := range pairs.Minus(b.Peers[one]).All() {
			if b.options[one] != b.options[other] {
				continue
			}
			for x := range b.options[one].All() {
				if d := b.wWing(one, other, x); d != nil && !yield(d) {
					return
				}
			}
		}
	}
}

func (b *Board) wWing(one, other, x int) *deduction {
	ends, z := rules.Of(one, other), b.options[one].Without(x).First()
	victims := b.Seeing(ends).And(b.places[z])
	if victims.Empty() {
		return nil
	}
	for _, unit := range b.Units {
		bridge := b.places[x].And(unit.Cells)
		if bridge.Count() != 2 || !bridge.Within(b.Peers[one].Or(b.Peers[other])) {
			continue
		}
		return &deduction{
			technique: "w-wing", pattern: only(x, ends.Or(bridge)), contrast: only(z, ends), remove: only(z, victims),
			needs: b.absent(b.Digits, ends).or(only(x, unit.Minus(bridge))), look: "at " + b.nameCells(ends, "and"), why: func() string {
				return fmt.Sprintf("%s are each %s. They cannot both be %d, since %s needs it in %s. So one of them is %d.",
					b.nameCells(ends, "and"), nameDigits(b.options[one], "or"), x, unit.Name, b.nameCells(bridge, "or"), z)
			},
		}
	}
	return nil
}
