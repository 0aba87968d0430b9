// Package segment finds the outlines of loose pieces on a plain background.
//
// It works twice. A shrunken view gives a mask, which is used only to tell
// what is one piece. Each outline is then moved onto the sub-pixel edge in the scan itself.
package segment

import (
	"context"
	"errors"
	"image"
	"math"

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
}

// Result is what one scan holds.
type Result struct {
	Cutouts []Cutout
	Clumps  []geom.Point // centres of blobs too large for one piece, which could not be parted
	Sheet   geom.Polygon // corners of the paper, if it lies whole on something else
	Light   bool         // the background is pale

	// The scan shrunk by Factor, how it differs from its background, and the mask.
	View             raster.Color
	Difference, Mask *raster.Gray
	Factor           int
}

// Find returns the pieces of a scan that is not empty.
func Find(ctx context.Context, img image.Image, opts Options) (Result, error) {
	v := look(img, opts)
	mask := v.clean(raster.Above(v.difference, v.levels[0]), opts)
	result := Result{View: v.color, Difference: v.difference, Mask: mask, Factor: v.factor, Light: v.seed[0] > 128}
	if v.size*float64(v.factor) < LeastSize {
		return result, nil
	}
	if sheet := findSheet(mask); sheet != nil {
		result.Sheet = sheet.Map(v.toScan)
	}
	clearStrips(mask, v.size)
	blobs := raster.Blobs(mask, int(leastArea*v.size*v.size/2))
	if len(blobs) > MostPieces {
		return result, ErrTooMany
	}
	for _, blob := range blobs {
		for _, one := range tidy(patchOf(blob, 4), v.size) {
			if err := ctx.Err(); err != nil {
				return result, err
			}
			const clumpArea = 2.2 // pieces
			switch {
			case min(one.Box.Dx(), one.Box.Dy())*v.factor < opts.MinSize:
			case float64(one.Area) < clumpArea*v.size*v.size:
				result.Cutouts = append(result.Cutouts, v.bestCutout(img, one))
			case one.Box.In(mask.Bounds().Inset(1)):
				result.Clumps = append(result.Clumps, v.toScan(one.Centroid()))
			}
		}
	}
	return result, nil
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

// bestCutout traces a blob at each threshold that changes its shape, and keeps the cleanest outline.
// A low threshold keeps dark print; a high one drops smudges and soft shadows.
func (v *view) bestCutout(img image.Image, blob raster.Blob) Cutout {
	const (
		newShape = 0.035 // sizes by which an outline must move to be worth tracing again
		lossCost = 4     // flaws for losing the whole area: the larger of two clean outlines is the piece
	)
	best := v.trace(img, blob.Outline().Map(v.toScan))
	whole, least := best.Outline.Area(), best.flaws()
	p := patchOf(blob, 4)
	difference, depth := v.difference.Crop(p.mask.Bounds().Add(p.origin)), raster.Distance(p.mask)
	for _, level := range v.levels[1:] {
		higher, moved := raster.Above(difference, level), false
		for i, inside := range p.mask.Pix {
			higher.Pix[i] &= inside
		}
		higher = raster.FillHoles(higher, len(higher.Pix))
		for i, d := range depth.Pix {
			moved = moved || higher.Pix[i] == 0 && float64(d) > newShape*v.size+1
		}
		if !moved {
			continue
		}
		parts := tidy(patch{higher, p.origin}, v.size)
		if len(parts) != 1 {
			break
		}
		cutout := v.trace(img, parts[0].Outline().Map(v.toScan))
		if flaws := cutout.flaws() + lossCost*(1-cutout.Outline.Area()/whole); flaws < least {
			best, least = cutout, flaws
		}
		depth = raster.Distance(higher)
	}
	return best
}

// flaws rates an outline by how much it wavers and how much of it is guessed, in turns.
func (c Cutout) flaws() float64 {
	const guessCost = 20 // turns for an outline that is all guesswork
	smooth, sum := c.Outline.Smooth(1), 0.0
	for i, p := range smooth {
		sum += math.Abs(p.Sub(smooth.At(i-1)).AngleTo(smooth.At(i+1).Sub(p))) / (2 * math.Pi)
		sum += guessCost * float64(1-c.Trust[i]) / float64(len(smooth))
	}
	return sum
}
