package segment

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// On a plain ground, card that lies alone is one thing, whatever the net makes of its size and shape.

// leastLoneSize is the size of piece, in px, below which the cusps where two touch are blurred away.
const leastLoneSize = 85

// plainGround reports that there is little to see but card.
func (v *view) plainGround() bool {
	inside, along, away := v.busyPixels(v.mask)
	return away <= strays*(along+inside)
}

// takeLoneBlobs takes whole each blob of card that holds no piece, or only parts of one,
// if its outline is clear and shows no contact. An irregular cut has such pieces: small, large or lobed.
func (v *view) takeLoneBlobs(img image.Image, opts Options) {
	const (
		leastArea    = 0.22     // of a typical piece: more than a letter on a label
		covered      = 0.97     // of a blob, by its one piece
		clumpArea    = 1.5      // of a typical piece
		card, joined = 0.8, 0.4 // mean chances
	)
	if v.size*float64(v.factor) < leastLoneSize {
		return
	}
	plain := sync.OnceValue(v.plainGround)
	for _, blob := range raster.Blobs(v.mask, int(leastArea*v.size*v.size)+1) {
		within := func(r region) bool { return r.mostlyIn(blob) }
		parts := slices.DeleteFunc(slices.Clone(v.pieces), func(r region) bool { return !within(r) })
		isClump := float64(blob.Area) > clumpArea*v.size*v.size && (v.onlyClumps || meanOver(blob, v.maps[spot.Joined]) > joined)
		taken := len(parts) > 1 && float64(blob.Area) > clumpArea*v.size*v.size || len(parts) == 1 && float64(parts[0].Area) > covered*float64(blob.Area) && v.credit(parts[0]) > sureCredit
		_, marked := v.verdict(blob, opts)
		if marked || taken && !isClump || !v.wanted(blob, meanOver(blob, v.maps[spot.Card]) > card, opts) || !plain() {
			continue
		}
		all := region{Blob: blob}
		if float64(blob.Area) > clumpArea*v.size*v.size {
			all.Blob = v.sharpened(blob)
		}
		whole, size := v.tracePiece(img, all), v.size*float64(v.factor)
		if !whole.unbroken(size) || whole.Outline.Area() < leastArea*size*size {
			continue
		}
		v.pieces = slices.DeleteFunc(v.pieces, within)
		if isClump {
			v.clumps = append(v.clumps, all.Blob)
		} else {
			v.lone = append(v.lone, traced{region: all, Cutout: whole})
		}
	}
}

// mostlyIn reports that most of a region's rows have their middle in a blob. Unlike that, a region has no holes.
func (r region) mostlyIn(blob raster.Blob) bool {
	if !r.Box.Overlaps(blob.Box) {
		return false
	}
	inside := 0
	for _, run := range r.Runs {
		if blob.Contains(geom.Pt(float64((run.X0+run.X1)/2), float64(run.Y))) {
			inside++
		}
	}
	return 2*inside > len(r.Runs)
}

// sharpened returns a blob as its colours show it.
func (v *view) sharpened(blob raster.Blob) raster.Blob {
	others := v.mask.Crop(v.mask.Bounds())
	blob.Paint(others, image.Point{}, 0)
	v.sharpenByColour(blob, others)
	card := raster.Above(v.maps[spot.Card], even)
	for i, taken := range others.Pix {
		card.Pix[i] &^= taken
	}
	for _, sharp := range raster.Blobs(card, blob.Area/2) {
		if sharp.Box.Overlaps(blob.Box) && blob.Centroid().Dist(sharp.Centroid()) < v.size {
			return sharp
		}
	}
	return blob
}

// sureCredit is the credit of a piece that needs no second look.
const sureCredit = 0.8

// unbroken reports an outline that is clear all round, has knobs, and has no cusp where two pieces of some size would touch.
func (c Cutout) unbroken(size float64) bool {
	const clearly, cusp, knobs = 0.95, 2, 0.9 // mean trust; radians; solidity
	return !c.Clipped && stats.Mean(c.Trust) > clearly && c.solidity() < knobs &&
		!slices.ContainsFunc(notches(c.Outline, size), func(n notch) bool { return n.turn > cusp })
}

// orClumps returns a finer view if a picture holds only clumps, which a coarse one takes for a few odd pieces.
func (v *view) orClumps(ctx context.Context, p pyramid, opts Options) (*view, error) {
	const (
		thickness = 0.33 // of a piece: a small clump's area over its outline
		uneven    = 2.2  // times the smallest area that the largest has
		joined    = 0.25 // mean chance, which is low since the net takes the ends of a small clump for loose pieces
	)
	var windings, sizes, areas []float64
	for _, blob := range raster.Blobs(v.mask, spot.LeastSize*spot.LeastSize) {
		r := region{Blob: blob}
		windings, sizes = append(windings, r.windings()), append(sizes, r.size()/r.windings()/thickness*float64(v.factor))
		areas = append(areas, float64(r.Area))
	}
	odd := len(areas) > 0 && (stats.Median(windings) > branchingFrom || len(areas) >= several && slices.Max(areas) > uneven*slices.Min(areas))
	if !odd || len(areas) > crowd || stats.Median(sizes) < leastLoneSize || !v.plainGround() {
		return v, nil
	}
	size := stats.Median(sizes)
	fine := p.view(max(int(math.Round(size/workingSize)), factorFor(p.img, searchPixels)))
	err := fine.find(ctx, geom.Box{Max: v.toScan(geom.Pt(float64(v.mask.W), float64(v.mask.H)))}, opts)
	if err != nil {
		return nil, err
	}
	blobs := raster.Blobs(fine.mask, workingSize*workingSize)
	singles := slices.DeleteFunc(slices.Clone(blobs), func(blob raster.Blob) bool { return meanOver(blob, fine.maps[spot.Joined]) > joined })
	if 2*len(singles) >= len(blobs) {
		if !v.branching && stats.Median(windings) > branchingFrom {
			v.branching = true
			v.read(opts)
		}
		return v, nil
	}
	fine.size, fine.branching, fine.onlyClumps = size/float64(fine.factor), false, true
	return fine, nil
}
