package shape

import (
	"math"

	"puzzler/internal/geom"
)

// Roomiest returns about the centre and radius of the largest disc inside a ring (its pole of inaccessibility), by searching ever finer grids.
func Roomiest(ring geom.Polygon) (centre geom.Point, radius float64) {
	box := geom.Bounds(ring)
	centre, step := box.Centre(), box.Size().Mul(1.0/9)
	for reach, rounds := 4, 0; rounds < 3 || radius == 0 && rounds < 8; rounds++ {
		around := centre
		for row := -reach; row <= reach; row++ {
			for col := -reach; col <= reach; col++ {
				p := around.Add(geom.Pt(float64(col)*step.X, float64(row)*step.Y))
				if room := clearance(ring, p, radius); room > radius && ring.Contains(p) {
					centre, radius = p, room
				}
			}
		}
		step, reach = step.Mul(0.5), 2*reach
		if radius > 0 {
			reach = 1
		}
	}
	return centre, radius
}

// clearance returns the distance from p to a ring, or 0 if that is under floor.
func clearance(ring geom.Polygon, p geom.Point, floor float64) float64 {
	least, before := math.Inf(1), ring[len(ring)-1]
	for _, q := range ring {
		least = min(least, p.Dist2(p.NearestOnSegment(before, q)))
		if least < floor*floor {
			return 0
		}
		before = q
	}
	return math.Sqrt(least)
}

// Overlap reports whether two boxes share a point.
func Overlap(a, b geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}
