// Package rules describes a kind of sudoku as data: its size, and the units
// that must each hold every digit once.
//
// Cells are numbered in reading order, so a grid of six by six has cells 0 to 35.
package rules

import (
	"fmt"
	"strings"
)

// The sides of the grids that can be described, in cells.
const (
	Smallest = 4
	Largest  = 9
)

// Grid holds each cell's digit, or 0 if it is empty. A small grid uses only its start.
type Grid = [Largest * Largest]uint8

// The names of the kinds of sudoku.
const (
	KindClassic  = "classic"
	KindRegions  = "regions"
	KindDiagonal = "diagonal"
	KindKiller   = "killer"
	KindLarge    = "large"
	KindSamurai  = "samurai"
	KindOther    = "other"
)

// Shape is a kind of unit.
type Shape int

// A box is a region that is a rectangle like all the others.
const (
	Region Shape = iota
	Row
	Column
	Diagonal
)

// Unit is a set of cells that holds every digit once.
type Unit struct {
	Cells
	Shape Shape
	Name  string // as in "row 3"
}

// Rules is a kind of sudoku. It is never changed once made.
type Rules struct {
	Size   int
	Cells  Cells
	Digits Digits
	Units  []Unit // the regions, rows, columns and any diagonals, in that order
	Peers  [len(Grid{})]Cells
}

// Classic is nine by nine with square boxes.
var Classic = build(Largest, Boxes(Largest, false), false)

// New returns the rules of a grid whose regions are named by one character a
// cell. With no regions it has the usual boxes.
func New(size int, regions string, diagonals bool) (*Rules, error) {
	if size < Smallest || size > Largest {
		return nil, fmt.Errorf("a grid has from %d to %d cells a side, not %d", Smallest, Largest, size)
	}
	if regions == "" {
		if size == Largest && !diagonals {
			return Classic, nil
		}
		regions = Boxes(size, false)
		if regions == "" {
			return nil, fmt.Errorf("a grid of %d by %[1]d has no boxes, so its regions must be given", size)
		}
	}
	if len(regions) != size*size {
		return nil, fmt.Errorf("the regions have %d cells, and the grid has %d", len(regions), size*size)
	}
	for i := range len(regions) {
		if count := strings.Count(regions, regions[i:i+1]); count != size {
			return nil, fmt.Errorf("region %q has %d cells, not %d", regions[i:i+1], count, size)
		}
	}
	return build(size, Renumber(regions), diagonals), nil
}

// Boxes returns the regions of a grid with boxes, which lie wide unless tall
// is set. It returns "" for a size that has none.
func Boxes(size int, tall bool) string {
	height := map[int]int{4: 2, 6: 2, 8: 2, 9: 3}[size]
	if height == 0 {
		return ""
	}
	if tall {
		height = size / height
	}
	regions := make([]byte, size*size)
	for cell := range regions {
		regions[cell] = byte('1' + cell/size/height*height + cell%size/(size/height))
	}
	return string(regions)
}

// AreBoxes reports whether regions are boxes, wide or tall.
func AreBoxes(size int, regions string) bool {
	regions = Renumber(regions)
	return regions == Boxes(size, false) || regions == Boxes(size, true)
}

// Renumber names regions from 1, in the order of their first cells.
func Renumber(regions string) string {
	var names [256]byte
	next, renamed := byte('1'), []byte(regions)
	for cell, old := range renamed {
		if names[old] == 0 {
			names[old] = next
			next++
		}
		renamed[cell] = names[old]
	}
	return string(renamed)
}

// Connected reports whether each region of a map is in one piece.
func Connected(size int, regions string) bool {
	var reached Cells
	var flood func(cell int, name byte)
	flood = func(cell int, name byte) {
		if cell < 0 || cell >= len(regions) || regions[cell] != name || reached.Has(cell) {
			return
		}
		reached = reached.With(cell)
		flood(cell-size, name)
		flood(cell+size, name)
		flood(cell-min(1, cell%size), name)
		flood(cell+min(1, size-1-cell%size), name)
	}
	for cell, name := range []byte(regions) {
		if strings.IndexByte(regions, name) == cell {
			flood(cell, name)
		}
	}
	return reached.Count() == len(regions)
}

// Diagonals returns the diagonal that falls from the top left, and the one that rises from the bottom left.
func Diagonals(size int) (falling, rising Cells) {
	for k := range size {
		falling, rising = falling.With(k*size+k), rising.With(k*size+size-1-k)
	}
	return falling, rising
}

func build(size int, regions string, diagonals bool) *Rules {
	r := &Rules{Size: size, Digits: 1<<(size+1) - 2, Units: make([]Unit, 3*size)}
	for cell := range size * size {
		r.Cells = r.Cells.With(cell)
		for shape, number := range [...]int{Region: int(regions[cell] - '1'), Row: cell / size, Column: cell % size} {
			unit := &r.Units[shape*size+number]
			unit.Cells, unit.Shape = unit.With(cell), Shape(shape)
		}
	}
	boxed := AreBoxes(size, regions)
	for i := range r.Units {
		unit := &r.Units[i]
		unit.Name = fmt.Sprint([...]string{Region: "box ", Row: "row ", Column: "column "}[unit.Shape], i%size+1)
		if unit.Shape == Region && !boxed {
			unit.Name = "the region of " + r.CellName(unit.First())
		}
	}
	if diagonals {
		falling, rising := Diagonals(size)
		r.Units = append(r.Units, Unit{falling, Diagonal, "the falling diagonal"}, Unit{rising, Diagonal, "the rising diagonal"})
	}
	for _, unit := range r.Units {
		for cell := range unit.All() {
			r.Peers[cell] = r.Peers[cell].Or(unit.Without(cell))
		}
	}
	return r
}

// Lines returns the rows or the columns.
func (r *Rules) Lines(shape Shape) []Unit { return r.Units[int(shape)*r.Size:][:r.Size] }

// CellName returns a cell's row and column, counted from 1, as in "r3c7".
func (r *Rules) CellName(cell int) string {
	return string([]byte{'r', byte('1' + cell/r.Size), 'c', byte('1' + cell%r.Size)})
}

// Seeing returns the cells that share a unit with every one of some cells.
func (r *Rules) Seeing(cells Cells) Cells {
	seeing := r.Cells
	for cell := range cells.All() {
		seeing = seeing.And(r.Peers[cell])
	}
	return seeing
}

// Conflicts returns, in order, the cells whose digit is repeated in one of
// their units, or is not a digit of this grid at all.
func (r *Rules) Conflicts(g *Grid) (cells []int) {
	var holding [256]Cells
	for cell, digit := range g {
		holding[digit] = holding[digit].With(cell)
	}
	for cell, digit := range g {
		if digit != 0 && (int(digit) > r.Size || !r.Cells.Has(cell) || holding[digit].Meets(r.Peers[cell])) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Candidates holds the digits that each cell may still take. A cell with none listed may take any.
type Candidates = [len(Grid{})]Digits
