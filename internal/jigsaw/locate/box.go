package locate

import (
	"context"
	"image"

	"puzzler/internal/jigsaw/art"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/puzzle"
)

// A Box is the map that a box picture makes. It learns the picture's scale and slant from the pieces that it places.
type Box struct {
	art *art.Box
	img image.Image
}

// OnBox prepares a picture that is not empty. Pieces is the count on the box, or 0.
func OnBox(img image.Image, pieces int) *Box { return &Box{art.New(img, pieces), img} }

// Picture returns the box picture.
func (b *Box) Picture(context.Context) (image.Image, error) { return b.img, nil }

// Locate finds the places of pieces that lie face up.
func (b *Box) Locate(ctx context.Context, photo *puzzle.Scan) (*Result, error) {
	pieces := inReadingOrder(photo)
	found, err := b.art.Locate(ctx, []lens.Frame{photo.Frame}, pieces)
	if err != nil {
		return nil, err
	}
	result := &Result{in: b}
	for i, p := range pieces {
		var places []Place
		for _, place := range found[i].Places {
			places = append(places, Place{At: place.At, Outline: p.Outline.Map(place.ToBox.Apply), Angle: place.Angle, Chance: place.Chance, Piece: -1})
		}
		a := newAnswer(p, places, found[i].Sure, pointOf(b.img.Bounds().Size()))
		if found[i].Region != nil {
			a.Verdict, a.Region = Plain, found[i].Region
		}
		result.Answers = append(result.Answers, a)
	}
	return result, nil
}
