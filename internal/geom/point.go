// Package geom holds plane geometry: points, polygons, rigid motions and homographies.
//
// The y axis points down, as in a picture, so positive angles and positive
// areas are clockwise on screen. Angles are radians. Pixel (x, y) has its
// centre at the point (x, y).
package geom

import "math"

// Point is a position or a direction.
type Point struct{ X, Y float64 }

// Pt is shorthand for Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Polar returns the unit vector at the given angle from the x axis.
func Polar(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{cos, sin}
}

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross is positive when q lies clockwise of p.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Len returns the distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Dist returns the distance to q.
func (p Point) Dist(q Point) float64 { return p.Sub(q).Len() }

// Dist2 returns the squared distance to q.
func (p Point) Dist2(q Point) float64 {
	dx, dy := p.X-q.X, p.Y-q.Y
	return dx*dx + dy*dy
}

// Unit returns p scaled to length 1, or the zero vector unchanged.
func (p Point) Unit() Point {
	if n := p.Len(); n > 0 {
		return p.Mul(1 / n)
	}
	return p
}

// Perp returns p turned a quarter clockwise.
func (p Point) Perp() Point { return Point{-p.Y, p.X} }

// Angle returns the direction of p, from -π to π.
func (p Point) Angle() float64 { return math.Atan2(p.Y, p.X) }

// AngleTo returns the turn from direction p to direction q, from -π to π.
func (p Point) AngleTo(q Point) float64 { return math.Atan2(p.Cross(q), p.Dot(q)) }

// Rotate turns p about the origin.
func (p Point) Rotate(angle float64) Point { return p.Turn(Polar(angle)) }

// Turn rotates p by the angle of the unit vector u, without trigonometry.
func (p Point) Turn(u Point) Point { return Point{p.X*u.X - p.Y*u.Y, p.X*u.Y + p.Y*u.X} }

// Lerp returns the point a fraction t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point {
	return Point{p.X + (q.X-p.X)*t, p.Y + (q.Y-p.Y)*t}
}

// NearestOnSegment returns the point of the segment ab that is closest to p.
func (p Point) NearestOnSegment(a, b Point) Point {
	ab := b.Sub(a)
	along := p.Sub(a).Dot(ab)
	if along <= 0 {
		return a
	}
	return a.Lerp(b, min(along/ab.Dot(ab), 1))
}

// Degrees converts radians to degrees.
func Degrees(radians float64) float64 { return radians * 180 / math.Pi }

// Radians converts degrees to radians.
func Radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// WrapAngle brings an angle into the range -π to π.
func WrapAngle(angle float64) float64 { return math.Remainder(angle, 2*math.Pi) }

// Mean returns the average of the points, or the origin if there are none.
func Mean(points []Point) Point {
	var sum Point
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(max(len(points), 1)))
}
