package silhouette

import (
	"image"
	"math"

	"puzzler/internal/raster"
)

// bridges are the gaps that may be closed, in shares of the plane's longer side, and by what factor the
// largest part must then grow. One that is most of the drawing, as a mainland is, stays as it is.
var bridges = []struct{ gap, gain float64 }{{0.02, 2}, {0.06, 3}, {0.25, 4}}

// bridged returns the parts, largest first, with those gaps closed that make a whole
// of scattered parts or of an open line. It also returns how wide those are, or 0.
func bridged(parts []raster.Blob, size image.Point) (best []raster.Blob, gap float64) {
	const (
		lineWidth = 0.02 // of the side
		farApart  = 0.1  // of the side: such parts are separate drawings
		better    = 1.5  // times as large as with narrower gaps closed
	)
	side, largest, total := float64(max(size.X, size.Y)), float64(parts[0].Area), 0.0
	for _, part := range parts {
		total += float64(part.Area)
	}
	isLine := 2*largest/parts[0].Outline().Perimeter() < lineWidth*side
	best = parts
	for _, b := range bridges {
		if scattered := total > b.gain*largest && b.gap < farApart; !scattered && !isLine {
			break
		}
		joined := largestFirst(closeGaps(best, size, b.gap*side/2))
		if float64(joined[0].Area) > max(b.gain*largest, better*float64(best[0].Area)) {
			best, gap = joined, b.gap
		}
	}
	return best, gap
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
		if joinsTwo(gap, labels) || touches(gap, centres) {
			gap.Paint(mask, image.Point{}, raster.On)
		}
	}
	return raster.FillHoles(mask.Crop(image.Rectangle{Max: size}.Add(image.Pt(pad, pad))), math.MaxInt)
}

func touches(blob raster.Blob, mask *raster.Gray) bool {
	for x, y := range pixels(blob) {
		if mask.At(x, y) != 0 {
			return true
		}
	}
	return false
}
