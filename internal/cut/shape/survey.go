package shape

import (
	"iter"
	"math"
	"sync"

	"puzzler/internal/geom"
)

// run is the segments of a path that start at points from to to-1.
type run struct {
	from, to int
	box      geom.Box
}

// survey is a path prepared for finding where it comes near itself. Surveys are reused, since every piece needs several.
type survey struct {
	path   []geom.Point
	origin []int     // the segment of the given path that each segment is part of
	way    []float64 // from the start to each point
	turned []float64 // at least the sum of the angles at the points before each
	runs   []run
}

var surveys = sync.Pool{New: func() any { return new(survey) }}

// prepare cuts the path into short runs, and sums its turns.
func (s *survey) prepare() {
	const size = 6 // segments
	path := s.path
	s.runs, s.turned = s.runs[:0], append(s.turned[:0], 0, 0)
	for from := 0; from < len(path)-1; from += size {
		to := min(from+size, len(path)-1)
		s.runs = append(s.runs, run{from, to, Bounds(path[from : to+1])})
	}
	sum := 0.0
	for i := 1; i < len(path)-1; i++ {
		in, out := path[i].Sub(path[i-1]), path[i+1].Sub(path[i])
		if cross, dot := math.Abs(in.Cross(out)), in.Dot(out); cross < math.Pi*dot {
			sum += cross / dot // a tangent is more than its angle, and far cheaper
		} else {
			sum += math.Pi
		}
		s.turned = append(s.turned, sum)
	}
	// An end may be a corner of a ring.
	s.turned[0], s.turned = -math.Pi, append(s.turned, sum+math.Pi)
}

// turnsBack reports whether the path may make a half turn from the start of a to the end of b. Without one it can neither cross nor face itself.
func (s *survey) turnsBack(a, b *run) bool { return s.turned[b.to+1]-s.turned[a.from] > 0.99*math.Pi }

// nearRuns yields each pair of runs whose boxes come within reach of each other, the earlier first. A run is near to itself.
func (s *survey) nearRuns(reach float64) iter.Seq2[*run, *run] {
	return func(yield func(a, b *run) bool) {
		for k := range s.runs {
			near := s.runs[k].box.Grow(reach)
			for l := k; l < len(s.runs); l++ {
				if b := &s.runs[l].box; near.Min.X < b.Max.X && b.Min.X < near.Max.X && near.Min.Y < b.Max.Y && b.Min.Y < near.Max.Y && !yield(&s.runs[k], &s.runs[l]) {
					return
				}
			}
		}
	}
}

// Bounds is geom.Bounds without the care for NaN, which makes that several times slower. There must be a point.
func Bounds(points []geom.Point) geom.Box {
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		if p.X < low.X {
			low.X = p.X
		} else if p.X > high.X {
			high.X = p.X
		}
		if p.Y < low.Y {
			low.Y = p.Y
		} else if p.Y > high.Y {
			high.Y = p.Y
		}
	}
	return geom.Box{Min: low, Max: high}
}

// beyond reports whether p is farther than reach from a box along either axis.
func beyond(p geom.Point, box *geom.Box, reach float64) bool {
	return p.X < box.Min.X-reach || p.X > box.Max.X+reach || p.Y < box.Min.Y-reach || p.Y > box.Max.Y+reach
}
