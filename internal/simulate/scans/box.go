package scans

import (
	"image"

	"puzzler/internal/geom"
)

// Artwork returns the picture that is printed on the fronts. It must not be changed.
func (p *Puzzle) Artwork() *image.RGBA { return p.artwork() }

// Outline returns the piece of a row and column where it lies in the finished puzzle, clockwise, one unit to a cell.
func (p *Puzzle) Outline(row, col int) geom.Polygon { return p.worn(cell{row, col}) }
