package shape

import (
	"math"

	"puzzler/internal/geom"
)

// Index sorts points into square buckets to find those near a place.
type Index struct {
	Step float64 // side of a bucket

	points     []geom.Point
	origin     geom.Point
	cols, rows int
	head, next []int32 // a linked list for each bucket, holding index+1
}

// NewIndex indexes points that lie about step apart.
func NewIndex(points []geom.Point, step float64) *Index {
	box := geom.Bounds(points)
	x := &Index{Step: step, points: points, origin: box.Min, cols: int(box.Size().X/step) + 1, rows: int(box.Size().Y/step) + 1}
	x.head, x.next = make([]int32, x.cols*x.rows), make([]int32, len(points))
	for i, p := range points {
		col, row := x.bucket(p)
		x.next[i], x.head[row*x.cols+col] = x.head[row*x.cols+col], int32(i+1)
	}
	return x
}

func (x *Index) bucket(p geom.Point) (col, row int) {
	p = p.Sub(x.origin)
	return min(max(int(p.X/x.Step), 0), x.cols-1), min(max(int(p.Y/x.Step), 0), x.rows-1)
}

// Ring visits the points in the buckets that are exactly n buckets from p's.
// Rings 0 to n hold every point within n steps of p.
func (x *Index) Ring(p geom.Point, n int, visit func(i int)) {
	col, row := x.bucket(p)
	for r := max(row-n, 0); r <= min(row+n, x.rows-1); r++ {
		stride := 2 * n
		if r == row-n || r == row+n {
			stride = 1
		}
		for c := col - n; c <= col+n; c += stride {
			if c < 0 || c >= x.cols {
				continue
			}
			for i := x.head[r*x.cols+c]; i > 0; i = x.next[i-1] {
				visit(int(i - 1))
			}
		}
	}
}

// Nearest returns the nearest point to p that wanted accepts, or -1.
func (x *Index) Nearest(p geom.Point, wanted func(i int) bool) int {
	best, distance := -1, math.Inf(1)
	for n := 0; n < max(x.cols, x.rows) && float64(n-1)*x.Step < distance; n++ {
		x.Ring(p, n, func(i int) {
			if d := p.Dist(x.points[i]); d < distance && wanted(i) {
				best, distance = i, d
			}
		})
	}
	return best
}

// Around visits the points in p's bucket and the eight round it, which include all within one step of p.
func (x *Index) Around(p geom.Point, visit func(i int)) {
	x.Ring(p, 0, visit)
	x.Ring(p, 1, visit)
}
