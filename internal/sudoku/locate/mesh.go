// Package locate finds square grids in a picture.
//
// Any gap between lines that is shaped like a cell is a seed. From it a lattice
// grows crossing by crossing, each looked for where its neighbours predict it, so
// that it follows perspective and curved paper alike. Its ruled cells are then
// counted: they may be a small grid, or a large one of more than nine a side. Otherwise
// the grid is the 9x9 window of the lattice which is best ruled.
// Where an app draws no lines, the rows and
// columns of its digits mark out the grid. Whether it is a sudoku, and which way is
// up, is for its digits to say.
package locate

import (
	"iter"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// Mesh is the crossings of a grid's lines.
type Mesh struct {
	Size   int                // cells a side, up to 9
	Points [10][10]geom.Point // by row and then column
}

// NewMesh returns the mesh with each crossing where at puts it.
func NewMesh(size int, at func(row, column int) geom.Point) *Mesh {
	m := &Mesh{Size: size}
	for row, column := range crossings(size) {
		m.Points[row][column] = at(row, column)
	}
	return m
}

// crossings yields the row and column of each crossing of a grid.
func crossings(size int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := range (size + 1) * (size + 1) {
			if !yield(i/(size+1), i%(size+1)) {
				return
			}
		}
	}
}

// Cells returns the number of cells.
func (m *Mesh) Cells() int { return m.Size * m.Size }

// Corner returns a cell's top left corner, in cells from the grid's.
func (m *Mesh) Corner(cell int) geom.Point {
	return geom.Pt(float64(cell%m.Size), float64(cell/m.Size))
}

// Cell returns the corners of a cell, clockwise from its top left.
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
	top, bottom := sides(i / m.Size)
	left, right := sides(i % m.Size)
	return [4]geom.Point{m.At(geom.Pt(left, top)), m.At(geom.Pt(right, top)), m.At(geom.Pt(right, bottom)), m.At(geom.Pt(left, bottom))}
}

// gapShare returns how much of each cell beside another box is the gap between
// them, or 0 unless all those cells are plainly wider than their neighbours.
func (m *Mesh) gapShare() float64 {
	const plainly = 0.06
	if m.Size != 9 {
		return 0
	}
	p, share := &m.Points, 1.0
	for _, pair := range [][2]int{{2, 1}, {3, 4}, {5, 4}, {6, 7}} {
		edge, middle := pair[0], pair[1]
		share = min(share,
			1-p[4][middle].Dist(p[4][middle+1])/p[4][edge].Dist(p[4][edge+1]),
			1-p[middle][4].Dist(p[middle+1][4])/p[edge][4].Dist(p[edge+1][4]))
		if !(share > plainly) {
			return 0
		}
	}
	return share
}

// Outline returns the grid's corners, clockwise from its top left.
func (m *Mesh) Outline() geom.Polygon {
	p, n := &m.Points, m.Size
	return geom.Polygon{p[0][0], p[0][n], p[n][n], p[n][0]}
}

// At maps a place in the grid, in cells from its top left corner, into the picture.
func (m *Mesh) At(place geom.Point) geom.Point {
	c, r := max(0, min(int(place.X), m.Size-1)), max(0, min(int(place.Y), m.Size-1))
	p, x, y := &m.Points, place.X-float64(c), place.Y-float64(r)
	return p[r][c].Lerp(p[r][c+1], x).Lerp(p[r+1][c].Lerp(p[r+1][c+1], x), y)
}

// atShare is At, from 0 to 1 across the whole grid.
func (m *Mesh) atShare(x, y float64) geom.Point { return m.At(geom.Pt(x, y).Mul(float64(m.Size))) }

// Centre returns the middle of the grid.
func (m *Mesh) Centre() geom.Point { return m.atShare(0.5, 0.5) }

// Across returns the way from the left side to the right.
func (m *Mesh) Across() geom.Point { return m.atShare(1, 0.5).Sub(m.atShare(0, 0.5)) }

// Side returns the mean side of the whole grid.
func (m *Mesh) Side() float64 { return math.Sqrt(math.Abs(m.Outline().Area())) }

// Pitch returns the mean side of a cell.
func (m *Mesh) Pitch() float64 { return m.Side() / float64(m.Size) }

// Overlaps reports whether the grids share more than their edges.
func (m *Mesh) Overlaps(other *Mesh) bool {
	const near, far = 1.0 / 6, 5.0 / 6
	for _, p := range []geom.Point{{X: 0.5, Y: 0.5}, {X: near, Y: near}, {X: far, Y: near}, {X: far, Y: far}, {X: near, Y: far}} {
		if m.Outline().Contains(other.atShare(p.X, p.Y)) || other.Outline().Contains(m.atShare(p.X, p.Y)) {
			return true
		}
	}
	return false
}

// Matches reports whether two meshes agree to within a share of a cell at every crossing.
func (m *Mesh) Matches(other *Mesh, share float64) bool {
	limit := share * m.Pitch()
	for r, c := range crossings(m.Size) {
		if m.Points[r][c].Dist(other.Points[r][c]) > limit {
			return false
		}
	}
	return m.Size == other.Size
}

// Map returns the mesh with f applied to each crossing.
func (m *Mesh) Map(f func(geom.Point) geom.Point) *Mesh {
	return NewMesh(m.Size, func(r, c int) geom.Point { return f(m.Points[r][c]) })
}

// Turned returns the mesh as read after some quarter turns of the head,
// clockwise: one turn makes the top right corner the first.
func (m *Mesh) Turned(quarters int) *Mesh {
	if quarters == 0 {
		return m
	}
	return NewMesh(m.Size, func(r, c int) geom.Point { return m.Points[c][m.Size-r] }).Turned(quarters - 1)
}

// Mirrored returns the mesh with its columns in reverse order.
func (m *Mesh) Mirrored() *Mesh {
	return NewMesh(m.Size, func(r, c int) geom.Point { return m.Points[r][m.Size-c] })
}

// flattened fits a homography by trimmed least squares. It returns the mesh of that
// flat page, and how far the median crossing is from it, in cells.
func (m *Mesh) flattened() (flat *Mesh, typical float64) {
	const rounds, keptShare = 4, 0.65
	place := func(r, c int) geom.Point { return geom.Pt(float64(c), float64(r)) }
	misses := make([]float64, (m.Size+1)*(m.Size+1))
	for range rounds {
		var from, to []geom.Point
		limit := stats.Quantile(misses, keptShare)
		for r, c := range crossings(m.Size) {
			if misses[r*(m.Size+1)+c] <= limit {
				from, to = append(from, place(r, c)), append(to, m.Points[r][c])
			}
		}
		fit, ok := geom.FitHomography(from, to)
		if !ok {
			return m, 0
		}
		flat = NewMesh(m.Size, func(r, c int) geom.Point { return fit.Apply(place(r, c)) })
		for r, c := range crossings(m.Size) {
			misses[r*(m.Size+1)+c] = flat.Points[r][c].Dist(m.Points[r][c])
		}
	}
	return flat, stats.Median(misses) / m.Pitch()
}

// upright returns the turn of the mesh whose rows run most nearly left to right.
func (m *Mesh) upright() *Mesh {
	return m.Turned((4 - int(math.Round(m.Across().Angle()/(math.Pi/2)))) % 4)
}
