package segment

import (
	"image"
	"slices"
	"sync"

	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// A gap in a finished part has just the shape of a piece, so the net often takes it for one. Only its colour tells.

// openGaps takes off the net's maps each piece that has the ground's colour, and card all round it.
func (s silhouettes) openGaps(opts Options) {
	const (
		unlikeGround = 0.3  // share of its pixels, at most
		away         = 0.12 // sizes outside it
		enclosed     = 0.75 // share of its surroundings that is card
	)
	v, finished := s.net, sync.OnceValue(s.finishedParts)
	v.pieces = slices.DeleteFunc(v.pieces, func(piece region) bool {
		if _, marked := v.verdict(piece.Blob, opts); marked || meanAcross(piece.Blob, v.factor, s.mask, s.factor) > unlikeGround {
			return false
		}
		outline, card := piece.Outline(), 0.0
		for i, at := range outline {
			at = at.Add(outline.Outward(i, 2).Mul(away * v.size))
			if max(raster.Sample(v.maps[spot.Card], at), raster.Sample(finished(), s.fromScan(v.toScan(at)))) > even {
				card++
			}
		}
		if card < enclosed*float64(len(outline)) {
			return false
		}
		piece.Paint(v.maps[spot.Card], image.Point{}, 0)
		return true
	})
}

// finishedParts returns the mask of the silhouettes that the net takes for card in good part. A sheet under some pieces is not one.
func (s silhouettes) finishedParts() *raster.Gray {
	const partly = 0.35 // mean chance
	mask := raster.New[uint8](s.mask.W, s.mask.H)
	for _, blob := range s.blobs {
		if s.netsMean(blob, spot.Card) > partly {
			blob.Paint(mask, image.Point{}, raster.On)
		}
	}
	return mask
}

// withPrintFilled returns a blob less the holes that are print of the ground's colour: the net takes them for card, and they have no piece's shape.
func (s silhouettes) withPrintFilled(blob raster.Blob) raster.Blob {
	const smallest, ragged = 0.5, 9.5 // of a typical piece's area; windings
	mask, origin := blob.Mask(1)
	for _, hole := range holesIn(blob, 1) {
		if s.netsMean(hole, spot.Card) > 0.5 && (s.areaOf(hole) < smallest || windings(hole) > ragged) {
			hole.Paint(mask, origin, raster.On)
		}
	}
	return raster.Blobs(mask, blob.Area)[0].Moved(origin)
}
