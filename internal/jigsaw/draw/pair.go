package draw

import (
	"fmt"
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/render"
)

// Pair returns two pieces turned to fit, a hair apart, in a picture of the given height.
func Pair(s *solve.Solution, j layout.Join, height int) *image.RGBA {
	const across, down, apart = 3.3, 2.1, 0.015 // piece sizes
	scale := float64(height) / down
	dc := render.Blank(int(across*scale), height, tableColour)
	for n, pose := range s.Matches.Pair(j).ToPlane {
		index := [2]int{j.A.Piece, j.B.Piece}[n]
		toPicture := pose.Then(geom.Scaling(scale, geom.Pt(across/2+apart*float64(2*n-1), down/2).Mul(scale)))
		paint(dc.Image(), s.Pieces[index], toPicture)
		number(dc, s.Puzzle, index, toPicture.Apply(nearJoin(s, [2]layout.Spot{j.A, j.B}[n])), max(scale/8, 11), numberPlate)
	}
	return dc.Image()
}

// Question returns a pair, between the scans that show where each piece lies.
func Question(s *solve.Solution, j layout.Join) *image.RGBA {
	const height = 460
	where := func(index int) render.Tile {
		return render.Tile{Image: Locate(s.Puzzle, index), Caption: fmt.Sprintf("%d in %s", s.Number(index), s.Source(index))}
	}
	pair := render.Tile{Image: Pair(s, j, height), Caption: "Do they fit?"}
	return render.Sheet([]render.Tile{where(j.A.Piece), pair, where(j.B.Piece)}, 3, image.Pt(height*5/4, height))
}

// nearJoin returns where to number a piece so that the number shows beside a spot, however large the piece is.
func nearJoin(s *solve.Solution, spot layout.Spot) geom.Point {
	p := s.Pieces[spot.Piece]
	if p.Clump {
		return spot.At
	}
	return p.Inside()
}
