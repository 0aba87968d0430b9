// Package locate finds 9x9 grids in a picture.
//
// Any gap between lines that is shaped like a cell is a seed. From it a lattice
// grows crossing by crossing, each looked for where its neighbours predict it, so
// that it follows perspective and curved paper alike. The grid is the 9x9 window
// of that lattice which is best ruled. Where an app draws no lines, the rows and
// columns of its digits mark out the grid. Whether it is a sudoku, and which way is
// up, is for its digits to say.
package locate

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// Mesh is the crossings of a grid's lines, by row and then column.
type Mesh [10][10]geom.Point

// Cell returns the corners of a cell from 0 to 80, clockwise from its top left.
// They leave out any gap between boxes.
func (m *Mesh) Cell(i int) [4]geom.Point {
	trim := m.gapShare()
	sides := func(k int) (from, to float64) {
		from, to = float64(k), float64(k+1)
		switch k {
		case 3, 6:
			from += trim
		case 2, 5:
			to -= trim
		}
		return from, to
	}
	top, bottom := sides(i / 9)
	left, right := sides(i % 9)
	return [4]geom.Point{m.At(geom.Pt(left, top)), m.At(geom.Pt(right, top)), m.At(geom.Pt(right, bottom)), m.At(geom.Pt(left, bottom))}
}

// gapShare returns how much of each cell beside another box is the gap between
// them, or 0 unless all those cells are plainly wider than their neighbours.
func (m *Mesh) gapShare() float64 {
	const plainly = 0.06
	share := 1.0
	for _, pair := range [][2]int{{2, 1}, {3, 4}, {5, 4}, {6, 7}} {
		edge, middle := pair[0], pair[1]
		share = min(share,
			1-m[4][middle].Dist(m[4][middle+1])/m[4][edge].Dist(m[4][edge+1]),
			1-m[middle][4].Dist(m[middle+1][4])/m[edge][4].Dist(m[edge+1][4]))
		if !(share > plainly) {
			return 0
		}
	}
	return share
}

// Outline returns the grid's corners, clockwise from its top left.
func (m *Mesh) Outline() geom.Polygon { return geom.Polygon{m[0][0], m[0][9], m[9][9], m[9][0]} }

// At maps a place in the grid, in cells from its top left corner, into the picture.
func (m *Mesh) At(p geom.Point) geom.Point {
	c, r := max(0, min(int(p.X), 8)), max(0, min(int(p.Y), 8))
	x, y := p.X-float64(c), p.Y-float64(r)
	return m[r][c].Lerp(m[r][c+1], x).Lerp(m[r+1][c].Lerp(m[r+1][c+1], x), y)
}

// Centre returns the middle of the grid.
func (m *Mesh) Centre() geom.Point { return m.At(geom.Pt(4.5, 4.5)) }

// Pitch returns the mean side of a cell.
func (m *Mesh) Pitch() float64 { return math.Sqrt(math.Abs(m.Outline().Area())) / 9 }

// Overlaps reports whether the grids share more than their edges.
func (m *Mesh) Overlaps(other *Mesh) bool {
	for _, place := range []geom.Point{{X: 4.5, Y: 4.5}, {X: 1.5, Y: 1.5}, {X: 7.5, Y: 1.5}, {X: 7.5, Y: 7.5}, {X: 1.5, Y: 7.5}} {
		if m.Outline().Contains(other.At(place)) || other.Outline().Contains(m.At(place)) {
			return true
		}
	}
	return false
}

// Matches reports whether two meshes agree to within a share of a cell at every crossing.
func (m *Mesh) Matches(other *Mesh, share float64) bool {
	limit := share * m.Pitch()
	for i := range 100 {
		if m[i/10][i%10].Dist(other[i/10][i%10]) > limit {
			return false
		}
	}
	return true
}

// Map returns the mesh with f applied to each crossing.
func (m *Mesh) Map(f func(geom.Point) geom.Point) *Mesh {
	var out Mesh
	for i := range 100 {
		out[i/10][i%10] = f(m[i/10][i%10])
	}
	return &out
}

// Turned returns the mesh as read after some quarter turns of the head,
// clockwise: one turn makes the top right corner the first.
func (m *Mesh) Turned(quarters int) *Mesh {
	out := *m
	for range quarters {
		from := out
		for i := range 100 {
			out[i/10][i%10] = from[i%10][9-i/10]
		}
	}
	return &out
}

// Mirrored returns the mesh with its columns in reverse order.
func (m *Mesh) Mirrored() *Mesh {
	out := *m
	for row := range out {
		slices.Reverse(out[row][:])
	}
	return &out
}

// flattened returns the mesh of a flat page that fits most of this one, and how
// far the median crossing is from it, in cells.
func (m *Mesh) flattened() (flat *Mesh, typical float64) {
	const rounds, keptShare = 4, 0.65
	flat = new(Mesh)
	place := func(i int) geom.Point { return geom.Pt(float64(i%10), float64(i/10)) }
	var misses [100]float64
	for range rounds {
		var from, to []geom.Point
		limit := stats.Quantile(misses[:], keptShare)
		for i, miss := range misses {
			if miss <= limit {
				from, to = append(from, place(i)), append(to, m[i/10][i%10])
			}
		}
		fit, ok := geom.FitHomography(from, to)
		if !ok {
			return m, 0
		}
		for i := range misses {
			flat[i/10][i%10] = fit.Apply(place(i))
			misses[i] = flat[i/10][i%10].Dist(m[i/10][i%10])
		}
	}
	return flat, stats.Median(misses[:]) / m.Pitch()
}

// upright returns the turn of the mesh whose rows run most nearly left to right.
func (m *Mesh) upright() *Mesh {
	heading := m[4][9].Sub(m[4][0]).Angle()
	return m.Turned((4 - int(math.Round(heading/(math.Pi/2)))) % 4)
}
