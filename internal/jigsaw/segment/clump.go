package segment

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/raster"
)

// Lengths here are fractions of a piece's size, and areas of its area.
const (
	hairRadius  = 0.022 // anything thinner than twice this is a hair or a fibre
	touchRadius = 0.045 // no piece has a waist under twice this
	pressRadius = 0.16  // the widest contact that is parted, in a blob too large for one piece
	leastArea   = 0.33  // below this a blob is dirt, a label or a fragment
	leastPart   = 0.55  // of each piece that a cut leaves
	mostArea    = 1.75  // above this a blob is several pieces
	leastBody   = 0.13  // radius of the disc that fits in every piece, and in no edge strip
)

// patch is a mask that covers part of a view.
type patch struct {
	mask   *raster.Gray
	origin image.Point
}

func patchOf(blob raster.Blob, margin int) patch {
	mask, origin := blob.Mask(margin)
	return patch{mask, origin}
}

// blobs returns the patch's blobs in the view's coordinates.
func (p patch) blobs(minArea int) []raster.Blob {
	blobs := raster.Blobs(p.mask, minArea)
	for i := range blobs {
		blobs[i].Box = blobs[i].Box.Add(p.origin)
		for k := range blobs[i].Runs {
			run := &blobs[i].Runs[k]
			run.Y, run.X0, run.X1 = run.Y+int32(p.origin.Y), run.X0+int32(p.origin.X), run.X1+int32(p.origin.X)
		}
	}
	return blobs
}

// cores returns what is left of a shape, whose depth is given, once a rim of so many sizes is taken off.
func cores(depth *raster.Float, rim, size float64) []raster.Blob {
	const coreArea = 0.17 // what is left of the smallest piece
	out := raster.New[uint8](depth.W, depth.H)
	for i, d := range depth.Pix {
		if d > float32(rim*size) {
			out.Pix[i] = raster.On
		}
	}
	return raster.Blobs(out, int(coreArea*size*size))
}

// tidy fills a patch's holes and shaves off what is thinner than a piece can be.
// The result is the patch's pieces, with any that touched parted.
func tidy(p patch, size float64) []raster.Blob {
	const ringArea = 0.7 // a larger hole is the inside of a frame, or the gap between pieces
	shave := func(mask *raster.Gray) *raster.Gray { return raster.Open(mask, int(hairRadius*size+0.3)) }
	solid := patch{shave(raster.FillHoles(p.mask, int(ringArea*size*size))), p.origin}
	var pieces []raster.Blob
	for _, blob := range solid.blobs(int(leastArea * size * size)) {
		parts := part(blob, size)
		if len(parts) == 1 && float64(blob.Area) > mostArea*size*size {
			// A hair may have closed the gap between two pieces, which was then filled.
			bare := p.within(blob)
			if apart := (patch{shave(bare.mask), bare.origin}).blobs(int(leastPart * size * size)); len(apart) > 1 {
				parts = apart
			}
		}
		if len(parts) == 1 {
			pieces = append(pieces, blob)
			continue
		}
		// What looked like a hole may be a gap between two of the parts, so each is filled afresh.
		for _, one := range parts {
			pieces = append(pieces, tidy(p.within(one), size)...)
		}
	}
	return pieces
}

// within returns what the patch holds inside a blob.
func (p patch) within(blob raster.Blob) patch {
	out := patchOf(blob, 4)
	keepWithin(out.mask, p.mask.Crop(out.mask.Bounds().Add(out.origin.Sub(p.origin))))
	return out
}

// part splits a blob of several pieces, at a contact or else at its narrowest necks. It drops a thin strip.
func part(blob raster.Blob, size float64) []raster.Blob {
	const (
		pairArea              = 0.9 // two pieces, when they are all there is to tell the size by
		step                  = 0.02
		lightTouch, wholeSide = 0.3, 1.15 // lengths of a contact
	)
	p := patchOf(blob, 1)
	depth := raster.Distance(p.mask)
	deepest := float32(0)
	for _, d := range depth.Pix {
		deepest = max(deepest, d)
	}
	if float64(deepest) < leastBody*size*0.8 {
		return nil
	}
	atNecks := func(from, to float64) []raster.Blob {
		for radius := from; radius <= to; radius += step {
			if found := cores(depth, radius, size); len(found) > 1 {
				return regrow(p, depth, found)
			}
		}
		return nil
	}
	// Each way of parting cuts further than the one before, and so can do more harm.
	ways := []struct {
		leastArea float64
		parts     func() []raster.Blob
	}{
		{pairArea, func() []raster.Blob { return atNecks(touchRadius, touchRadius) }},
		{2 * leastPart, func() []raster.Blob { return cutAtContact(blob, size, lightTouch) }},
		{mostArea, func() []raster.Blob { return atNecks(touchRadius+step, pressRadius) }},
		{mostArea, func() []raster.Blob { return cutAtContact(blob, size, wholeSide) }},
	}
	for _, way := range ways {
		if float64(blob.Area) >= way.leastArea*size*size {
			if parts := way.parts(); parts != nil {
				return parts
			}
		}
	}
	return []raster.Blob{blob}
}

// regrow shares a patch out among its cores, deepest pixels first, so that they meet at the necks.
func regrow(p patch, depth *raster.Float, cores []raster.Blob) []raster.Blob {
	owner := make([]int32, len(depth.Pix))
	queues := make([][]int32, int(math.Min(float64(depth.W), float64(depth.H)))+2) // by depth in half pixels
	for k, core := range cores {
		for _, run := range core.Runs {
			for i := run.Y*int32(depth.W) + run.X0; i < run.Y*int32(depth.W)+run.X1; i++ {
				owner[i], queues[len(queues)-1] = int32(k+1), append(queues[len(queues)-1], i)
			}
		}
	}
	for level := range slices.Backward(queues) {
		for ; len(queues[level]) > 0; queues[level] = queues[level][1:] {
			i := queues[level][0]
			for _, j := range [4]int32{i - 1, i + 1, i - int32(depth.W), i + int32(depth.W)} {
				if owner[j] == 0 && depth.Pix[j] > 0 {
					due := min(int(2*depth.Pix[j]), level)
					owner[j], queues[due] = owner[i], append(queues[due], j)
				}
			}
		}
	}
	grown := make([]raster.Blob, len(cores))
	for y := range depth.H {
		row := owner[y*depth.W : (y+1)*depth.W]
		for x := 0; x < len(row); {
			start := x
			for x < len(row) && row[x] == row[start] {
				x++
			}
			if row[start] > 0 {
				blob, box := &grown[row[start]-1], image.Rect(start, y, x, y+1).Add(p.origin)
				blob.Runs = append(blob.Runs, raster.Run{Y: int32(box.Min.Y), X0: int32(box.Min.X), X1: int32(box.Max.X)})
				blob.Box, blob.Area = blob.Box.Union(box), blob.Area+x-start
			}
		}
	}
	return grown
}
