package segment

import (
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// loosenSingles changes the maps where the net calls joined what has one core and is not much larger than a piece.
// It reports whether there was any.
func (v *view) loosenSingles() (found bool) {
	const mostArea, partly = 2.3, 0.15 // pieces; mean chance of being joined
	if len(v.pieces) == 0 {
		return false
	}
	for _, blob := range raster.Blobs(v.mask, int(v.size*v.size/2)) {
		joined, loose := coresIn(blob, v.joinedCores), coresIn(blob, v.pieces)
		// A loose core counts only among others that set the size, or anything that the net half believes would pass.
		single := joined == 1 && loose == 0 || joined == 0 && loose == 1 && len(v.pieces) > 2 && meanOver(blob, v.maps[spot.Joined]) > partly
		if single && float64(blob.Area) < mostArea*v.size*v.size {
			blob.Paint(v.maps[spot.Joined], image.Point{}, 0)
			found = true
		}
	}
	return found
}

// rimsOf returns the outline of a blob and then those of its holes, all with the blob on their right.
func rimsOf(blob raster.Blob) []geom.Polygon {
	const speck = 50 // px of a hole that does not count
	return append([]geom.Polygon{blob.Outline()}, holeRims(blob, speck)...)
}

// holesIn returns a blob's holes of at least some area.
func holesIn(blob raster.Blob, leastArea int) (holes []raster.Blob) {
	mask, origin := blob.Mask(1)
	for _, hole := range raster.Blobs(raster.Invert(mask), leastArea) {
		if hole.Box != mask.Bounds() {
			holes = append(holes, hole.Moved(origin))
		}
	}
	return holes
}

// holeRims returns their outlines, anticlockwise.
func holeRims(blob raster.Blob, leastArea int) (rims []geom.Polygon) {
	for _, hole := range holesIn(blob, leastArea) {
		rim := hole.Outline()
		slices.Reverse(rim)
		rims = append(rims, rim)
	}
	return rims
}

func rimLength(blob raster.Blob) (length float64) {
	for _, rim := range rimsOf(blob) {
		length += rim.Smooth(1).Perimeter()
	}
	return length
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
		leastArea             = 1.3       // pieces
		possible, leastChance = 0.62, 0.8 // that its pixels are card: by the net alone, and with their colours
		leastRim              = 1.25      // times its hull's length that its rims have, at least: a lid or a book has no tabs
	)
	if v.size == 0 {
		return nil, nil
	}
	loose := v.takenMask()
	rest := func() []raster.Blob {
		mask := opts.cleaned(raster.Above(v.maps[spot.Card], even), v.factor)
		for i, taken := range loose.Pix {
			mask.Pix[i] &^= taken
		}
		return raster.Blobs(raster.Open(mask, 1), int(leastArea*v.size*v.size))
	}
	blobs := slices.DeleteFunc(rest(), func(blob raster.Blob) bool { return meanOver(blob, v.maps[spot.Card]) < possible })
	if len(blobs) == 0 {
		return nil, nil
	}
	for _, blob := range blobs {
		v.sharpenByColour(blob, loose)
	}
	for _, blob := range rest() {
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

// clear reports a clump whose outline is mostly an edge, where it is in the picture. A patch of glare has none.
func (c Clump) clear() bool {
	const seen, seenIfClipped = 0.7, 0.35 // mean trust
	return c.Seen() > seen || c.Clipped && c.Seen() > seenIfClipped
}

// claim records that a clump's card is spoken for. Its wide gaps are not, since a frame may have a heap within it.
func (v *view) claim(c Clump) {
	const wide = 4 // pieces
	outer := raster.Fill(c.Outline.Map(v.fromScan), v.mask.Bounds())
	mask, origin := outer.Mask(1)
	for _, hole := range c.Holes {
		if gap := raster.Fill(hole.Outline.Map(v.fromScan), outer.Box); float64(gap.Area) > wide*v.size*v.size {
			gap.Paint(mask, origin, 0)
		}
	}
	for _, blob := range raster.Blobs(mask, 1) {
		v.clumps = append(v.clumps, blob.Moved(origin))
	}
}

// traceClump returns the sub-pixel outlines of joined pieces, and of the gaps among them.
func (v *view) traceClump(img image.Image, blob raster.Blob) Clump {
	const leastHole, seen = 0.4, 0.65 // pieces; mean trust, without which a hole is print of the ground's colour
	pointsOf := func(outline geom.Polygon) int { return int(outline.Perimeter() / v.size * pointsToASize) }
	clump := Clump{Cutout: v.trace(img, blob, pointsOf(blob.Outline()))}
	for _, rim := range holeRims(blob, int(leastHole*v.size*v.size)) {
		cutout := v.traceOutline(img, v.refined(rim), pointsOf(rim))
		slices.Reverse(cutout.Outline)
		slices.Reverse(cutout.Trust)
		if cutout.Seen() > seen {
			clump.Holes = append(clump.Holes, cutout)
		}
	}
	return clump
}
