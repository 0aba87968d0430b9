// Package shape holds the geometry of cut lines: curves, outlines, and the
// measures that say whether a piece is safe to cut. Lengths are millimetres.
package shape

import (
	"math"

	"puzzler/internal/geom"
)

const (
	// Flatness is how far a chord may stray from its curve, in mm: a tenth of a kerf.
	Flatness = 0.015
	// stepsPerMM is the precision of every file.
	stepsPerMM = 1000
)

// Round moves p to the nearest point that a file can hold.
func Round(p geom.Point) geom.Point {
	// Adding zero turns -0 into 0.
	return geom.Pt(math.Round(p.X*stepsPerMM)/stepsPerMM+0, math.Round(p.Y*stepsPerMM)/stepsPerMM+0)
}

// RoundPath rounds a path in place and drops the repeats that this makes.
func RoundPath(path []geom.Point) []geom.Point {
	out := path[:0]
	for _, p := range path {
		p = Round(p)
		if len(out) == 0 || p != out[len(out)-1] {
			out = append(out, p)
		}
	}
	return out
}

// Cubic continues path with a Bézier curve through the controls b and c to d.
func Cubic(path []geom.Point, b, c, d geom.Point, flatness float64) []geom.Point {
	a := path[len(path)-1]
	bend := max(a.Add(c).Dist(b.Mul(2)), b.Add(d).Dist(c.Mul(2)))
	steps := chords(math.Sqrt(0.75 * bend / flatness))
	for i := 1; i < steps; i++ {
		t := float64(i) / float64(steps)
		middle := b.Lerp(c, t)
		path = append(path, a.Lerp(b, t).Lerp(middle, t).Lerp(middle.Lerp(c.Lerp(d, t), t), t))
	}
	return append(path, d)
}

// Arc continues path along an upright ellipse, from just after one angle to another.
func Arc(path []geom.Point, centre, radii geom.Point, from, to, flatness float64) []geom.Point {
	steps := chords(math.Abs(to-from) * math.Sqrt(max(radii.X, radii.Y)/(8*flatness)))
	for i := 1; i <= steps; i++ {
		u := geom.Polar(from + (to-from)*float64(i)/float64(steps))
		path = append(path, geom.Pt(centre.X+radii.X*u.X, centre.Y+radii.Y*u.Y))
	}
	return path
}

// chords rounds a wanted number of chords up, within bounds that hold for any input.
func chords(wanted float64) int {
	const most = 1000
	if wanted < most {
		return max(1, int(math.Ceil(wanted)))
	}
	return most
}

// RoundedBox returns a clockwise rectangle with elliptical corners. Radii of
// zero give a plain rectangle, and radii of half the size an ellipse.
func RoundedBox(box geom.Box, radii geom.Point, flatness float64) geom.Polygon {
	low, high := box.Min.Add(radii), box.Max.Sub(radii)
	var path []geom.Point
	for i, centre := range []geom.Point{low, geom.Pt(high.X, low.Y), high, geom.Pt(low.X, high.Y)} {
		from := float64(i+2) * math.Pi / 2
		path = Arc(path, centre, radii, from, from, flatness)
		path = Arc(path, centre, radii, from, from+math.Pi/2, flatness)
	}
	return path
}

// Tidy rounds a ring, drops repeated points and makes it clockwise.
func Tidy(ring geom.Polygon) geom.Polygon {
	ring = RoundPath(append([]geom.Point(nil), ring...))
	if n := len(ring); n > 1 && ring[0] == ring[n-1] {
		ring = ring[:n-1]
	}
	if ring.Area() < 0 {
		return Reversed(ring)
	}
	return ring
}

// Reversed returns a copy of path that runs the other way.
func Reversed(path []geom.Point) []geom.Point {
	out := make([]geom.Point, len(path))
	for i, p := range path {
		out[len(path)-1-i] = p
	}
	return out
}

// Closed returns ring as a path that ends where it starts.
func Closed(ring geom.Polygon) []geom.Point {
	return append(ring[:len(ring):len(ring)], ring[0])
}

// CutCorners does one round of Chaikin's smoothing, keeping the ends.
func CutCorners(path []geom.Point) []geom.Point {
	out := append(make([]geom.Point, 0, 2*len(path)), path[0])
	for i := 1; i < len(path)-1; i++ {
		out = append(out, path[i].Lerp(path[i-1], 0.25), path[i].Lerp(path[i+1], 0.25))
	}
	return append(out, path[len(path)-1])
}

// Disc is a round area.
type Disc struct {
	Centre geom.Point
	Radius float64
}

// Ring returns the disc's edge, clockwise.
func (d Disc) Ring(flatness float64) geom.Polygon {
	return Arc(nil, d.Centre, geom.Pt(d.Radius, d.Radius), 0, 2*math.Pi, flatness)
}
