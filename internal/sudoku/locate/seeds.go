package locate

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	thresholdRadius = 6    // px over which a pixel is compared with its surroundings
	smallestGap     = 7    // px across
	leastSquareness = 0.8  // share of a gap's hull that its four corners must span
	loneShare       = 0.1  // of the picture, from which a lone gap may be the middle box of a grid without a border
	leastFill       = 0.4  // share of a gap that is not its digit
	mostGaps        = 3000 // a page of a dozen grids has a third as many
)

// seed is a parallelogram that may be a cell. u and v are its sides, v clockwise of u.
type seed struct {
	centre, u, v geom.Point
	outline      geom.Polygon
	neighbours   int // similar seeds beside it
}

func (s seed) side() float64 { return math.Sqrt(s.u.Cross(s.v)) }

// gaps is an adaptive mean threshold. It keeps all but lines and digits: what is not darker
// than its surroundings by margin, or not brighter if the margin is negative.
func gaps(p *raster.Gray, margin int) *raster.Gray {
	mask := raster.BoxBlur(p, thresholdRadius)
	sign := int32(cmp.Compare(margin, 0))
	limit := int32(margin) * sign
	means := mask.Pix[:len(p.Pix)]
	for i, v := range p.Pix {
		means[i] = uint8(((int32(means[i])-int32(v))*sign - limit) >> 31)
	}
	return mask
}

// findSeeds returns the cell-shaped gaps that are large or have neighbours, those with most first.
// In a mask of ink the seeds are hollow: the outlines of boxes and grids.
func findSeeds(mask *raster.Gray, hollow bool) []seed {
	blobs := raster.Blobs(mask, smallestGap*smallestGap)
	slices.SortStableFunc(blobs, func(a, b raster.Blob) int { return b.Area - a.Area })
	var seeds []seed
	for _, blob := range blobs[:min(len(blobs), mostGaps)] {
		if !hollow && max(blob.Box.Dx(), blob.Box.Dy()) > max(mask.W, mask.H)/2 {
			continue
		}
		if s, ok := asSeed(blob); ok && (hollow || float64(blob.Area) > leastFill*s.outline.Area()) {
			seeds = append(seeds, s)
		}
	}
	for i := range seeds {
		for j := range i {
			if seeds[i].adjoins(seeds[j]) {
				seeds[i].neighbours++
				seeds[j].neighbours++
			}
		}
	}
	seeds = slices.DeleteFunc(seeds, func(s seed) bool { return s.neighbours == 0 && s.side() < loneShare*float64(min(mask.W, mask.H)) })
	slices.SortStableFunc(seeds, func(a, b seed) int { return b.neighbours - a.neighbours })
	return seeds
}

// adjoins reports whether t is of a size with s, and in one of the eight places round it.
func (s seed) adjoins(t seed) bool {
	const (
		leastRatio          = 0.65      // of areas
		nearest, farthest   = 0.9, 1.8  // sides between centres; a gap's side leaves out its lines
		offRow, offDiagonal = 0.2, 0.25 // sides
	)
	area, apart := s.u.Cross(s.v), t.centre.Sub(s.centre)
	if ratio := t.u.Cross(t.v) / area; ratio < leastRatio || ratio > 1/leastRatio {
		return false
	}
	x, y := math.Abs(apart.Cross(s.v)/area), math.Abs(apart.Cross(s.u)/area)
	far, near := max(x, y), min(x, y)
	return far > nearest && far < farthest && (near < offRow || near > far-offDiagonal)
}

func asSeed(blob raster.Blob) (seed, bool) {
	const longest, mostLopsided, leastSine = 2.2, 0.3, 0.7 // of a square seen at a slant; the first two in short sides
	hull := blob.Hull(0)
	if len(hull) < 4 {
		return seed{}, false
	}
	q := corners(hull)
	s := seed{
		outline: q,
		centre:  geom.Mean(q),
		u:       q[1].Sub(q[0]).Lerp(q[2].Sub(q[3]), 0.5),
		v:       q[3].Sub(q[0]).Lerp(q[2].Sub(q[1]), 0.5),
	}
	short, long := min(s.u.Len(), s.v.Len()), max(s.u.Len(), s.v.Len())
	lopsided := q[0].Add(q[2]).Dist(q[1].Add(q[3])) / short
	return s, q.Area() > leastSquareness*hull.Area() && short >= smallestGap-1 &&
		long < longest*short && lopsided < mostLopsided && s.u.Cross(s.v) > leastSine*short*long
}

// corners returns the largest quadrilateral on the hull's longest diagonal, clockwise.
func corners(hull geom.Polygon) geom.Polygon {
	most := func(measure func(geom.Point) float64) geom.Point {
		return slices.MaxFunc(hull, func(a, b geom.Point) int { return cmp.Compare(measure(a), measure(b)) })
	}
	flanks := func(a, c geom.Point) (b, d geom.Point) {
		return most(a.Sub(c).Cross), most(c.Sub(a).Cross)
	}
	a := most(hull.Centroid().Dist2)
	b, d := flanks(a, most(a.Dist2))
	c, a := flanks(b, d)
	return geom.Polygon{a, b, c, d}
}
