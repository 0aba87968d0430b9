package segment

import (
	"cmp"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// sighting is a piece as the mask shows it, and as it is guessed to be where print has the background's colour. Either may be empty.
type sighting struct {
	shown, guessed raster.Blob
	rimmed         bool // the guess follows a line that shows, so its outline should be as clear as the other
}

func sightingsOf(blobs []raster.Blob) []sighting {
	sightings := make([]sighting, len(blobs))
	for i, blob := range blobs {
		sightings[i].shown = blob
	}
	return sightings
}

// within reports that the piece lies inside another shape.
func (s sighting) within(shape raster.Blob) bool {
	own := s.shown
	if own.Area == 0 {
		own = s.guessed
	}
	middle := own.Runs[len(own.Runs)/2] // unlike the centroid, this cannot be in a socket
	return own.Box.Overlaps(shape.Box) && shape.Outline().Contains(geom.Pt(float64(middle.X0+middle.X1)/2, float64(middle.Y)))
}

// read returns every reading of a piece's outline.
func (v *view) read(img image.Image, s sighting) []Cutout {
	if s.shown.Area == 0 {
		return []Cutout{v.guess(img, s.guessed)}
	}
	cutouts := v.readings(img, s.shown)
	if s.guessed.Area > 0 {
		guess := v.guess(img, s.guessed)
		best := slices.MinFunc(cutouts, func(a, b Cutout) int { return cmp.Compare(a.Flaws, b.Flaws) })
		if guess.Flaws = best.Flaws; s.rimmed {
			guess.Flaws += rimFlaws(guess, best)
		}
		cutouts = append(cutouts, guess)
	}
	for i := range cutouts {
		cutouts[i].Flaws += v.smallness(cutouts[i].Outline)
	}
	return cutouts
}

// readings traces a blob once for each shape that it takes as the threshold rises.
// A low threshold keeps dark print; a high one drops smudges and soft shadows.
func (v *view) readings(img image.Image, blob raster.Blob) []Cutout {
	const lossCost = 25 // flaws for leaving out all that differs from the background
	p := patchOf(blob, 4)
	difference := v.difference.Crop(p.mask.Bounds().Add(p.origin))
	whole := v.substance(blob)
	var cutouts []Cutout
	read := func(shape raster.Blob, level uint8) {
		cutout := v.trace(img, shape.Outline(), level)
		cutout.Flaws += cutout.wavering() + lossCost*(1-v.substance(shape)/whole)
		cutouts = append(cutouts, cutout)
	}
	// Of the levels that give one shape the highest is traced, since it is the least troubled by dirt.
	shape, level, depth := blob, v.levels[0], raster.Distance(p.mask)
	for _, next := range v.levels[1:] {
		mask := raster.Above(difference, next)
		keepWithin(mask, p.mask)
		if mask = raster.FillHoles(mask, len(mask.Pix)); v.reshapes(mask, depth) {
			parts := tidy(patch{mask, p.origin}, v.size)
			if len(parts) != 1 {
				break
			}
			read(shape, level)
			shape, depth = parts[0], raster.Distance(mask)
		}
		level = next
	}
	read(shape, level)
	return cutouts
}

// reshapes reports whether a mask lacks more than the rim of the shape whose depth is given.
func (v *view) reshapes(mask *raster.Gray, depth *raster.Float) bool {
	const rim = 0.025 // sizes: tracing finds an edge this far off anyway
	limit := float32(rim*v.size + 1)
	for i, d := range depth.Pix {
		if d > limit && mask.Pix[i] == 0 {
			return true
		}
	}
	return false
}

// substance sums how clearly each pixel of a blob is not background.
func (v *view) substance(blob raster.Blob) float64 {
	const least = 0.1 // of a clear pixel: dark print is worth something
	full, sum := float64(v.levels[len(v.levels)-1])+1, 0.0
	for _, run := range blob.Runs {
		for _, d := range v.difference.Row(int(run.Y))[run.X0:run.X1] {
			share := math.Min(float64(d)/full, 1)
			sum += least + share*share
		}
	}
	return sum
}

// smallness returns flaws for an outline too small for a piece, which is likely only its bright print.
func (v *view) smallness(outline geom.Polygon) float64 {
	const smallest, cost = 0.7, 40 // areas, and flaws for each area below that
	size := v.size * float64(v.factor)
	return cost * max(smallest-outline.Area()/(size*size), 0)
}

// wavering returns how much an outline turns to and fro, in whole turns. The broad turns count for little, or a
// socket would be better filled with dirt.
func (c Cutout) wavering() float64 {
	const fine, broad, excused = 2, 10, 0.7 // points to a step, and share
	smooth := c.Outline.Smooth(1)
	return turning(smooth, fine) - excused*turning(smooth, broad)
}

func turning(outline geom.Polygon, step int) float64 {
	var before geom.Point
	sum := 0.0
	for i := 0; i <= len(outline); i += step {
		heading := outline.At(i + step).Sub(outline.At(i))
		sum, before = sum+math.Abs(before.AngleTo(heading)), heading
	}
	return sum / (2 * math.Pi)
}

// guess traces a shape that is partly made up.
func (v *view) guess(img image.Image, shape raster.Blob) Cutout {
	return v.trace(img, shape.Outline().Smooth(1.5), v.levels[0])
}
