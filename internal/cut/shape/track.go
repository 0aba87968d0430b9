package shape

import (
	"math"
	"slices"
	"sort"

	"puzzler/internal/geom"
)

// Track is a path whose points can be found by distance from its start.
type Track struct {
	Path []geom.Point
	run  []float64 // distance from the start to each point
}

// NewTrack measures a path of two or more points.
func NewTrack(path []geom.Point) Track {
	run := make([]float64, len(path))
	for i := 1; i < len(path); i++ {
		run[i] = run[i-1] + path[i].Dist(path[i-1])
	}
	return Track{path, run}
}

// Length returns the length of the whole path.
func (t Track) Length() float64 { return t.run[len(t.run)-1] }

// segment returns the index of the last point at or before distance s, short of the end.
func (t Track) segment(s float64) int {
	return max(0, sort.Search(len(t.run)-1, func(i int) bool { return t.run[i] > s })-1)
}

// At returns the point at distance s and the direction of travel there.
func (t Track) At(s float64) (point, direction geom.Point) {
	i := t.segment(s)
	direction = t.Path[i+1].Sub(t.Path[i]).Unit()
	return t.Path[i].Add(direction.Mul(s - t.run[i])), direction
}

// Between returns the points that lie between two distances, leaving out those
// so near to either that they would make a needless speck of a segment.
func (t Track) Between(from, to float64) []geom.Point {
	const speck = 0.002 // mm
	first, last := t.segment(from+speck)+1, t.segment(to-speck)
	return slices.Clip(t.Path[first:max(first, last+1)])
}

// near calls visit with each segment of a closed track that comes within reach
// of point i, until visit returns false. A segment that is far away shows that
// the next stretch is too, so most are never looked at.
func (t Track) near(i int, reach float64, visit func(segment int, foot geom.Point) bool) bool {
	p := t.Path[i]
	for j := 0; j < len(t.Path)-1; {
		foot := p.NearestOnSegment(t.Path[j], t.Path[j+1])
		if p.Dist2(foot) < reach*reach {
			if !visit(j, foot) {
				return false
			}
			j++
			continue
		}
		j++
		for skipTo := t.run[j] + p.Dist(t.Path[j]) - reach; j < len(t.Path)-1 && t.run[j+1] < skipTo; {
			j++
		}
	}
	return true
}

// apart returns the shorter way round a closed track from point i to a foot on a segment.
func (t Track) apart(i, segment int, foot geom.Point) float64 {
	way := math.Abs(t.run[segment] + foot.Dist(t.Path[segment]) - t.run[i])
	return min(way, t.Length()-way)
}
