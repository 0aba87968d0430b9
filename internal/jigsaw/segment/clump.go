package segment

import (
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// loosenSingles changes the maps where the net calls joined what has one core and is not much larger than a piece. It reports whether there was any.
func (v *view) loosenSingles() (found bool) {
	const mostArea = 2.3 // pieces
	if len(v.pieces) == 0 || len(v.joinedCores) == 0 {
		return false
	}
	for _, blob := range raster.Blobs(v.mask, int(v.size*v.size/2)) {
		if float64(blob.Area) < mostArea*v.size*v.size && coresIn(blob, v.joinedCores) == 1 && coresIn(blob, v.pieces) == 0 {
			blob.Paint(v.maps[spot.Joined], image.Point{}, 0)
			found = true
		}
	}
	return found
}

// rimLength returns about how long a blob's outline and those of its holes are.
func rimLength(blob raster.Blob) (length float64) {
	const speck = 50 // px of a hole that does not count
	mask, _ := blob.Mask(1)
	for _, hole := range raster.Blobs(raster.Invert(mask), speck) {
		if hole.Box != mask.Bounds() {
			length += hole.Outline().Smooth(1).Perimeter()
		}
	}
	return length + blob.Outline().Smooth(1).Perimeter()
}

func coresIn(blob raster.Blob, regions []region) (count int) {
	for _, r := range regions {
		if r.Box.Overlaps(blob.Box) && blob.Contains(r.Centroid()) {
			count++
		}
	}
	return count
}

// leftovers sorts the card that is no loose piece into parts that are joined, and heaps. It drops the rest.
func (v *view) leftovers(opts Options) (joined, heaps []raster.Blob) {
	const (
		leastArea   = 1.3  // pieces
		leastChance = 0.8  // that its pixels are card
		leastRim    = 1.25 // times its hull's length that its rims have, at least: a lid or a book has no tabs
	)
	if v.size == 0 {
		return nil, nil
	}
	rest := v.mask.Crop(v.mask.Bounds())
	for _, piece := range v.pieces {
		piece.Paint(rest, image.Point{}, 0)
	}
	for _, blob := range raster.Blobs(raster.Open(rest, 1), int(leastArea*v.size*v.size)) {
		if !v.wanted(blob, meanOver(blob, v.maps[spot.Card]) > leastChance, opts) {
			continue
		}
		if meanOver(blob, v.maps[spot.Joined]) < 0.5 {
			heaps = append(heaps, blob)
			continue
		}
		if rimLength(blob) > leastRim*geom.Hull(blob.Outline()).Perimeter() || coresIn(blob, v.joinedCores) > 1 {
			joined = append(joined, blob)
		}
	}
	return joined, heaps
}

// traceClump returns the sub-pixel outlines of joined pieces, and of the gaps among them.
func (v *view) traceClump(img image.Image, blob raster.Blob) Clump {
	const leastHole = 0.4 // pieces
	pointsOf := func(outline geom.Polygon) int { return int(outline.Perimeter() / v.size * pointsToASize) }
	clump := Clump{Cutout: v.trace(img, blob, pointsOf(blob.Outline()))}
	mask, origin := blob.Mask(1)
	for _, hole := range raster.Blobs(raster.Invert(mask), int(leastHole*v.size*v.size)) {
		if hole.Box == mask.Bounds() {
			continue // what lies round the clump
		}
		// The tracer needs the card on its right.
		rim := v.refined(hole.Outline().Map(geom.Pt(float64(origin.X), float64(origin.Y)).Add))
		slices.Reverse(rim)
		cutout := v.traceOutline(img, rim, pointsOf(rim))
		slices.Reverse(cutout.Outline)
		slices.Reverse(cutout.Trust)
		clump.Holes = append(clump.Holes, cutout)
	}
	return clump
}
