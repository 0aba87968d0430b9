package piece

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/segment"
)

// NewClump makes one large piece of several that are joined. The outline runs clockwise, and its holes either way.
// Size is that of a single piece, in px. Where the picture's frame cuts the clump, its outline should have no trust.
func NewClump(img image.Image, outline segment.Cutout, holes []segment.Cutout, size float64) *Piece {
	p := &Piece{Cutout: outline, Clump: true, Unit: size, Doubt: hopelessCost, Rim: make([]Rim, len(outline.Outline))}
	p.Corners = cornerFinder{outline: p.Outline}.quarters().facing(0)
	area := p.Outline.Area()
	for _, hole := range holes {
		if hole.Outline.Area() > 0 {
			hole.Outline, hole.Trust = slices.Clone(hole.Outline), slices.Clone(hole.Trust)
			slices.Reverse(hole.Outline)
			slices.Reverse(hole.Trust)
		}
		p.Holes = append(p.Holes, &Piece{Cutout: hole, Rim: make([]Rim, len(hole.Outline))})
		area += hole.Outline.Area()
	}
	p.Centre, p.Size = geom.Centroid(p.Outlines()), math.Sqrt(max(area, 1))
	paint(img, p.Loops())
	return p
}

// Loops returns the piece and then its holes.
func (p *Piece) Loops() []*Piece { return append([]*Piece{p}, p.Holes...) }

// Outlines returns the outline of the piece and then those of its holes.
func (p *Piece) Outlines() (outlines []geom.Polygon) {
	for _, loop := range p.Loops() {
		outlines = append(outlines, loop.Outline)
	}
	return outlines
}
