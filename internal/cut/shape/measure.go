package shape

import (
	"iter"
	"math"

	"puzzler/internal/geom"
)

// run is the segments of a path that start at points from to to-1.
type run struct{ from, to int }

// nearRuns cuts a path into short runs, and yields each pair whose boxes come
// within reach of each other, the earlier first. A run is near to itself.
func nearRuns(path []geom.Point, reach float64) iter.Seq2[run, run] {
	const size = 6 // segments
	span := func(k int) run { return run{k * size, min((k+1)*size, len(path)-1)} }
	boxes := make([]geom.Box, (len(path)+size-2)/size)
	for k := range boxes {
		boxes[k] = geom.Bounds(path[span(k).from : span(k).to+1])
	}
	return func(yield func(run, run) bool) {
		for k, a := range boxes {
			a = a.Grow(reach)
			for l, b := range boxes[k:] {
				if a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y && !yield(span(k), span(k+l)) {
					return
				}
			}
		}
	}
}

// Neck returns the width of the narrowest neck of a clockwise ring and where its middle
// is, or limit if none is narrower. A neck is a chord through the inside that
// is shorter than any chord beside it, so it always ends at an inward corner.
func Neck(ring geom.Polygon, limit float64) (width float64, at geom.Point) {
	path := Closed(ring)
	width = limit
	across := func(corners, segments run) {
		for i := corners.from; i < corners.to; i++ {
			p := path[i]
			in, out := p.Sub(ring.At(i-1)), path[i+1].Sub(p)
			if in.Cross(out) >= 0 {
				continue
			}
			for j := segments.from; j < segments.to; j++ {
				// Most segments lie wholly ahead of the corner or behind it.
				if a, b := path[j].Sub(p), path[j+1].Sub(p); a.Dot(out) > slack && b.Dot(out) > slack || a.Dot(in) < -slack && b.Dot(in) < -slack {
					continue
				}
				foot := p.NearestOnSegment(path[j], path[j+1])
				// A foot at the far end of a segment is met again at the start of the next.
				if d := p.Dist(foot); d > 0 && d < width && foot.Dist(path[j+1]) > slack && faces(ring, i, foot) && (foot != ring[j] || faces(ring, j, p)) {
					width, at = d, p.Lerp(foot, 0.5)
				}
			}
		}
	}
	for a, b := range nearRuns(path, limit) {
		if across(a, b); a != b {
			across(b, a)
		}
	}
	return width, at
}

// slack keeps rounding from hiding a neck between parallel sides.
const slack = 1e-9

// faces reports whether q lies inward of vertex i and is nearer to it than to the rest of its two segments.
func faces(ring geom.Polygon, i int, q geom.Point) bool {
	in, out, chord := ring[i].Sub(ring.At(i-1)).Unit(), ring.At(i+1).Sub(ring[i]).Unit(), q.Sub(ring[i])
	return chord.Dot(in) >= -slack && chord.Dot(out) <= slack && in.Add(out).Cross(chord) > 0
}

// detour is how many gaps apart along a path two points may be while within one
// gap of each other. It allows corners down to 39°, and spikes one gap long.
const detour = 3

// Pinched reports whether a path, open or closed, crosses itself or has a
// sliver, spike or slot narrower than gap. given, if not nil, marks the segments
// of the puzzle's outline, which may come as near to each other as the user drew them.
func Pinched(path []geom.Point, given []bool, gap float64) bool {
	path, origin := densify(path, gap/2)
	track, lap, limit := NewTrack(path), math.Inf(1), len(path)
	if path[0] == path[len(path)-1] {
		lap, limit = track.Length(), len(path)-2
	}
	for a, b := range nearRuns(path, gap) {
		for i := a.from; i < a.to; i++ {
			for j := max(b.from, i+2); j < b.to && j-i < limit; j++ {
				if way := track.run[j] - track.run[i]; way <= detour*gap || lap-way <= detour*gap {
					if _, crosses := Crossing(path[i], path[i+1], path[j], path[j+1]); crosses {
						return true
					}
				} else if path[i].Dist2(path[j]) < gap*gap && (given == nil || !given[origin[i]] || !given[origin[j]]) {
					return true
				}
			}
		}
	}
	return false
}

// densify returns a path with no segment longer than step, and the segment that each came from.
func densify(path []geom.Point, step float64) (dense []geom.Point, origin []int) {
	room := len(path) + int(geom.Length(path)/step)
	dense, origin = make([]geom.Point, 0, room), make([]int, 0, room)
	for i, q := range path[1:] {
		parts := math.Ceil(path[i].Dist(q) / step)
		for k := 0.0; k < parts; k++ {
			dense, origin = append(dense, path[i].Lerp(q, k/parts)), append(origin, i)
		}
	}
	return append(dense, path[len(path)-1]), origin
}

// Crossing reports whether segment cd crosses segment ab, and how far along ab.
// An end that lies on the other segment counts as being to its left, so a path
// through such a point crosses exactly once.
func Crossing(a, b, c, d geom.Point) (along float64, crosses bool) {
	const level = 1e-12 // mm²: keeps the parts of one straight line from crossing each other
	ab, cd := b.Sub(a), d.Sub(c)
	if (ab.Cross(c.Sub(a)) > level) == (ab.Cross(d.Sub(a)) > level) {
		return 0, false
	}
	fromA, fromB := cd.Cross(a.Sub(c)), cd.Cross(b.Sub(c))
	if (fromA > level) == (fromB > level) {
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

// Longer reports whether a ring's Aspect is over the limit. Most rings are cleared without finding it.
func Longer(ring geom.Polygon, limit float64) bool {
	centre, reach := geom.Bounds(ring).Centre(), 0.0
	for _, p := range ring {
		if d := p.Dist2(centre); d > reach {
			reach = d
		}
	}
	// A rectangle round the ring is no longer than a circle round it is wide, and no smaller than the ring.
	return 4*reach > limit*ring.Area() && Aspect(ring) > limit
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
