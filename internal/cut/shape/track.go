package shape

import (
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
