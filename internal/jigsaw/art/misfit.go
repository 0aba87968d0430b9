package art

import (
	"context"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
)

// A Misfit is how far a piece's shading is from the picture's at one place.
type Misfit struct {
	Variance float64 // of their difference, in squared levels
	Shown    bool    // most of the place is on the picture; if not, the variance means nothing
	Small    bool    // it is no more than a print has in its own place
}

// Misfits compares pieces with some places that are known exactly. That tells apart those whose print is too faint to
// be sought. Each place is a map from the piece's scan.
func (b *Box) Misfits(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece, places [][]geom.Homography) ([][]Misfit, error) {
	const cropCost = 2 // times the variance of its inner part, which is the most that a border piece can have
	q, err := newQuery(ctx, frames, pieces)
	if err != nil {
		return nil, err
	}
	misfits := make([][]Misfit, len(pieces))
	for i, pr := range q.prints {
		part := pr.cropped()
		for _, toFile := range places[i] {
			toBox := pr.fromScan.Inverse().Then(toFile).Then(b.toFile.Inverse())
			misfit := b.misfit(pr, toBox)
			if part != nil {
				inner := b.misfit(part, toBox)
				inner.Variance *= cropCost
				if inner.Shown && (!misfit.Shown || inner.Variance < misfit.Variance) {
					misfit = inner
				}
			}
			misfits[i] = append(misfits[i], misfit)
		}
	}
	return misfits, nil
}

func (b *Box) misfit(pr *piecePrint, toBox geom.Homography) Misfit {
	const (
		perUnit  = 12   // px, each of which averages much noise away
		rounding = 0.05 // squared levels
		noise    = 4    // squared levels that grain and uneven light leave between a plain print and its place
		blurred  = 0.5  // share of a print's own variance that other ink and a slight shift leave too
	)
	own, toPatch := pr.draw(perUnit, unmoved)
	there := own.Crop(own.Bounds())
	b.picture.read(there, toPatch.Inverse().Then(toBox))
	apart := variance(there, func(i int) pixel { return there.Pix[i].mean().minus(own.Pix[i].mean()) })
	shading := variance(there, func(i int) pixel { return own.Pix[i].mean() })
	shown := 2*sum(there.Pix).shown > sum(own.Pix).shown
	return Misfit{Variance: apart + rounding, Shown: shown, Small: shown && apart < noise+blurred*shading}
}

// variance returns that of a colour over the shown pixels of a patch, in squared levels.
func variance(p *patch, colour func(i int) pixel) float64 {
	var total pixel
	var squares float32
	for i, weight := range p.Pix {
		c := colour(i).vivid()
		c.shown = 1
		total, squares = total.plus(c.times(weight.shown)), squares+weight.shown*c.dot(c)
	}
	mean := total.mean()
	return max(float64(squares/max(total.shown, 1)-mean.dot(mean)), 0)
}
