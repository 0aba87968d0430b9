package shape

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// Region is a puzzle's outline, indexed for quick questions. A place on the
// outline is its clockwise distance from the first point.
type Region struct {
	Ring geom.Polygon
	Box  geom.Box
	Area float64

	track Track
	bands [][]int // the segments that reach into each horizontal band of Box
}

// NewRegion indexes a clockwise ring.
func NewRegion(ring geom.Polygon) *Region {
	r := &Region{Ring: ring, Box: geom.Bounds(ring), Area: ring.Area(), track: NewTrack(Closed(ring))}
	r.bands = make([][]int, min(len(ring)/2+1, 512))
	for i, p := range ring {
		first, last := r.bandsOf(p, ring.At(i+1))
		for band := first; band <= last; band++ {
			r.bands[band] = append(r.bands[band], i)
		}
	}
	return r
}

func (r *Region) band(y float64) int {
	return min(max(int((y-r.Box.Min.Y)/r.Box.Size().Y*float64(len(r.bands))), 0), len(r.bands)-1)
}

func (r *Region) bandsOf(a, b geom.Point) (first, last int) {
	return r.band(min(a.Y, b.Y)), r.band(max(a.Y, b.Y))
}

// Contains reports whether p is inside.
func (r *Region) Contains(p geom.Point) bool {
	inside := false
	for _, i := range r.bands[r.band(p.Y)] {
		a, b := r.track.Path[i], r.track.Path[i+1]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

// Hit is where a segment crosses the outline.
type Hit struct {
	Along   float64 // fraction of the segment
	Place   float64
	segment int
}

// Hits returns where the segment ab crosses the outline, in order from a.
func (r *Region) Hits(a, b geom.Point) []Hit {
	var hits []Hit
	first, last := r.bandsOf(a, b)
	for _, band := range r.bands[first : last+1] {
		for _, i := range band {
			if along, crosses := Crossing(a, b, r.track.Path[i], r.track.Path[i+1]); crosses {
				hits = append(hits, Hit{along, r.track.run[i] + a.Lerp(b, along).Dist(r.Ring[i]), i})
			}
		}
	}
	slices.SortFunc(hits, func(g, h Hit) int { return cmp.Or(cmp.Compare(g.Along, h.Along), g.segment-h.segment) })
	return slices.Compact(hits)
}

// SelfCrossing returns a point where the outline crosses itself, if there is one.
func (r *Region) SelfCrossing() (geom.Point, bool) {
	n := len(r.Ring)
	for i, p := range r.Ring {
		for _, hit := range r.Hits(p, r.Ring.At(i+1)) {
			if apart := (hit.segment - i + n) % n; apart > 1 && apart < n-1 {
				return p.Lerp(r.Ring.At(i+1), hit.Along), true
			}
		}
	}
	return geom.Point{}, false
}

// Perimeter returns the length of the outline.
func (r *Region) Perimeter() float64 { return r.track.Length() }

// Wrap brings a place into the range from 0 to the perimeter.
func (r *Region) Wrap(place float64) float64 {
	return place - r.Perimeter()*math.Floor(place/r.Perimeter())
}

// At returns the point at a place, and the clockwise direction there.
func (r *Region) At(place float64) (point, direction geom.Point) { return r.track.At(r.Wrap(place)) }

// Stretch returns the outline from one place clockwise to another.
func (r *Region) Stretch(from, to float64) []geom.Point {
	from, to = r.Wrap(from), r.Wrap(to)
	start, _ := r.At(from)
	end, _ := r.At(to)
	if from < to {
		return slices.Concat([]geom.Point{start}, r.track.Between(from, to), []geom.Point{end})
	}
	return slices.Concat([]geom.Point{start}, r.track.Between(from, r.Perimeter()), r.Ring[:1], r.track.Between(0, to), []geom.Point{end})
}
