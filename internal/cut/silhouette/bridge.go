package silhouette

import (
	"image"
	"math"

	"puzzler/internal/raster"
)

// bridges are the gaps that may be closed, in shares of the plane's longer side. Closing must multiply the
// area of the largest part by join, so that a mainland stays as it is, or the area of all parts by enclose.
var bridges = []struct{ gap, join, enclose float64 }{{0.02, 2, 1.15}, {0.06, 3, 2}, {0.25, math.Inf(1), 3}}

// bridged returns a mask's filled parts, largest first, with those gaps closed that make
// a whole of scattered parts or of a line drawing. It also returns how wide those are, or 0.
func bridged(parts []raster.Blob, painted *raster.Gray) (best []raster.Blob, gap float64) {
	const (
		hollow    = 0.3  // of a line drawing's filled area, at most, is painted
		lineWidth = 0.02 // of the side: a part that is thinner on average is a line
		whole     = 0.8  // of all the area
		better    = 1.5  // times as large as with narrower gaps closed
	)
	size, largest, total := painted.Bounds().Size(), float64(parts[0].Area), areaOf(parts)
	side, ink := float64(max(size.X, size.Y)), float64(raster.Count(painted.Pix)[raster.On])
	isLines := ink < hollow*total || 2*largest/parts[0].Outline().Perimeter() < lineWidth*side
	best = parts
	for _, b := range bridges {
		mayEnclose := isLines && b.enclose*total < float64(size.X*size.Y)
		if total < b.join*largest && !mayEnclose {
			break
		}
		joined := largestFirst(closeGaps(best, size, b.gap*side/2))
		area := float64(joined[0].Area)
		gains := area > b.join*largest || mayEnclose && area > b.enclose*total
		if gains && area > whole*areaOf(joined) && (gap == 0 || area > better*float64(best[0].Area)) {
			best, gap = joined, b.gap
		}
	}
	return best, gap
}

func areaOf(parts []raster.Blob) (area float64) {
	for _, part := range parts {
		area += float64(part.Area)
	}
	return area
}

// closeGaps returns a mask of the parts, and of what a disc from outside cannot reach between
// two of them or behind a gap (trapped-ball filling). Mere notches stay as they are.
func closeGaps(parts []raster.Blob, size image.Point, radius float64) *raster.Gray {
	pad := int(2.2*radius) + 4 // since Distance counts all round a mask as clear
	room := size.Add(image.Pt(2*pad, 2*pad))
	mask, labels := raster.New[uint8](room.X, room.Y), raster.New[int32](room.X, room.Y)
	for i, part := range parts {
		for x, y := range pixels(part) {
			mask.Row(y + pad)[x+pad], labels.Row(y + pad)[x+pad] = raster.On, int32(i+1)
		}
	}
	core := func(mask *raster.Gray) *raster.Gray {
		return raster.Map(raster.Distance(mask), func(depth float32) uint8 {
			if float64(depth) > radius {
				return raster.On
			}
			return 0
		})
	}
	centres := core(raster.Invert(mask))   // where the disc fits
	outside := raster.Blobs(centres, 1)[0] // the first in reading order runs round the parts
	barred := raster.Uniform(room.X, room.Y, uint8(raster.On))
	outside.Paint(barred, image.Point{}, 0)
	unreached := core(barred)
	for i, level := range mask.Pix {
		unreached.Pix[i] &^= level
	}
	for _, gap := range raster.Blobs(unreached, 1) {
		if joinsTwo(gap, labels) || liesOn(gap, centres, raster.On) {
			gap.Paint(mask, image.Point{}, raster.On)
		}
	}
	return raster.FillHoles(mask.Crop(image.Rectangle{Max: size}.Add(image.Pt(pad, pad))), math.MaxInt)
}
