package sheet

import (
	"math"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// spread sets pieces out one by one in rows, like text. Without a bed, the sheet has about the given aspect.
func spread(outline func(int) geom.Polygon, boxes []geom.Box, face geom.Homography, bed geom.Point, aspect float64) []Sheet {
	const gap = 2 // mm: enough waste between pieces to hold together
	if math.IsInf(bed.X, 1) {
		area := 0.0
		for _, box := range boxes {
			area += (box.Size().X + gap) * (box.Size().Y + gap)
		}
		bed.X = math.Sqrt(area*aspect) * 1.1
	}
	sheets := []Sheet{{}}
	var at geom.Point
	for i, box := range boxes {
		s, size := &sheets[len(sheets)-1], box.Size()
		if at.X > 0 && at.X+size.X > bed.X {
			at = geom.Pt(0, s.Size.Y+gap)
		}
		if at.Y+size.Y > bed.Y {
			sheets, at = append(sheets, Sheet{}), geom.Point{}
			s = &sheets[len(sheets)-1]
		}
		place := face.Then(shift(at.Sub(box.Min)))
		s.Pieces = append(s.Pieces, Piece{i, place, outline})
		s.Size = shape.Round(geom.Pt(max(s.Size.X, at.X+size.X), max(s.Size.Y, at.Y+size.Y)))
		at.X += size.X + gap
	}
	for i := range sheets {
		for _, piece := range tour(sheets[i].Pieces) {
			sheets[i].Strokes[Cut] = append(sheets[i].Strokes[Cut], shape.Closed(piece.Ring()))
		}
	}
	return sheets
}
