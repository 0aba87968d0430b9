package locate

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// patch is the ruled cells of a lattice that are joined to its seed.
type patch struct {
	has    [span][span]bool
	count  int
	bounds image.Rectangle
}

func (r *rulings) patch() *patch {
	const leastSides = 2.5 // a cell at the rim may have no border, but one in a gap between two grids has only two sides
	var p patch
	var flood func(row, column int)
	flood = func(row, column int) {
		if min(row, column) < 0 || max(row, column) >= span-1 || p.has[row][column] {
			return
		}
		across, down := &r.presence[0], &r.presence[1]
		if across[row][column]+across[row+1][column]+down[column][row]+down[column+1][row] < leastSides {
			return
		}
		p.has[row][column], p.count, p.bounds = true, p.count+1, p.bounds.Union(image.Rect(column, row, column+1, row+1))
		flood(row-1, column)
		flood(row+1, column)
		flood(row, column-1)
		flood(row, column+1)
	}
	flood(origin, origin)
	return &p
}

// squareSide returns the number of cells a side if the patch is a square, or else 0.
// A row or column that is mostly unruled is a stray, such as a heading's frame.
func (p *patch) squareSide() int {
	rows, columns := 0, 0
	for i := range span {
		inRow, inColumn := 0, 0
		for k := range span {
			if p.has[i][k] {
				inRow++
			}
			if p.has[k][i] {
				inColumn++
			}
		}
		if 2*inRow >= p.bounds.Dx() {
			rows++
		}
		if 2*inColumn >= p.bounds.Dy() {
			columns++
		}
	}
	if rows != columns {
		return 0
	}
	return rows
}

// notched reports whether whole blocks are missing from the patch's bounds.
func (p *patch) notched() bool {
	const leastShare = 0.05 // of the cells, that start a missing block of 2x2
	missing := 0.0
	for r := p.bounds.Min.Y; r < p.bounds.Max.Y-1; r++ {
		for c := p.bounds.Min.X; c < p.bounds.Max.X-1; c++ {
			if !p.has[r][c] && !p.has[r+1][c] && !p.has[r][c+1] && !p.has[r+1][c+1] {
				missing++
			}
		}
	}
	return missing > leastShare*float64(p.count)
}

// LargeGrid is ruled cells, more than nine each way, that are laid out as a sudoku
// may be: in boxes, or as overlapping grids. Only its middle 19x19 cells are traced.
type LargeGrid struct {
	Outline *Mesh // divided evenly
	Pitch   float64
	Cells   []LargeGridCell
	Notched bool // as overlapping grids are
}

// LargeGridCell is a cell's column and row, and its corners in the picture.
type LargeGridCell struct {
	Place   image.Point
	Corners [4]geom.Point
}

// largeGrid returns nil unless the patch is one.
func (g *growth) largeGrid(p *patch) *LargeGrid {
	const fewestCells, mostMoves = 95, 2
	for range mostMoves {
		middle := p.bounds.Min.Add(p.bounds.Max).Div(2)
		cutShort := min(p.bounds.Min.X, p.bounds.Min.Y) == 0 || max(p.bounds.Max.X, p.bounds.Max.Y) == span-1
		if p.count < fewestCells-9 || !cutShort || middle == image.Pt(origin, origin) || !p.has[middle.Y][middle.X] {
			break
		}
		g = g.from(middle.Y, middle.X)
		p = g.rulings.patch()
	}
	if p.count < fewestCells || min(p.bounds.Dx(), p.bounds.Dy()) <= 9 {
		return nil
	}
	const overlapping = 12 // cells a side of the smallest layout of two grids
	s := &LargeGrid{Notched: p.notched() && p.count >= overlapping*overlapping-2*9 && min(p.bounds.Dx(), p.bounds.Dy()) >= overlapping}
	// Frames and columns of text beside a 9x9 grid also make many ruled cells, but no square, and no more boxes.
	if !s.Notched && p.squareSide() <= 9 || !g.rulings.hasBoxes(p) {
		return nil
	}
	var places, corners []geom.Point
	at := func(r, c int) geom.Point { return g.level.toPicture(g.lattice.nodes[r][c].at) }
	for r, c := range crossings(span - 2) {
		if p.has[r][c] {
			s.Cells = append(s.Cells, LargeGridCell{image.Pt(c, r), [4]geom.Point{at(r, c), at(r, c+1), at(r+1, c+1), at(r+1, c)}})
			places, corners = append(places, geom.Pt(float64(c), float64(r))), append(corners, at(r, c))
		}
	}
	toPicture, ok := geom.FitHomography(places, corners)
	if !ok {
		return nil
	}
	s.Outline = NewMesh(9, func(r, c int) geom.Point {
		return toPicture.Apply(geom.Pt(float64(9*p.bounds.Min.X+c*p.bounds.Dx()), float64(9*p.bounds.Min.Y+r*p.bounds.Dy())).Mul(1.0 / 9))
	}).upright()
	s.Pitch = s.Outline.Side() / math.Sqrt(float64(p.bounds.Dx()*p.bounds.Dy()))
	return s
}

// hasBoxes reports whether every second to fifth line of a patch is heavier, both ways.
func (r *rulings) hasBoxes(p *patch) bool {
	const leastBias = 0.12 // natural log of the ratio of contrasts
	low, high := [2]int{p.bounds.Min.Y, p.bounds.Min.X}, [2]int{p.bounds.Max.Y, p.bounds.Max.X}
	for way := range 2 {
		var weights []float64
		for line := low[way] + 1; line < high[way]; line++ {
			var ruled []float64
			for k, weight := range r.weight[way][line] {
				if way == 0 && p.has[line][k] || way == 1 && p.has[k][line] {
					ruled = append(ruled, weight)
				}
			}
			weights = append(weights, stats.Median(ruled))
		}
		if periodicBias(weights) < leastBias {
			return false
		}
	}
	return true
}

// periodicBias returns the most by which all of some evenly spaced weights exceed the others' median.
func periodicBias(weights []float64) (most float64) {
	const longest = 5
	for period := 2; period <= longest; period++ {
		for phase := range period {
			heavy, light := math.Inf(1), []float64{}
			for i, weight := range weights {
				if i%period == phase {
					heavy = min(heavy, weight)
				} else {
					light = append(light, weight)
				}
			}
			most = max(most, heavy-stats.Median(light))
		}
	}
	return most
}
