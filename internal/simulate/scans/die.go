package scans

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"puzzler/cut"
	"puzzler/internal/geom"
)

const (
	// pieceMM is the size at which the die is drawn, which sets how thin a neck may be.
	pieceMM = 25
	// dieIrregularity makes a grid look like a commercial die.
	dieIrregularity = 0.5
	// pointSpacing is the distance between the points of an outline, in pieces.
	pointSpacing = 1.0 / 160
)

// A cell names a piece. A cut that has no rows is all in row 0.
type cell struct{ row, col int }

// A side is the stretch of a piece's outline from one of its corners to the next.
type side struct {
	cell
	index int
}

// A shape is a piece's sides, in a grid from the top. Each runs clockwise and includes both its corners.
type shape [][]geom.Point

const (
	topSide = iota
	rightSide
	bottomSide
	leftSide
)

// A die is the cut pattern, seen from the pictured face, one unit to a cell.
type die struct {
	shapes [][]shape // by row and column
	twins  bool
	mates  map[side]side
}

func newDie(ctx context.Context, o Options) (*die, error) {
	figures := make([]cut.Figure, o.Figures)
	for i, name := range cut.FigureNames()[:o.Figures] {
		figures[i], _ = cut.BuiltInFigure(name)
	}
	layout, err := cut.Generate(ctx, cut.Options{
		Style: o.Style, Subdivide: o.Subdivide, Columns: o.Cols, Rows: o.Rows, Irregularity: dieIrregularity, Seed: o.Seed, Figures: figures,
		Size: cut.Size{Width: pieceMM * float64(o.Cols), Height: pieceMM * float64(o.Rows)},
	})
	if err != nil {
		return nil, err
	}
	d := &die{shapes: make([][]shape, o.Rows), twins: o.Twins}
	for _, piece := range layout.Pieces {
		if !o.gridded() {
			piece.Row = 0
		} else if len(piece.Corners) != 4 {
			return nil, fmt.Errorf("the die's piece %d has %d corners; try another seed", piece.Number, len(piece.Corners))
		}
		d.shapes[piece.Row] = append(d.shapes[piece.Row], shapeOf(piece))
	}
	for _, row := range d.shapes {
		if o.Twins {
			repeatLeftHalf(row)
		}
		if o.Face == Backs {
			mirror(row, float64(o.Cols))
		}
	}
	d.findMates()
	return d, nil
}

func shapeOf(piece cut.Piece) shape {
	s := make(shape, len(piece.Corners))
	sum := func(corner int) float64 { return piece.Outline[corner].X + piece.Outline[corner].Y }
	corners := slices.Sorted(slices.Values(piece.Corners))
	topLeft := 0
	for i, corner := range corners {
		if sum(corner) < sum(corners[topLeft]) {
			topLeft = i
		}
	}
	for side := range s {
		end := corners[(topLeft+side+1)%len(s)]
		for i := corners[(topLeft+side)%len(s)]; ; i = (i + 1) % len(piece.Outline) {
			s[side] = append(s[side], geom.Pt(piece.Outline[i].X, piece.Outline[i].Y).Mul(1.0/pieceMM))
			if i == end && len(s[side]) > 1 {
				break
			}
		}
	}
	return s
}

// repeatLeftHalf recuts the right half of a row as a copy of the left. The seam
// between the halves and the right border stay, so the pieces beside them are
// bent to meet them and have no exact twin.
func repeatLeftHalf(row []shape) {
	half := len(row) / 2
	seam, border := row[half][leftSide], row[len(row)-1][rightSide]
	for col, s := range row[:half] {
		for side, points := range s {
			row[half+col][side] = geom.Polygon(points).Map(geom.Pt(float64(half), 0).Add)
		}
	}
	row[half].replace(leftSide, seam)
	row[len(row)-1].replace(rightSide, border)
}

// replace changes one side, and bends the two beside it to meet its ends.
func (s shape) replace(side int, points []geom.Point) {
	before, after := s[(side+3)%4], s[(side+1)%4]
	bend(before, before[0], points[0])
	bend(after, points[len(points)-1], after[len(after)-1])
	s[side] = points
}

// bend turns and scales a path, in place, so that it runs between new ends.
func bend(path []geom.Point, start, end geom.Point) {
	origin, chord, target := path[0], path[len(path)-1].Sub(path[0]), end.Sub(start)
	for i, p := range path {
		d := p.Sub(origin).Mul(1 / chord.Dot(chord))
		path[i] = start.Add(target.Mul(d.Dot(chord))).Add(target.Perp().Mul(d.Dot(chord.Perp())))
	}
}

// mirror turns a row of pieces face down.
func mirror(row []shape, width float64) {
	slices.Reverse(row)
	for _, s := range row {
		slices.Reverse(s[1:])
		for _, points := range s {
			slices.Reverse(points)
			for i := range points {
				points[i].X = width - points[i].X
			}
		}
	}
}

// outline returns a piece as evenly spaced points, and which of them are its corners.
func (d *die) outline(c cell) (outline geom.Polygon, corners []int) {
	for _, points := range d.shape(c) {
		corners = append(corners, len(outline))
		steps := max(int(geom.Length(points)/pointSpacing+0.5), 1)
		outline = append(outline, geom.Resample(points, steps+1)[:steps]...)
	}
	return outline, corners
}

func (d *die) hasTwin(c cell) bool {
	half := len(d.shapes[c.row]) / 2
	return d.twins && c.col%half != 0 && c.col%half != half-1
}

func (d *die) shape(c cell) shape { return d.shapes[c.row][c.col] }

func (d *die) next(s side) side { return side{s.cell, (s.index + 1) % len(d.shape(s.cell))} }

func (d *die) cells() (all []cell) {
	for row := range d.shapes {
		for col := range d.shapes[row] {
			all = append(all, cell{row, col})
		}
	}
	return all
}

// findMates pairs the sides whose middles coincide.
func (d *die) findMates() {
	const same = 0.005 // pieces
	type middle struct {
		side
		at geom.Point
	}
	var middles []middle
	for _, c := range d.cells() {
		for index, points := range d.shape(c) {
			middles = append(middles, middle{side{c, index}, geom.Resample(points, 3)[1]})
		}
	}
	slices.SortFunc(middles, func(a, b middle) int { return cmp.Compare(a.at.X, b.at.X) })
	d.mates = map[side]side{}
	for i, a := range middles {
		for k := i + 1; k < len(middles) && middles[k].at.X-a.at.X < same; k++ {
			if b := middles[k]; a.cell != b.cell && a.at.Dist(b.at) < same {
				d.mates[a.side], d.mates[b.side] = b.side, a.side
			}
		}
	}
}

func (d *die) neighbours(c cell) (cells []cell) {
	for index := range d.shape(c) {
		if mate, ok := d.mates[side{c, index}]; ok {
			cells = append(cells, mate.cell)
		}
	}
	return cells
}

func (d *die) onBorder(c cell) bool { return len(d.neighbours(c)) < len(d.shape(c)) }
