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
	const perUnit = 12 // px, each of which averages much noise away
	q, err := newQuery(ctx, frames, pieces)
	if err != nil {
		return nil, err
	}
	misfits := make([][]float64, len(pieces))
	for i, pr := range q.prints {
		own, toPatch := pr.draw(perUnit, unmoved)
		for _, toBox := range places[i] {
			there := own.Crop(own.Bounds())
			b.picture.read(there, pr.fromScan.Then(toPatch).Inverse().Then(toBox).Then(b.toFile.Inverse()))
			for k, p := range there.Pix {
				difference := p.mean().minus(own.Pix[k].mean()).vivid()
				difference.shown = 1
				there.Pix[k] = difference.times(p.shown)
			}
			light := sum(there.Pix).mean()
			misfits[i] = append(misfits[i], meanSquare(there.Pix)-float64(light.dot(light)))
		}
	}
	return misfits, nil
}
