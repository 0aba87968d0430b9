package jigsaw

import (
	"context"
	"errors"
	"fmt"
	"image"

	"puzzler/internal/jigsaw/locate"
	"puzzler/internal/jigsaw/puzzle"
)

// BoxOptions adjusts NewBox. The zero value works.
type BoxOptions struct {
	Pieces int // the count on the box, if known, which makes the first search quicker
}

// A Locator says where photographed pieces go. It is safe for concurrent use.
type Locator struct {
	in     locate.Map
	origin image.Point
}

// NewBox returns a locator that places pieces on the box picture by their print. The picture may be artwork or a
// slanted photo of the lid, at any scale, and must not be changed afterwards. The locator learns that scale and slant
// from the pieces that it places, so keep it for further photos.
func NewBox(picture image.Image, opts BoxOptions) (*Locator, error) {
	if picture == nil || picture.Bounds().Empty() {
		return nil, errors.New("the box picture is empty")
	}
	if opts.Pieces < 0 || opts.Pieces > puzzle.MostPieces {
		return nil, fmt.Errorf("a box of %d pieces; give a count up to %d, or 0 if it is not known", opts.Pieces, puzzle.MostPieces)
	}
	return &Locator{locate.OnBox(picture, opts.Pieces), picture.Bounds().Min}, nil
}

// Locator returns a locator that recognises the solution's pieces, from either face.
// Its places are points of the picture that Draw returns without Mirror.
func (s *Solution) Locator(ctx context.Context) (*Locator, error) {
	in, err := locate.InSolution(ctx, s.inner, s.inner)
	if err != nil {
		return nil, err
	}
	return &Locator{in: in}, nil
}

// A Location says where one photographed piece goes.
type Location struct {
	Center  Point   // in the photo
	Outline []Point // in the photo, clockwise

	Places []Place // best first; their chances are all low for a piece of another puzzle
	Sure   bool    // the first place is beyond doubt
	// Region is a part of the picture that holds the place without giving it away. For a piece too plain to place, it
	// is the part that looks like it. It is nil if the piece was not found.
	Region []Point
}

// A Place is where a piece may go, on the box picture or on that of the solution.
type Place struct {
	Center  Point
	Outline []Point
	Angle   float64 // turns the piece as photographed into place; if Flipped, with the solution mirrored left to right
	Chance  float64 // against the other places, and against none

	Piece   int  // its index in [Solution.Pieces], or -1 on a box
	Flipped bool // the solution shows its other face
}

// Locate returns where each piece of a page goes, in reading order. It uses all cores.
func (l *Locator) Locate(ctx context.Context, page *Page) ([]Location, error) {
	if page == nil || page.Len() == 0 {
		return nil, ErrNoPieces
	}
	result, err := l.in.Locate(ctx, &page.scan)
	if err != nil {
		return nil, err
	}
	picture, locations := Page{origin: l.origin}, make([]Location, len(result.Answers))
	for i, a := range result.Answers {
		locations[i] = Location{Center: page.point(a.Centre), Outline: page.points(a.Outline), Sure: a.Verdict == locate.Sure}
		if a.Region != nil {
			locations[i].Region = picture.points(a.Region)
		}
		for _, p := range a.Places {
			locations[i].Places = append(locations[i].Places, Place{picture.point(p.At), picture.points(p.Outline), p.Angle, p.Chance, p.Piece, p.Flipped})
		}
	}
	return locations, nil
}
