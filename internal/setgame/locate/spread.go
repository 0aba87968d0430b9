package locate

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// A spread is the covariance of the points of an area: its second central moments.
type spread struct{ xx, xy, yy float64 }

func spreadOf(outline geom.Polygon, centre geom.Point) spread {
	var s spread
	area := 0.0
	for i := range outline {
		p, q := outline[i].Sub(centre), outline.At(i+1).Sub(centre)
		w := p.Cross(q)
		area += w
		s.xx += w * (p.X*p.X + p.X*q.X + q.X*q.X)
		s.xy += w * (p.X*p.Y + (p.X*q.Y+q.X*p.Y)/2 + q.X*q.Y)
		s.yy += w * (p.Y*p.Y + p.Y*q.Y + q.Y*q.Y)
	}
	return spread{s.xx / (6 * area), s.xy / (6 * area), s.yy / (6 * area)}
}

// axis is the direction in which the area is longest.
func (s spread) axis() geom.Point { return geom.Polar(math.Atan2(2*s.xy, s.xx-s.yy) / 2) }

// conjugate is the direction that was square to d before the camera's slant, if the area is symmetric about d.
func (s spread) conjugate(d geom.Point) geom.Point {
	n := d.Perp()
	return geom.Pt(-s.xx*n.X-s.xy*n.Y, -s.xy*n.X-s.yy*n.Y).Unit()
}

// fit scales a frame's vectors so that its unit box just holds the outline, and centres it.
func fit(f Frame, outline geom.Polygon) Frame {
	low, high := geom.Pt(math.Inf(1), math.Inf(1)), geom.Pt(math.Inf(-1), math.Inf(-1))
	for _, p := range outline {
		u, v := f.coordinates(p)
		low, high = geom.Pt(min(low.X, u), min(low.Y, v)), geom.Pt(max(high.X, u), max(high.Y, v))
	}
	return Frame{f.At((low.X+high.X)/2, (low.Y+high.Y)/2), f.Along.Mul((high.X - low.X) / 2), f.Across.Mul((high.Y - low.Y) / 2)}
}

// boxOf is the rectangle round a convex outline that lies along its axis.
func boxOf(outline geom.Polygon) Frame {
	centre := outline.Centroid()
	axis := spreadOf(outline, centre).axis()
	return fit(Frame{centre, axis, axis.Perp()}, outline)
}

// parallelogramOf fits four corners inside a clockwise convex outline: its two farthest points, and the farthest on each side of those.
func parallelogramOf(outline geom.Polygon) Frame {
	farthest := func(distance func(geom.Point) float64) geom.Point {
		return slices.MaxFunc(outline, func(p, q geom.Point) int { return cmp.Compare(distance(p), distance(q)) })
	}
	centre := outline.Centroid()
	a := farthest(centre.Dist)
	c := farthest(a.Dist)
	b, d := farthest(func(p geom.Point) float64 { return -c.Sub(a).Cross(p.Sub(a)) }), farthest(func(p geom.Point) float64 { return c.Sub(a).Cross(p.Sub(a)) })
	return Frame{centre, b.Sub(a).Add(c.Sub(d)).Mul(0.25), d.Sub(a).Add(c.Sub(b)).Mul(0.25)}
}
