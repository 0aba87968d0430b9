package piece

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/raster"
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
	paint(img, p)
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

// Region returns one polygon that, filled by the even-odd rule, covers the piece but not its holes.
func (p *Piece) Region() geom.Polygon {
	region := slices.Clip(p.Outline)
	for _, hole := range p.Holes {
		region = slices.Concat(region, p.Outline[:1], hole.Outline, hole.Outline[:1])
	}
	return region
}

// Inside returns a point of the piece to write its number on: its centre, unless that is off it or near its edge.
func (p *Piece) Inside() geom.Point {
	const margin, pixels = 0.12, 12 // units from the edge; pixels to a unit in which the deepest point is sought
	if !p.Clump && !p.FreeForm || p.Region().Contains(p.Centre) && p.Outline[p.Nearest(p.Centre)].Dist(p.Centre) > margin*p.Unit {
		return p.Centre
	}
	box := geom.Bounds(p.Outline).Grow(p.Unit / pixels * 2)
	scale := max(3*pixels/p.Size, pixels/p.Unit)
	toMask := geom.Scaling(scale, box.Min.Mul(-scale))
	corner := toMask.Apply(box.Max)
	mask := raster.New[uint8](int(corner.X)+1, int(corner.Y)+1)
	raster.Fill(p.Region().Map(toMask.Apply), mask.Bounds()).Paint(mask, image.Point{}, raster.On)
	depth, centre := raster.Distance(mask), toMask.Apply(p.Centre)
	best, most := centre, math.Inf(-1)
	for i, d := range depth.Pix {
		const leaning = 0.1 // depth that is given up for each pixel nearer to the centre
		at := geom.Pt(float64(i%depth.W), float64(i/depth.W))
		if merit := float64(d) - leaning*at.Dist(centre); d > 0 && merit > most {
			best, most = at, merit
		}
	}
	return toMask.Inverse().Apply(best)
}
