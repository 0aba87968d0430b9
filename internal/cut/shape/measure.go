package shape

import (
	"math"

	"puzzler/internal/geom"
)

// Neck returns the width of the narrowest neck of a clockwise ring and where it
// is, or limit if none is narrower. A neck is a chord through the inside that
// is shorter than any chord beside it, so it always ends at an inward corner.
func Neck(ring geom.Polygon, limit float64) (width float64, at geom.Point) {
	track := NewTrack(Closed(ring))
	width = limit
	for i, p := range ring {
		if p.Sub(ring.At(i-1)).Cross(ring.At(i+1).Sub(p)) >= 0 {
			continue
		}
		track.near(i, width, func(j int, foot geom.Point) bool {
			d := p.Dist(foot)
			if d == 0 || d >= width || !faces(ring, i, foot) {
				return true
			}
			// A foot at the far end of a segment is met again at the start of the next.
			if foot.Dist2(track.Path[j+1]) > 1e-18 && (foot != ring[j] || faces(ring, j, p)) {
				width, at = d, p
			}
			return true
		})
	}
	return width, at
}

// faces reports whether q lies inward of vertex i and is nearer to it than to the rest of its two segments.
func faces(ring geom.Polygon, i int, q geom.Point) bool {
	const slack = 1e-9 // so that rounding hides no neck between parallel sides
	in, out, chord := ring[i].Sub(ring.At(i-1)).Unit(), ring.At(i+1).Sub(ring[i]).Unit(), q.Sub(ring[i])
	return chord.Dot(in) >= -slack && chord.Dot(out) <= slack && in.Add(out).Cross(chord) > 0
}

// detour is how many gaps apart along a ring two points may be while within one
// gap of each other. It allows corners down to 39°, and spikes one gap long.
const detour = 3

// Pinched reports whether a ring crosses itself, or has a sliver, spike or slot
// narrower than gap. given[i] says that segment i belongs to the puzzle's
// outline: such segments may come as near to each other as the user drew them.
func Pinched(ring geom.Polygon, given []bool, gap float64) bool {
	path, origin := densify(ring, gap/2)
	track := NewTrack(path)
	for i := range len(path) - 1 {
		sound := track.near(i, gap, func(j int, foot geom.Point) bool {
			if j > i+1 && (i > 0 || j < len(path)-2) {
				if _, crosses := Crossing(path[i], path[i+1], path[j], path[j+1]); crosses {
					return false
				}
			}
			onOutline := given[origin[i]] || path[i] == ring[origin[i]] && given[(origin[i]+len(ring)-1)%len(ring)]
			return onOutline && given[origin[j]] || track.apart(i, j, foot) <= detour*gap
		})
		if !sound {
			return true
		}
	}
	return false
}

// densify returns ring as a closed path with no segment longer than step, and the segment of ring that each came from.
func densify(ring geom.Polygon, step float64) (path []geom.Point, origin []int) {
	room := len(ring) + int(ring.Perimeter()/step) + 1
	path, origin = make([]geom.Point, 0, room), make([]int, 0, room)
	for i, p := range ring {
		q := ring.At(i + 1)
		parts := math.Ceil(p.Dist(q) / step)
		for k := 0.0; k < parts; k++ {
			path, origin = append(path, p.Lerp(q, k/parts)), append(origin, i)
		}
	}
	return append(path, ring[0]), origin
}

// Crossing reports whether segment cd crosses segment ab, and how far along ab.
// An end that lies on the other segment counts as being to its left, so a path
// through such a point crosses exactly once.
func Crossing(a, b, c, d geom.Point) (along float64, crosses bool) {
	const slack = 1e-12 // mm²: keeps the parts of one straight line from crossing each other
	ab, cd := b.Sub(a), d.Sub(c)
	if (ab.Cross(c.Sub(a)) > slack) == (ab.Cross(d.Sub(a)) > slack) {
		return 0, false
	}
	fromA, fromB := cd.Cross(a.Sub(c)), cd.Cross(b.Sub(c))
	if (fromA > slack) == (fromB > slack) {
		return 0, false
	}
	along = fromA / (fromA - fromB)
	return along, a.Lerp(b, along).Sub(c).Dot(a.Lerp(b, along).Sub(d)) <= 1e-6
}

// Aspect returns the side ratio of the smallest rectangle round a ring. Where
// several rectangles are about as small, it returns the worst of them.
func Aspect(ring geom.Polygon) float64 {
	const tie = 1.002
	hull := geom.Hull(ring)
	sizes, least := make([]geom.Point, len(hull)), math.Inf(1)
	for i, origin := range hull {
		along := hull.At(i + 1).Sub(origin).Unit()
		var low, high, depth float64
		for _, p := range hull {
			p = p.Sub(origin)
			low, high, depth = min(low, along.Dot(p)), max(high, along.Dot(p)), max(depth, along.Cross(p))
		}
		sizes[i] = geom.Pt(high-low, depth)
		least = min(least, sizes[i].X*sizes[i].Y)
	}
	worst := 1.0
	for _, s := range sizes {
		if s.X*s.Y <= least*tie {
			worst = max(worst, s.X/s.Y, s.Y/s.X)
		}
	}
	return worst
}

// Within reports whether any of the points comes within gap of the path.
func Within(points, path []geom.Point, gap float64) bool {
	box := geom.Bounds(points).Grow(gap)
	for i := 1; i < len(path); i++ {
		a, b := path[i-1], path[i]
		if a.X < box.Min.X && b.X < box.Min.X || a.X > box.Max.X && b.X > box.Max.X ||
			a.Y < box.Min.Y && b.Y < box.Min.Y || a.Y > box.Max.Y && b.Y > box.Max.Y {
			continue
		}
		for _, p := range points {
			if p.Dist2(p.NearestOnSegment(a, b)) < gap*gap {
				return true
			}
		}
	}
	return false
}
