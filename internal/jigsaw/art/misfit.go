package art

import (
	"context"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
)

// Misfits says how far each piece's shading is from the picture's at some places that are known exactly, in squared
// levels. That tells apart pieces whose print is too faint to be sought. Each place is a map from the piece's scan.
func (b *Box) Misfits(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece, places [][]geom.Homography) ([][]float64, error) {
	const cropped = 2 // times the misfit of its inner part, which is the most that a border piece can have
	q, err := newQuery(ctx, frames, pieces)
	if err != nil {
		return nil, err
	}
	misfits := make([][]float64, len(pieces))
	for i, pr := range q.prints {
		for _, toFile := range places[i] {
			toBox := pr.fromScan.Inverse().Then(toFile).Then(b.toFile.Inverse())
			misfit := b.misfit(pr, toBox)
			if len(pr.borders) > 0 {
				misfit = min(misfit, cropped*b.misfit(pr.cropped(), toBox))
			}
			misfits[i] = append(misfits[i], misfit)
		}
	}
	return misfits, nil
}

// misfit returns the variance of the difference between a print and the picture beneath it.
func (b *Box) misfit(pr *piecePrint, toBox geom.Homography) float64 {
	const (
		perUnit  = 12   // px, each of which averages much noise away
		rounding = 0.05 // squared levels
	)
	own, toPatch := pr.draw(perUnit, unmoved)
	there := own.Crop(own.Bounds())
	b.picture.read(there, toPatch.Inverse().Then(toBox))
	var total pixel
	var squares float32
	for i, p := range there.Pix {
		d := p.mean().minus(own.Pix[i].mean()).vivid()
		d.shown = 1
		total, squares = total.plus(d.times(p.shown)), squares+p.shown*d.dot(d)
	}
	light := total.mean()
	return max(float64(squares/max(total.shown, 1)-light.dot(light)), 0) + rounding
}
