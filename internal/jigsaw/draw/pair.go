package draw

import (
	"fmt"
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/render"
)

// PairPoses returns the maps from each piece's scan to a plane in piece sizes in which
// the two sides lie fitted together at the origin, with left's piece on the left.
func PairPoses(s *puzzle.Solution, left, right match.Side) [2]geom.Homography {
	a, b := s.Pieces[left.Piece()], s.Pieces[right.Piece()]
	toTable := s.Table.Lens.Views[a.Scan].ToTable
	corners := a.Corners.Points().Map(toTable.Apply)
	from, to := corners[left.Index()], corners.At(left.Index()+1)
	place := geom.NewRigid(0, from.Lerp(to, 0.5).Mul(-1)).Then(geom.NewRigid(math.Pi/2-to.Sub(from).Angle(), geom.Point{}))
	return [2]geom.Homography{
		toTable.Then(place.Homography()),
		s.Table.Lens.Views[b.Scan].ToTable.Then(s.Table.Pose(left, right).Then(place).Homography()),
	}
}

// Pair returns two pieces turned to fit, a hair apart, in a picture of the given height.
func Pair(s *puzzle.Solution, left, right match.Side, height int) *image.RGBA {
	const across, down, apart = 3.3, 2.1, 0.015 // piece sizes
	scale := float64(height) / down
	dc := render.Blank(int(across*scale), height, tableColour)
	for n, pose := range PairPoses(s, left, right) {
		index := [2]match.Side{left, right}[n].Piece()
		toPicture := pose.Then(geom.Scaling(scale, geom.Pt(across/2+apart*float64(2*n-1), down/2).Mul(scale)))
		paint(pixelsOf(dc), s.Pieces[index], toPicture)
		number(dc, s.Puzzle, index, toPicture.Apply(s.Pieces[index].Centre), max(scale/8, 11), numberPlate)
	}
	return pixelsOf(dc)
}

// Question returns a pair, between the scans that show where each piece lies.
func Question(s *puzzle.Solution, left, right match.Side) *image.RGBA {
	const height = 460
	where := func(side match.Side) render.Tile {
		return render.Tile{Image: Locate(s.Puzzle, side.Piece()), Caption: fmt.Sprintf("%d in %s", s.Number(side.Piece()), s.Source(side.Piece()))}
	}
	pair := render.Tile{Image: Pair(s, left, right, height), Caption: "Do they fit?"}
	return render.Sheet([]render.Tile{where(left), pair, where(right)}, 3, image.Pt(height*5/4, height))
}
