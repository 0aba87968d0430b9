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
	turned := *l
	turned.Placements, turned.Groups = slices.Clone(l.Placements), slices.Clone(l.Groups)
	for i := range turned.Placements {
		p := &turned.Placements[i]
		p.ToGroup, p.At, p.Angle = p.ToGroup.Then(quarter), quarter.Apply(p.At), Clockwise(geom.Radians(p.Angle)+math.Pi/2)
		if p.Group >= 0 {
			p.Row, p.Col = p.Col, l.Groups[p.Group].Rows-1-p.Row
		}
	}
	for n := range turned.Groups {
		g := &turned.Groups[n]
		g.Holes = slices.Clone(g.Holes)
		for k, hole := range g.Holes {
			g.Holes[k] = Hole{At: quarter.Apply(hole.At), Row: hole.Col, Col: g.Rows - 1 - hole.Row}
		}
		g.Rows, g.Cols = g.Cols, g.Rows
	}
	return &turned
}
