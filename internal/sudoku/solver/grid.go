// Package solver solves sudoku: the classic kind plainly or quickly, and any
// other by a general search. It also weighs doubtful readings and finds mistakes.
//
// Cells are numbered 0 to 80 in reading order. A band is a row of three boxes:
// cells 0 to 26 are the first.
package solver

import "puzzler/internal/sudoku/rules"

// Grid holds each cell's digit, or 0 if it is empty.
type Grid = rules.Grid

// The kinds of unit, each of which must hold every digit once.
const (
	boxUnit = iota
	rowUnit
	columnUnit
)

// unitOf returns which box, row or column a cell is in, from 0 to 8.
func unitOf(kind, cell int) int {
	return [3]int{boxUnit: cell/27*3 + cell%9/3, rowUnit: cell / 9, columnUnit: cell % 9}[kind]
}

// cellOf returns the k-th cell of a unit.
func cellOf(kind, unit, k int) int {
	return [3]int{boxUnit: unit/3*27 + unit%3*3 + k/3*9 + k%3, rowUnit: unit*9 + k, columnUnit: k*9 + unit}[kind]
}

// usage has bit d set for each digit d placed in a unit.
type usage [3][9]uint16

const allDigits = 0b11_1111_1110

func usageOf(g *Grid) *usage {
	var u usage
	for cell, digit := range g {
		if digit != 0 {
			u.toggle(cell, digit)
		}
	}
	return &u
}

func (u *usage) toggle(cell int, digit uint8) {
	for kind := range u {
		u[kind][unitOf(kind, cell)] ^= 1 << digit
	}
}

// candidates has bit d set for each digit d that none of a cell's units has.
func (u *usage) candidates(cell int) uint16 {
	return allDigits &^ (u[boxUnit][unitOf(boxUnit, cell)] | u[rowUnit][cell/9] | u[columnUnit][cell%9])
}
