package locate

import (
	"context"
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/recognise"
	"puzzler/internal/jigsaw/solve"
)

// A Solved is the map that a solution makes.
type Solved struct {
	solution  *solve.Solution
	catalogue *recognise.Catalogue
	view      draw.View
	picture   draw.Picture
}

// InSolution prepares a solution.
func InSolution(ctx context.Context, s *solve.Solution) (*Solved, error) {
	catalogue, err := recognise.NewCatalogue(ctx, s.Frames(), s.Pieces)
	view := draw.View{Bare: true}
	return &Solved{s, catalogue, view, draw.LayOut(s, view)}, err
}

// Picture draws the assembly.
func (s *Solved) Picture(ctx context.Context) (image.Image, error) {
	img, err := draw.Assembly(ctx, s.solution, s.view)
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
		sure := recognise.Sure(found[i]) && s.solution.Placements[found[i][0].Piece].Sure
		result.Answers = append(result.Answers, newAnswer(p, places, sure, pointOf(s.picture.Size)))
	}
	return result, nil
}

// AsPhotographed returns the result on the solution as seen from the face that most of the photo's pieces show.
func (r *Result) AsPhotographed() *Result {
	s, ok := r.in.(*Solved)
	if !ok {
		return r
	}
	flipped := 0
	for _, a := range r.Answers {
		if a.Verdict != NotFound && a.Places[0].Flipped {
			flipped += 2
		}
		if a.Verdict != NotFound {
			flipped--
		}
	}
	if flipped <= 0 {
		return r
	}
	other := *s
	other.view.Mirror = true
	other.picture = draw.LayOut(s.solution, other.view)
	mirrored := &Result{in: &other}
	for _, a := range r.Answers {
		a.Places = slices.Clone(a.Places)
		for n := range a.Places {
			other.lay(&a.Places[n])
		}
		if a.Region != nil {
			a.Region = districtOf(a.Places[0], pointOf(other.picture.Size))
		}
		mirrored.Answers = append(mirrored.Answers, a)
	}
	return mirrored
}

// Mirrored reports that the places are on a solution seen from its other face.
func (r *Result) Mirrored() bool {
	s, ok := r.in.(*Solved)
	return ok && s.view.Mirror
}

// lay puts a place on the picture.
func (s *Solved) lay(p *Place) {
	known, toPicture := s.solution.Pieces[p.Piece], s.picture.ToPicture[p.Piece]
	p.At, p.Outline = toPicture.Apply(known.Centre), known.Outline.Map(toPicture.Apply)
}

func (s *Solved) place(match recognise.Match, centre geom.Point) Place {
	toGroup := match.ToPiece.Then(s.solution.Placements[match.Piece].ToGroup)
	if match.Flipped {
		toGroup = toGroup.Then(geom.Mirror)
	}
	p := Place{Angle: layout.Clockwise(toGroup.DistortionAt(centre).Turn), Chance: match.Chance, Piece: match.Piece, Flipped: match.Flipped}
	s.lay(&p)
	return p
}
