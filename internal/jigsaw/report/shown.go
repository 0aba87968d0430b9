package report

import (
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/solve"
)

// Shown is a piece's place as a person sees it in the picture and on the build sheet: counted from 1, and after any turn or mirroring.
type Shown struct {
	Group int     `json:"group"`
	Row   *int    `json:"row"`
	Col   *int    `json:"col"`
	Angle float64 `json:"angle"` // degrees clockwise, after any turning over from left to right
}

// AsShown adds to a solution's document where the drawn solution has each placed piece.
func (d Document) AsShown(drawn *solve.Solution, mirror bool, turn int) Document {
	d.Turn = turn
	for i, p := range drawn.Placements {
		if p.Group < 0 {
			continue
		}
		if mirror {
			p.Col, p.Angle = drawn.Groups[p.Group].Cols-1-p.Col, layout.Clockwise(geom.Radians(-p.Angle))
		}
		d.Pieces[i].Shown = &Shown{Group: p.Group + 1, Angle: p.Angle}
		if drawn.Gridded {
			d.Pieces[i].Shown.Row, d.Pieces[i].Shown.Col = new(p.Row+1), new(p.Col+1)
		}
	}
	return d
}
