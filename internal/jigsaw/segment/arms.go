package segment

import (
	"image"
	"math"
	"slices"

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

// takeBlobs takes each blob of card for one piece, unless it seems to be several: a large figure has no arms.
// Pieces that are all arms have no middle for the net to find.
func (v *view) takeBlobs() {
	const large, huge = 1.35, 2.2 // areas of a typical piece, above which a blob is several: if others touch, and anyway
	v.pieces, v.joinedCores = nil, nil
	for _, blob := range raster.Blobs(v.mask, spot.LeastSize*spot.LeastSize) {
		v.pieces = append(v.pieces, region{blob, math.Sqrt(meanOver(blob, v.maps[spot.Card]))})
	}
	v.size = typical(v.pieces, region.size)
	v.pieces = slices.DeleteFunc(v.pieces, func(r region) bool {
		area := float64(r.Area) / (v.size * v.size)
		return (area > huge || area > large && v.touching) && r.windings() > branchingFrom
	})
}

// A cusp is a notch as sharp as round arms leave on either side of where they touch. No cut has one.
type cusp struct{ at, into geom.Point }

func (v *view) cusps(blob raster.Blob) (found []cusp) {
	const sharp = 1.7 // radians
	for _, rim := range rimsOf(blob) {
		rim = rim.Smooth(1)
		for _, n := range notches(rim, v.size) {
			if n.turn > sharp {
				found = append(found, cusp{rim[n.index], n.into})
			}
		}
	}
	return found
}

// cutContacts parts the pieces that touch in a blob, between cusps that face each other.
func (v *view) cutContacts(blob raster.Blob) {
	const widest, facing = 0.25, 0.6 // sizes across a contact; cosine
	cusps := v.cusps(blob)
	for i, a := range cusps {
		for _, b := range cusps[:i] {
			way := b.at.Sub(a.at).Unit()
			if a.at.Dist(b.at) < widest*v.size && a.into.Dot(way) > facing && b.into.Dot(way) < -facing {
				from, to, side := a.at.Sub(way.Mul(2)), b.at.Add(way.Mul(2)), way.Perp()
				line := geom.Polygon{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}
				raster.Fill(line, v.mask.Bounds()).Paint(v.maps[spot.Card], image.Point{}, 0)
			}
		}
	}
}

// withBaysOpen returns a finer view of branching pieces. The gaps between their arms are too narrow for the net,
// so whatever has the ground's colour is taken out of the card.
func (v *view) withBaysOpen(img image.Image, opts Options) *view {
	const fineSize = 140 // px a side
	factor := max(int(math.Round(v.size*float64(v.factor)/fineSize)), factorFor(img, mostPixels))
	fine := &view{color: raster.Split(img, img.Bounds(), factor), factor: factor, branching: true}
	for k, coarse := range v.maps {
		fine.maps[k] = raster.Warp(coarse, fine.color.Y.W, fine.color.Y.H, func(p geom.Point) geom.Point { return v.fromScan(fine.toScan(p)) })
	}
	for _, blob := range raster.Blobs(v.mask, spot.LeastSize*spot.LeastSize) {
		outline := blob.Outline()
		g, box := v.groundOf(outline), fine.pixelsOf(geom.Bounds(outline.Map(v.toScan)))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				if toneAt(fine.color, geom.Pt(float64(x), float64(y))).minus(g.behind).length() < g.dirt {
					fine.maps[spot.Card].Row(y)[x] = 0
				}
			}
		}
	}
	fine.size = v.size * float64(v.factor) / float64(factor)
	fine.mask = raster.Above(fine.maps[spot.Card], even)
	least := int(fine.size * fine.size / 3)
	blobs := raster.Blobs(fine.mask, least)
	for _, blob := range blobs {
		fine.cutContacts(blob)
	}
	fine.touching = len(raster.BlobsAbove(fine.maps[spot.Card], even, least)) > len(blobs)
	fine.read(opts)
	return fine
}
