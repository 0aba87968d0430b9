package segment

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// branchingFrom is the length of outline, in sizes, past which pieces are all arms. One with four tabs has up to 7.5.
const branchingFrom = 8.2

// windings returns the length of a region's outline, in its own size.
func (r region) windings() float64 {
	if r.Area == 0 {
		return 0
	}
	return r.Outline().Smooth(1).Perimeter() / r.size()
}

// takeBlobs takes each blob of card for one piece. Pieces that are all arms have no middle for the net to find.
func (v *view) takeBlobs() {
	v.pieces, v.joinedCores = nil, nil
	for _, blob := range raster.Blobs(v.mask, spot.LeastSize*spot.LeastSize) {
		v.pieces = append(v.pieces, region{blob, math.Sqrt(meanOver(blob, v.maps[spot.Card]))})
	}
	v.size = typical(v.pieces, region.size)
}

// withBaysOpen returns a finer view of branching pieces. The gaps between their arms are too narrow for the net,
// so whatever has the ground's colour is taken out of the card.
func (v *view) withBaysOpen(img image.Image, opts Options) *view {
	const finer = 3 // times
	factor := max(v.factor/finer, factorFor(img, mostPixels))
	fine := &view{color: raster.Split(img, img.Bounds(), factor), factor: factor, branching: true}
	for k, coarse := range v.maps {
		fine.maps[k] = raster.Warp(coarse, fine.color.Y.W, fine.color.Y.H, func(p geom.Point) geom.Point { return v.fromScan(fine.toScan(p)) })
	}
	for _, piece := range v.pieces {
		outline := piece.Outline()
		g, box := v.groundOf(outline), fine.pixelsOf(geom.Bounds(outline.Map(v.toScan)))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if toneOf(fine.color.Sample(geom.Pt(float64(x), float64(y)))).minus(g.behind).length() < g.dirt {
					fine.maps[spot.Card].Row(y)[x] = 0
				}
			}
		}
	}
	fine.read(opts)
	return fine
}
