package sheet

import (
	"math"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// shared returns each border of the member pieces once: those between two of them, and those round them all.
func shared(g *graph.Graph, members []int, place geom.Homography) (inner, outer []Stroke) {
	for _, piece := range members {
		for _, s := range g.Pieces[piece].Sides {
			if _, within := slices.BinarySearch(members, g.Across(s)); !within {
				outer = append(outer, g.Borders[s.Border].Path)
			} else if !s.Backward {
				inner = append(inner, g.Borders[s.Border].Path)
			}
		}
	}
	return join(inner, place), join(outer, place)
}

// join links lines that share their ends into long strokes and places them, each starting near where the last one stopped.
func join(lines []Stroke, place geom.Homography) []Stroke {
	if len(lines) == 0 {
		return nil
	}
	w := newLineGraph(lines)
	var strokes []Stroke
	var stroke Stroke // reused
	for pen := (geom.Point{}); ; {
		// A stroke that starts where an odd number of lines are left leaves none stranded there.
		at := w.index.Nearest(pen, func(i int) bool { return len(w.left[i])%2 == 1 || w.odd == 0 && len(w.left[i]) > 0 })
		if at < 0 {
			return strokes
		}
		stroke = w.walk(stroke[:0], at)
		strokes, pen = append(strokes, moved(stroke, place)), stroke[len(stroke)-1]
	}
}

// lineGraph is the lines that are still to be drawn.
type lineGraph struct {
	lines     []Stroke
	junctions []geom.Point
	index     *shape.Index
	ends      []int   // the junction at each end: line i has ends 2i and 2i+1
	left      [][]int // the undrawn ends at each junction
	odd       int     // junctions with an odd number left
}

func newLineGraph(lines []Stroke) *lineGraph {
	w, known := &lineGraph{lines: lines}, make(map[geom.Point]int, len(lines))
	for _, line := range lines {
		for _, p := range []geom.Point{line[0], line[len(line)-1]} {
			if _, ok := known[p]; !ok {
				known[p], w.junctions, w.left = len(w.junctions), append(w.junctions, p), append(w.left, nil)
			}
			w.left[known[p]], w.ends = append(w.left[known[p]], len(w.ends)), append(w.ends, known[p])
		}
	}
	for _, ends := range w.left {
		w.odd += len(ends) % 2
	}
	w.index = newIndex(w.junctions)
	return w
}

func newIndex(points []geom.Point) *shape.Index {
	return shape.NewIndex(points, max(geom.Bounds(points).Size().Len()/math.Sqrt(float64(len(points))), 1))
}

// walk draws from a junction, going as straight on as it can, until no line is left to follow.
func (w *lineGraph) walk(stroke Stroke, at int) Stroke {
	stroke = append(stroke, w.junctions[at])
	var heading geom.Point
	for len(w.left[at]) > 0 {
		towards := func(end int) geom.Point { return w.junctions[w.ends[end^1]].Sub(w.junctions[at]).Unit() }
		end := w.left[at][0]
		for _, other := range w.left[at][1:] {
			if towards(other).Dot(heading) > towards(end).Dot(heading) {
				end = other
			}
		}
		line := w.lines[end/2]
		if end%2 == 0 {
			stroke = append(stroke, line[1:]...)
		} else {
			stroke = append(stroke, line[:len(line)-1]...)
			slices.Reverse(stroke[len(stroke)-len(line)+1:])
		}
		w.take(end)
		w.take(end ^ 1)
		heading = towards(end)
		at = w.ends[end^1]
	}
	return stroke
}

func (w *lineGraph) take(end int) {
	left := &w.left[w.ends[end]]
	*left = slices.DeleteFunc(*left, func(e int) bool { return e == end })
	w.odd += 2*(len(*left)%2) - 1
}

// tour orders pieces so that each is near the one before.
func tour(pieces []Piece) []Piece {
	starts := make([]geom.Point, len(pieces))
	for i, piece := range pieces {
		starts[i] = geom.Bounds(piece.Ring()).Centre()
	}
	index, done := newIndex(starts), make([]bool, len(pieces))
	ordered := make([]Piece, len(pieces))
	var pen geom.Point
	for k := range ordered {
		i := index.Nearest(pen, func(i int) bool { return !done[i] })
		ordered[k], done[i], pen = pieces[i], true, starts[i]
	}
	return ordered
}
