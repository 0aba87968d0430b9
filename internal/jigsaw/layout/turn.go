package layout

import (
	"math"
	"slices"

	"puzzler/internal/geom"
)

// Turned returns the layout with every group turned clockwise by so many quarters, from 0 to 3.
func (l *Layout) Turned(quarters int) *Layout {
	for range quarters {
		l = l.turnedOnce()
	}
	return l
}

func (l *Layout) turnedOnce() *Layout {
	quarter := geom.Homography{0, -1, 0, 1, 0, 0, 0, 0, 1}
	turned := l.Clone()
	for i := range turned.Placements {
		p := &turned.Placements[i]
		p.ToGroup, p.At, p.Angle = p.ToGroup.Then(quarter), quarter.Apply(p.At), Clockwise(geom.Radians(p.Angle)+math.Pi/2)
	}
	for group, g := range turned.Groups {
		for k, hole := range g.Holes {
			g.Holes[k].At = quarter.Apply(hole.At)
		}
		turned.turnCells(group)
	}
	return turned
}

// turnCells renumbers a group's rows and columns for a quarter turn clockwise.
func (l *Layout) turnCells(group int) {
	g := &l.Groups[group]
	for _, i := range g.Pieces {
		p := &l.Placements[i]
		p.Row, p.Col = p.Col, g.Rows-1-p.Row
	}
	for k, hole := range g.Holes {
		g.Holes[k].Row, g.Holes[k].Col = hole.Col, g.Rows-1-hole.Row
	}
	g.Rows, g.Cols = g.Cols, g.Rows
}

// Clone returns a copy whose placements, groups and holes may be moved.
func (l *Layout) Clone() *Layout {
	clone := *l
	clone.Placements, clone.Groups = slices.Clone(l.Placements), slices.Clone(l.Groups)
	for n := range clone.Groups {
		clone.Groups[n].Holes = slices.Clone(clone.Groups[n].Holes)
	}
	return &clone
}
