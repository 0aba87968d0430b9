// Package segment finds the outlines of loose pieces on a plain background.
//
// It works twice. A shrunken view gives a mask, which is used only to tell
// what is one piece. Each outline is then moved onto the sub-pixel edge in the scan itself.
package segment

import (
	"context"
	"errors"
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	// LeastSize is the smallest piece that is looked for, in px a side.
	LeastSize = 24
	// MostPieces is the most that one scan may hold.
	MostPieces = 10_000
)

// ErrTooMany reports a scan with more than MostPieces blobs of a piece's size.
var ErrTooMany = errors.New("more than 10,000 piece-sized spots; is this a picture of loose pieces on a plain background?")

// Options override what is otherwise measured. The zero value measures everything.
type Options struct {
	Threshold  int  // grey level that parts piece from background
	MinSize    int  // least width and height of a piece, px
	Median     int  // window of a median filter on the mask, px
	Morphology bool // close and open the mask in place of that filter
}

// Cutout is the outline of one piece.
type Cutout struct {
	Outline geom.Polygon // clockwise, in the scan's pixels
	Trust   []float32    // for each point, from 0 (a guess) to 1 (a clear edge)
	Clipped bool         // the scan's edge cuts the piece
	Flaws   float64      // for choosing among readings of one piece: fewer is better
}

// Result is what one scan holds.
type Result struct {
	Pieces [][]Cutout   // for each piece, one or more readings of its outline
	Clumps []geom.Point // centres of blobs too large for one piece, which could not be parted
	Sheet  geom.Polygon // corners of the paper, if it lies whole on something else
	Dark   bool         // the background is nearly black

	// The scan shrunk by Factor, how it differs from its background, and the mask.
	View             raster.Color
	Difference, Mask *raster.Gray
	Factor           int
}

// Find returns the pieces of a scan that is not empty.
func Find(ctx context.Context, img image.Image, opts Options) (Result, error) {
	v := look(img, opts)
	result, blobs := v.divide(opts)
	if slices.ContainsFunc(blobs, v.pressed) {
		v = v.closer(img, contactSize, opts)
		result, blobs = v.divide(opts)
	}
	if len(blobs) > MostPieces {
		return result, ErrTooMany
	}
	singles, clumps := v.sort(blobs, result.Sheet, opts)
	for _, clump := range clumps {
		result.Clumps = append(result.Clumps, v.toScan(clump.Centroid()))
	}
	v.shades = v.learnShades(singles)
	sightings, ok := v.findGhosts(result.Mask, singles, clumps)
	if !ok {
		sightings = v.closeRims(img, result.Mask, singles, clumps)
	}
	for _, one := range sightings {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		result.Pieces = append(result.Pieces, v.read(img, one))
	}
	return result, nil
}

// divide returns the view's mask, in a result that has no pieces yet, and the blobs that may hold some.
func (v *view) divide(opts Options) (Result, []raster.Blob) {
	mask := v.clean(raster.Above(v.difference, v.levels[0]), opts)
	result := Result{View: v.color, Difference: v.difference, Mask: mask, Factor: v.factor, Dark: v.seed[0] < darkBackground}
	if v.size*float64(v.factor) < LeastSize {
		return result, nil
	}
	if sheet := clearTable(mask, v.size); sheet != nil {
		result.Sheet = sheet.Map(v.toScan)
	}
	clearStrips(mask, v.size)
	return result, raster.Blobs(mask, int(leastArea*v.size*v.size/2))
}

func (v *view) clearOfFrame(blob raster.Blob) bool {
	return blob.Box.In(v.difference.Bounds().Inset(int(v.size / 4)))
}

// pressed reports a blob of several pieces with no narrow neck between them.
func (v *view) pressed(blob raster.Blob) bool {
	if float64(blob.Area) < mostArea*v.size*v.size || !v.clearOfFrame(blob) {
		return false
	}
	return len(cores(raster.Distance(patchOf(blob, 1).mask), touchRadius, v.size)) < 2
}

// sort parts the blobs into single pieces and clumps, and drops what is neither.
func (v *view) sort(blobs []raster.Blob, sheet geom.Polygon, opts Options) (singles, clumps []raster.Blob) {
	const (
		clumpArea    = 2.2 // pieces
		longestPiece = 3   // sizes: past this it is a strip, a pen or a ruler
	)
	for _, blob := range blobs {
		for _, one := range tidy(patchOf(blob, 4), v.size) {
			switch box := one.Box.Size(); {
			case min(box.X, box.Y)*v.factor < opts.MinSize:
			case float64(one.Area) < clumpArea*v.size*v.size:
				if float64(max(box.X, box.Y)) < longestPiece*v.size {
					singles = append(singles, one)
				}
			case v.clearOfFrame(one) && (sheet == nil || sheet.Contains(v.toScan(one.Centroid()))):
				clumps = append(clumps, one)
			}
		}
	}
	return singles, clumps
}

func (v *view) toScan(p geom.Point) geom.Point { return raster.Unshrink(p, v.factor) }

// clean applies the filter that the options ask for, if any.
func (v *view) clean(mask *raster.Gray, opts Options) *raster.Gray {
	radius := min((opts.Median/2+v.factor-1)/v.factor, mask.W, mask.H)
	switch {
	case opts.Morphology:
		radius = max(radius, int(hairRadius*v.size)+1)
		return raster.Open(raster.Close(mask, radius), radius)
	case radius > 0:
		return raster.Above(raster.BoxBlur(mask, radius), raster.On/2)
	}
	return mask
}
