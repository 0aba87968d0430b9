package pages

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// canvas draws antialiased shapes. Its lengths are pixels.
type canvas struct{ *raster.Float }

type ink struct{ level, opacity float64 }

func (c canvas) blend(x, y int, paint ink, cover float64) {
	if cover > 0 {
		p := &c.Pix[y*c.W+x]
		*p += (float32(paint.level) - *p) * float32(min(cover, 1)*paint.opacity)
	}
}

func (c canvas) clip(box geom.Box) image.Rectangle { return box.Grow(1).Pixels().Intersect(c.Bounds()) }

func (c canvas) rectangle(box geom.Box, paint ink) {
	overlap := func(at int, low, high float64) float64 {
		return max(0, min(float64(at)+0.5, high)-max(float64(at)-0.5, low))
	}
	r := c.clip(box)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		tall := overlap(y, box.Min.Y, box.Max.Y)
		for x := r.Min.X; x < r.Max.X; x++ {
			c.blend(x, y, paint, tall*overlap(x, box.Min.X, box.Max.X))
		}
	}
}

// tile draws a rounded square, filled if rim is zero.
func (c canvas) tile(centre geom.Point, half, corner, rim float64, paint ink) {
	r := c.clip(geom.Box{Min: centre, Max: centre}.Grow(half))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		dy := math.Abs(float64(y)-centre.Y) - half + corner
		for x := r.Min.X; x < r.Max.X; x++ {
			dx := math.Abs(float64(x)-centre.X) - half + corner
			outside := max(dx, dy)
			if dx > 0 && dy > 0 {
				outside = math.Sqrt(dx*dx + dy*dy)
			}
			cover := corner - outside + 0.5
			if rim > 0 {
				cover = min(cover, rim+1-cover)
			}
			c.blend(x, y, paint, cover)
		}
	}
}

// stroke draws paths with a round pen, pressing as hard as pressure says at each place.
func (c canvas) stroke(paths [][]geom.Point, radius float64, paint ink, pressure func(geom.Point) float64) {
	box := geom.Bounds(paths[0])
	for _, path := range paths {
		box = box.Union(geom.Bounds(path))
	}
	r := c.clip(box.Grow(radius))
	cover := make([]float64, r.Dx()*r.Dy())
	for _, path := range paths {
		for i, b := range path {
			a := path[max(i-1, 0)]
			press := pressure(b) * min(1, 2*radius)
			near := c.clip(geom.Bounds([]geom.Point{a, b}).Grow(radius)).Intersect(r)
			for y := near.Min.Y; y < near.Max.Y; y++ {
				for x := near.Min.X; x < near.Max.X; x++ {
					p := geom.Pt(float64(x), float64(y))
					inside := max(radius, 0.5) + 0.5 - math.Sqrt(p.Dist2(p.NearestOnSegment(a, b)))
					if at := &cover[(y-r.Min.Y)*r.Dx()+x-r.Min.X]; inside*press > *at {
						*at = max(*at, min(inside, 1)*press)
					}
				}
			}
		}
	}
	for i, v := range cover {
		c.blend(r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx(), paint, v)
	}
}

// pose places a glyph, whose own coordinates are centred and one unit tall.
type pose struct{ centre, across, down geom.Point }

// newPose leans the top to the right by slant, as a share of the height.
func newPose(centre geom.Point, height, stretch, slant, turn float64) pose {
	return pose{centre, geom.Pt(height*stretch, 0).Rotate(turn), geom.Pt(-height*slant, height).Rotate(turn)}
}

func (p pose) apply(q geom.Point) geom.Point {
	return p.centre.Add(p.across.Mul(q.X)).Add(p.down.Mul(q.Y))
}

// stamp draws a mask. A soft one is taken from a coarser level, which blurs it.
func (c canvas) stamp(m mask, at pose, paint ink, soft bool) {
	level := 0
	for level+1 < len(m.levels) && (soft || m.height/float64(int(1)<<level) > 1.5*at.down.Len()) {
		level++
	}
	plane, scale := m.levels[level], m.height/float64(int(1)<<level)
	middle := geom.Pt(float64(plane.W-1)/2, float64(plane.H-1)/2)
	reach := middle.Add(geom.Pt(1, 1)).Mul(1 / scale)
	flipped := geom.Pt(-reach.X, reach.Y)
	r := c.clip(geom.Bounds([]geom.Point{at.apply(reach), at.apply(reach.Mul(-1)), at.apply(flipped), at.apply(flipped.Mul(-1))}))
	scale /= at.across.Cross(at.down)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			d := geom.Pt(float64(x), float64(y)).Sub(at.centre)
			from := geom.Pt(d.Cross(at.down), at.across.Cross(d)).Mul(scale).Add(middle)
			c.blend(x, y, paint, float64(raster.Sample(plane, from))/255)
		}
	}
}
