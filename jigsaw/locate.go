package jigsaw

import (
	"context"
	"errors"
	"fmt"
	"image"

	"puzzler/internal/jigsaw/inner"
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
	origin origin
}

// NewBox returns a locator that places pieces on the box picture by their print. The picture may be artwork or a
// slanted photo of the lid, at any scale, and must not be changed afterwards. The locator learns that scale and slant
// from the pieces that it places, so keep it for further photos.
func NewBox(picture image.Image, opts BoxOptions) (*Locator, error) {
	if picture == nil || picture.Bounds().Empty() {
		return nil, errors.New("the box picture is empty")
	}
	if opts.Pieces < 0 || opts.Pieces > puzzle.MostPieces {
		return nil, fmt.Errorf("give the count on the box, up to %d, or leave it out", puzzle.MostPieces)
	}
	return &Locator{locate.OnBox(picture, opts.Pieces), origin(picture.Bounds().Min)}, nil
}

// Locator returns a locator that recognises the solution's pieces, from either face.
// Its places are points of the picture that Draw returns.
func (s *Solution) Locator(ctx context.Context) (*Locator, error) {
	in, err := locate.InSolution(ctx, inner.Of(s))
	if err != nil {
		return nil, err
	}
	return &Locator{in: in}, nil
}

// Located says where the pieces of one photo go.
type Located struct {
	Pieces []Location // in reading order
	Mirror bool       // most show their other face, so their places are on the solution as it is drawn with Mirror
	Advice string     // if not one of them is found, what to try

	result *locate.Result
	photo  image.Image
}

// A Location says where one photographed piece goes.
type Location struct {
	Center  Point   // in the photo
	Outline []Point // in the photo, clockwise

	Places  []Place // best first; none, or only unlikely ones, for a piece of another puzzle
	Sure    bool    // the first place is beyond doubt
	Verdict string  // "sure", "likely", "unsure", "plain" or "not-found"
	Text    string  // the answer in words
	Hint    string  // only its region, in words
	// Region is a part of the picture that holds the place without giving it away. For a piece too plain to place, it
	// is the part that looks like it. It is empty if the piece was not found.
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

// Locate finds the pieces in a photo, and where each goes. It uses all cores. With no pieces, its error is an ErrNoPieces.
func (l *Locator) Locate(ctx context.Context, photo image.Image) (*Located, error) {
	page, err := Scan(ctx, photo)
	if errors.Is(err, ErrNoPieces) {
		// With no width, the wrapped error's own words are left out.
		err = fmt.Errorf("no pieces found; lay them a little apart on a plain surface of another colour, and photograph them from above%.0w", err)
	}
	if err != nil {
		return nil, err
	}
	result, err := l.in.Locate(ctx, new(inner.Of(page)))
	if err != nil {
		return nil, err
	}
	result = result.AsPhotographed()
	located := &Located{Mirror: result.Mirrored(), result: result, photo: photo}
	if !result.Found() {
		located.Advice = result.Advice()
	}
	for _, a := range result.Answers {
		piece := Location{
			Center: page.origin.point(a.Centre), Outline: page.origin.points(a.Outline), Region: l.origin.points(a.Region),
			Sure: a.Verdict == locate.Sure, Verdict: string(a.Verdict), Text: result.Text(a), Hint: result.Hint(a),
		}
		for _, p := range a.Places {
			piece.Places = append(piece.Places, Place{l.origin.point(p.At), l.origin.points(p.Outline), p.Angle, p.Chance, p.Piece, p.Flipped})
		}
		located.Pieces = append(located.Pieces, piece)
	}
	return located, nil
}

// Draw returns the photo beside the box picture or the solution, with each piece and its place outlined and numbered
// alike, from 1. With hint, only regions are shown.
func (l *Located) Draw(ctx context.Context, hint bool) (image.Image, error) {
	img, err := l.result.Draw(ctx, l.photo, hint)
	if err != nil {
		return nil, err
	}
	return img, nil
}
