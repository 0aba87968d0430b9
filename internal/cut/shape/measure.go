package shape

import (
	"math"

	"puzzler/internal/geom"
)

// Neck returns the width of the narrowest neck of a clockwise ring and its
// middle, or limit if none is narrower. A neck is a chord through the inside that
// is shorter than any chord beside it, so it always ends at an inward corner.
func Neck(ring geom.Polygon, limit float64) (width float64, at geom.Point) {
	s := newSurvey()
	defer surveys.Put(s)
	s.path = append(append(s.path, ring...), ring[0])
	s.addRuns(0, 0)
	s.sumTurns()
	path := s.path
	width = limit
	across := func(corners, segments *run) {
		for i := corners.from; i < corners.to; i++ {
			p := path[i]
			if beyond(p, &segments.box, width) {
				continue
			}
			before := ring[len(ring)-1]
			if i > 0 {
				before = path[i-1]
			}
			in, out := p.Sub(before), path[i+1].Sub(p)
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
	// Between the two ends of a neck, a clockwise ring makes a half turn to the right.
	turnedBack := 0
	start := func(k int) int {
		turnedBack = max(turnedBack, k)
		for turnedBack < len(s.runs) && s.turns(s.runs[k].from, s.runs[turnedBack].to).right < halfTurn {
			turnedBack++
		}
		return turnedBack
	}
	for a, b := range s.nearRuns(limit, start) {
		across(a, b)
		if a != b {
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

// Part is a stretch of a path.
type Part struct {
	Segments int
	// Given parts, of the outline and of figures, may come as near to each other as they were drawn.
	Given bool
	// Sound says that the part alone is known not to be pinched.
	Sound bool
}

// Pinched reports whether a path, open or closed, crosses itself or has a
// sliver, spike or slot narrower than gap. Its parts, if any are given, must make up the whole.
func Pinched(path []geom.Point, gap float64, parts ...Part) bool {
	if len(parts) == 0 {
		parts = []Part{{Segments: len(path) - 1}}
	}
	s := newSurvey()
	defer surveys.Put(s)
	s.densify(path, parts, gap/2)
	s.sumTurns()
	next := 0
	start := func(k int) int {
		a := &s.runs[k]
		next = max(next, k)
		for ; next < len(s.runs); next++ {
			b := &s.runs[next]
			known := a.part == b.part && parts[a.part].Sound
			if !known && (s.way[b.to-1]-s.way[a.from] > detour*gap || s.mayCross(a, b)) {
				break
			}
		}
		return next
	}
	for a, b := range s.nearRuns(gap, start) {
		if s.pinchedBetween(a, b, gap, parts[a.part].Given && parts[b.part].Given) {
			return true
		}
	}
	return false
}

// mayCross reports whether the path turns far enough, from one run to a later one, to cross itself.
func (s *survey) mayCross(a, b *run) bool {
	turns := s.turns(a.from, b.to)
	return turns.right > halfTurn || turns.left > halfTurn
}

// pinchedBetween reports whether two runs cross, or come within gap of each other by a long way round. Given runs may do the second.
func (s *survey) pinchedBetween(a, b *run, gap float64, given bool) bool {
	path, ways := s.path, s.way
	lap, limit, short := math.Inf(1), len(path), detour*gap
	if path[0] == path[len(path)-1] {
		lap, limit = ways[len(path)-1], len(path)-2
	}
	crossing := s.mayCross(a, b) && Overlap(a.box, b.box)
	for i := a.from; i < a.to; i++ {
		if !crossing && (ways[b.to-1]-ways[i] <= short || lap-(ways[b.from]-ways[i]) <= short) || beyond(path[i], &b.box, gap) {
			continue
		}
		for j := max(b.from, i+2); j < b.to && j-i < limit; j++ {
			if way := ways[j] - ways[i]; way > short && lap-way > short {
				if path[i].Dist2(path[j]) < gap*gap && !given {
					return true
				}
			} else if crossing && crosses(path[i], path[i+1], path[j], path[j+1]) {
				return true
			}
		}
	}
	return false
}

// densify takes a path, with its segments parted so that none is longer than step.
func (s *survey) densify(path []geom.Point, parts []Part, step float64) {
	s.path, s.way = append(s.path, path[0]), append(s.way, 0)
	points, ways, way := s.path, s.way, 0.0
	for index, part := range parts {
		start := len(points) - 1
		for i, q := range path[1 : part.Segments+1] {
			length := path[i].Dist(q)
			for k := 1.0; k*step < length; k++ {
				share := k / math.Ceil(length/step)
				points, ways = append(points, path[i].Lerp(q, share)), append(ways, way+share*length)
			}
			if length > 0 {
				way += length
				points, ways = append(points, q), append(ways, way)
			}
		}
		s.path, s.way, path = points, ways, path[part.Segments:]
		s.addRuns(start, index)
	}
}

func crosses(a, b, c, d geom.Point) bool {
	_, found := Crossing(a, b, c, d)
	return found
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
	const samples = 24
	centre, reach := Bounds(ring).Centre(), 0.0
	for _, p := range ring {
		if d := p.Dist2(centre); d > reach {
			reach = d
		}
	}
	// A rectangle round the ring is no longer than a circle round it is wide, and no smaller than any hull of its points.
	if 4*reach <= limit*ring.Area() {
		return false
	}
	var some []geom.Point
	for i := 0; i < len(ring); i += 1 + len(ring)/samples {
		some = append(some, ring[i])
	}
	return 4*reach > limit*geom.Hull(some).Area() && Aspect(ring) > limit
}

// Within reports whether any of the points comes within gap of any of the paths.
func Within(points []geom.Point, gap float64, paths ...[]geom.Point) bool {
	box := Bounds(points).Grow(gap)
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			a, b := path[i-1], path[i]
			if a.X < box.Min.X && b.X < box.Min.X || a.X > box.Max.X && b.X > box.Max.X ||
				a.Y < box.Min.Y && b.Y < box.Min.Y || a.Y > box.Max.Y && b.Y > box.Max.Y {
				continue
			}
			if nearSegment(points, gap, a, b) {
				return true
			}
		}
	}
	return false
}

func nearSegment(points []geom.Point, gap float64, a, b geom.Point) bool {
	middle, reach := a.Lerp(b, 0.5), a.Dist(b)/2+gap
	for _, p := range points {
		if p.Dist2(middle) < reach*reach && p.Dist2(p.NearestOnSegment(a, b)) < gap*gap {
			return true
		}
	}
	return false
}
