package shape

import (
	"iter"
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
)

// run is the segments of a path that start at points from to to-1.
type run struct {
	from, to int
	box      geom.Box
	part     int // the index of the Part that it lies in
}

// turning is at least the sum of a path's turns to each side, in radians.
type turning struct{ right, left float64 }

// survey is a path prepared for finding where it comes near itself. Surveys are reused, since every piece needs several.
type survey struct {
	path   []geom.Point
	way    []float64 // from the start to each point
	turned []turning // at the points before each
	runs   []run
	blocks []geom.Box // each round so many runs
}

const (
	segmentsToRun = 6
	runsToBlock   = 6
	// halfTurn is what a path must turn to one side before it can cross or face itself, less a margin for rounding.
	halfTurn = 0.99 * math.Pi
)

var surveys = sync.Pool{New: func() any { return new(survey) }}

// newSurvey returns an empty survey, to be put back in surveys.
func newSurvey() *survey {
	s := surveys.Get().(*survey)
	s.path, s.way, s.runs, s.blocks = s.path[:0], s.way[:0], s.runs[:0], s.blocks[:0]
	return s
}

// addRuns cuts the path, from a point to its end so far, into short runs.
func (s *survey) addRuns(from, part int) {
	for ; from < len(s.path)-1; from += segmentsToRun {
		to := min(from+segmentsToRun, len(s.path)-1)
		box := Bounds(s.path[from : to+1])
		if len(s.runs)%runsToBlock == 0 {
			s.blocks = append(s.blocks, box)
		}
		block := &s.blocks[len(s.blocks)-1]
		*block = Bounds([]geom.Point{block.Min, block.Max, box.Min, box.Max})
		s.runs = append(s.runs, run{from, to, box, part})
	}
}

// sumTurns fills in turned. An end may be a corner of a ring, and so counts as a half turn.
func (s *survey) sumTurns() {
	path := s.path
	turned := slices.Grow(s.turned[:0], len(path)+1)[:len(path)+1]
	var sum turning
	turned[0], turned[1] = turning{-math.Pi, -math.Pi}, sum
	for i := 1; i < len(path)-1; i++ {
		in, out := path[i].Sub(path[i-1]), path[i+1].Sub(path[i])
		if cross, dot := in.Cross(out), in.Dot(out); math.Abs(cross) < math.Pi*dot {
			tangent := cross / dot // which is more than its angle, and far cheaper
			sum = turning{sum.right + (math.Abs(tangent)+tangent)/2, sum.left + (math.Abs(tangent)-tangent)/2}
		} else {
			sum = turning{sum.right + math.Pi, sum.left + math.Pi}
		}
		turned[i+1] = sum
	}
	turned[len(path)] = turning{sum.right + math.Pi, sum.left + math.Pi}
	s.turned = turned
}

// turns returns the turning at the points from first to last.
func (s *survey) turns(first, last int) turning {
	return turning{s.turned[last+1].right - s.turned[first].right, s.turned[last+1].left - s.turned[first].left}
}

// nearRuns yields each pair of runs whose boxes come within reach of each other, the earlier first.
// Each run is paired only with those from the index that start gives for it.
func (s *survey) nearRuns(reach float64, start func(k int) int) iter.Seq2[*run, *run] {
	return func(yield func(a, b *run) bool) {
		for k := range s.runs {
			near, first := s.runs[k].box.Grow(reach), start(k)
			for block := first / runsToBlock; block < len(s.blocks); block++ {
				if !meet(&near, &s.blocks[block]) {
					continue
				}
				for l := max(first, block*runsToBlock); l < min((block+1)*runsToBlock, len(s.runs)); l++ {
					if meet(&near, &s.runs[l].box) && !yield(&s.runs[k], &s.runs[l]) {
						return
					}
				}
			}
		}
	}
}

func meet(a, b *geom.Box) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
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
