package segment

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// clearStrips erases the bands along a scan's edges where the lid or the glass's frame shows.
func clearStrips(mask *raster.Gray, size float64) {
	const (
		strip = 3   // pieces: no piece lies along the edge for so long
		reach = 0.5 // pieces from the edge
	)
	erase := func(first, step, count int) {
		for start, n := 0, 0; n <= count; n++ {
			if n < count && mask.Pix[first+n*step] != 0 {
				continue
			}
			for k := start; k < n && float64(n-start) > strip*size; k++ {
				mask.Pix[first+k*step] = 0
			}
			start = n + 1
		}
	}
	if float64(min(mask.W, mask.H)) < 2*reach*size {
		return
	}
	for k := range int(reach * size) {
		erase(k*mask.W, 1, mask.W)
		erase((mask.H-1-k)*mask.W, 1, mask.W)
	}
	for k := range int(reach * size) {
		erase(k, mask.W, mask.H)
		erase(mask.W-1-k, mask.W, mask.H)
	}
}

// The paper under the pieces fills this much of a picture, and of its own hull.
const sheetShare, sheetSolidity = 0.1, 0.96

// showsSheet reports a large blob that, less the table's grain that clings to it, has no tab or hole.
func showsSheet(mask *raster.Gray) bool {
	const grain = 0.02 // of the picture's size
	area := float64(len(mask.Pix))
	for _, body := range raster.Blobs(raster.Erode(mask, int(grain*math.Sqrt(area))), int(sheetShare*area/2)) {
		if outline := body.Outline(); outline.Area() > sheetSolidity*geom.Hull(outline).Area() {
			return true
		}
	}
	return false
}

// clearTable erases what lies round the paper under the pieces. It returns the paper's corners, if all are in the picture.
func clearTable(mask *raster.Gray, size float64) geom.Polygon {
	const leastPaper = 4 // areas: less may be only the corners of a picture of one piece
	var paper raster.Blob
	for _, blob := range raster.Blobs(raster.Invert(mask), len(mask.Pix)/10) {
		if blob.Area > paper.Area {
			paper = blob
		}
	}
	if float64(paper.Area) < leastPaper*size*size {
		return nil
	}
	hull := geom.Hull(paper.Outline())
	onPaper := painted(mask.Bounds(), []raster.Blob{raster.Fill(hull, mask.Bounds())})
	if table := raster.Blobs(raster.Invert(onPaper), int(size*size)); len(table) > 0 {
		mask.Pix = outside(mask, painted(mask.Bounds(), table), size).Pix
	}
	if !paper.Box.In(mask.Bounds().Inset(1)) {
		return nil
	}
	return quadOf(hull)
}

// quadOf returns the four corners of a convex outline, or nil if it is no quadrilateral.
func quadOf(hull geom.Polygon) geom.Polygon {
	quad := append(geom.Polygon(nil), hull...)
	for len(quad) > 4 {
		flattest, least := 0, math.Inf(1)
		for i := range quad {
			if lost := (geom.Polygon{quad.At(i - 1), quad[i], quad.At(i + 1)}).Area(); lost < least {
				flattest, least = i, lost
			}
		}
		quad = append(quad[:flattest], quad[flattest+1:]...)
	}
	const fill = 0.975 // of the hull
	if quad.Area() < fill*hull.Area() {
		return nil
	}
	return quad
}
