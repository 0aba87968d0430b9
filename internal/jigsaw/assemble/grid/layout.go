package grid

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/match"
)

func (a *assembly) Layout() *layout.Layout {
	const tolerance = 0.01 // sizes by which a seam's path may stray from the outline
	verdict, placements := a.judge(), make([]layout.Placement, len(a.places))
	for i, p := range a.found.Pieces {
		placements[i] = layout.Placement{Sure: verdict.Sure[i], Twin: verdict.Twin[i]}
		placements[i].Lay(a.found.Lens.Views[p.Scan].ToTable, geom.NewRigid(-p.Corners.Tilt(), geom.Point{}), p.Centre)
	}
	path := func(s match.Side) []geom.Point {
		p := a.found.Pieces[s.Piece()]
		return geom.Simplify(p.Path(s.Index()), tolerance*p.Size)
	}
	var seams []layout.Seam
	for _, pair := range a.Seams() {
		seams = append(seams, layout.Seam{Join: a.matches.join(pair), Paths: [2][]geom.Point{path(pair.A), path(pair.B)}, Odds: a.evidence.Odds(pair.A, pair.B)})
	}
	l := layout.New(placements, seams)
	l.Gridded, l.Whole = true, a.whole()
	for group := range l.Groups {
		a.layOut(l, group)
	}
	return l
}

// layOut gives a group's pieces their rows, columns and poses.
func (a *assembly) layOut(l *layout.Layout, group int) {
	g := &l.Groups[group]
	// Most people scan pieces the same way up, so that way up is the likeliest for the picture.
	var votes [4]int
	for _, i := range g.Pieces {
		votes[(4-a.places[i].Turn)&3]++
	}
	whole := seat{Turn: slices.Index(votes[:], slices.Max(votes[:]))}
	var box image.Rectangle
	turns := make([]int, len(g.Pieces))
	for _, i := range g.Pieces {
		cell := a.places[i].Then(whole).Cell
		box = box.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
	}
	var walled [4]bool // in which directions the group reaches the puzzle's border
	for n, i := range g.Pieces {
		place, p := a.places[i].Then(whole), &l.Placements[i]
		p.Row, p.Col, turns[n] = place.Cell.Y-box.Min.Y, place.Cell.X-box.Min.X, place.Turn
		for way, step := range steps {
			walled[way] = walled[way] || !place.Cell.Add(step).In(box) && a.evidence.Flatness(match.SideOf(i, way-place.Turn)) > 0.5
		}
	}
	g.Rows, g.Cols = box.Dy(), box.Dx()
	for n, pose := range a.fitPoses(g.Pieces, turns) {
		p := a.found.Pieces[g.Pieces[n]]
		l.Placements[g.Pieces[n]].Lay(a.found.Lens.Views[p.Scan].ToTable, pose, p.Centre)
	}
	for _, cell := range enclosed(l.Grid(group), walled) {
		g.Holes = append(g.Holes, layout.Hole{At: a.middleOf(cell, l, group), Row: cell.Y, Col: cell.X})
	}
}

// middleOf finds where an empty cell lies from the pieces round it.
func (a *assembly) middleOf(cell image.Point, l *layout.Layout, group int) geom.Point {
	const faint = 1e-9 // holds the steps from cell to cell near one unit where the pieces do not fix them
	fitX, fitY := geom.NewLeastSquares(3), geom.NewLeastSquares(3)
	for _, fit := range []*geom.LeastSquares{fitX, fitY} {
		fit.Damp(1, faint)
		fit.Damp(2, faint)
	}
	for _, i := range l.Groups[group].Pieces {
		p := l.Placements[i]
		dx, dy := float64(p.Col-cell.X), float64(p.Row-cell.Y)
		at, weight := geom.Mean(a.found.Pieces[i].Corners.Points().Map(p.ToGroup.Apply)), math.Pow(dx*dx+dy*dy, -3)
		fitX.Add([]float64{1, dx, dy}, at.X-dx, weight)
		fitY.Add([]float64{1, dx, dy}, at.Y-dy, weight)
	}
	x, okX := fitX.Solve()
	y, okY := fitY.Solve()
	if !okX || !okY {
		return geom.Point{}
	}
	return geom.Pt(x[0], y[0])
}

// enclosed returns the empty cells that cannot be reached from outside a grid, some of whose edges are walls.
func enclosed(grid [][]int, walled [4]bool) []image.Point {
	rows, cols := len(grid), len(grid[0])
	box := image.Rect(0, 0, cols, rows)
	outside := map[image.Point]bool{}
	var flood func(cell image.Point)
	flood = func(cell image.Point) {
		if cell.In(box) && grid[cell.Y][cell.X] < 0 && !outside[cell] {
			outside[cell] = true
			for _, step := range steps {
				flood(cell.Add(step))
			}
		}
	}
	var holes []image.Point
	for n := range rows * cols {
		cell := image.Pt(n%cols, n/cols)
		for way, step := range steps {
			if !walled[way] && !cell.Add(step).In(box) {
				flood(cell)
			}
		}
		if grid[cell.Y][cell.X] < 0 {
			holes = append(holes, cell)
		}
	}
	return slices.DeleteFunc(holes, func(cell image.Point) bool { return outside[cell] })
}
