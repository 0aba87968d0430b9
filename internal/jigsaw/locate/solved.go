package locate

import (
	"context"
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/recognise"
	"puzzler/internal/jigsaw/solve"
)

// A Solved is the map that a solution makes.
type Solved struct {
	listed    *solve.Solution
	drawn     *solve.Solution // the same, turned upright
	catalogue *recognise.Catalogue
	view      draw.View
	picture   draw.Picture
}

// InSolution prepares a solution, as it is listed and as it is drawn. With mirror, that is from the other face.
func InSolution(ctx context.Context, s, drawn *solve.Solution, mirror bool) (*Solved, error) {
	catalogue, err := recognise.NewCatalogue(ctx, s.Frames(), s.Pieces)
	view := draw.View{Mirror: mirror, Bare: true}
	return &Solved{s, drawn, catalogue, view, draw.LayOut(drawn, view)}, err
}

// Picture draws the assembly.
func (s *Solved) Picture(ctx context.Context) (image.Image, error) {
	img, err := draw.Assembly(ctx, s.drawn, s.view)
	if err != nil {
		return nil, err
	}
	return img, nil
}

// Locate recognises pieces from either face. One is sure only if the solution is also sure of its place.
func (s *Solved) Locate(ctx context.Context, photo *puzzle.Scan) (*Result, error) {
	pieces := inReadingOrder(photo)
	found, err := s.catalogue.Lookup(ctx, photo.Frame, pieces)
	if err != nil {
		return nil, err
	}
	result := &Result{in: s}
	for i, p := range pieces {
		var places []Place
		for _, match := range found[i] {
			places = append(places, s.place(match, p.Centre))
		}
		sure := recognise.Sure(found[i]) && s.drawn.Placements[found[i][0].Piece].Sure
		result.Answers = append(result.Answers, newAnswer(p, places, sure, pointOf(s.picture.Size)))
	}
	return result, nil
}

func (s *Solved) place(match recognise.Match, centre geom.Point) Place {
	known, toPicture := s.drawn.Pieces[match.Piece], s.picture.ToPicture[match.Piece]
	toGroup := match.ToPiece.Then(s.drawn.Placements[match.Piece].ToGroup)
	if match.Flipped {
		toGroup = toGroup.Then(geom.Homography{-1, 0, 0, 0, 1, 0, 0, 0, 1})
	}
	return Place{
		At: toPicture.Apply(known.Centre), Outline: known.Outline.Map(toPicture.Apply), Angle: layout.Clockwise(toGroup.DistortionAt(centre).Turn),
		Chance: match.Chance, Piece: match.Piece, Flipped: match.Flipped,
	}
}
