package segment

import (
	"cmp"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	glancePixels   = 60_000     // in the first look, which only has to tell the size of a piece
	portraitPixels = 20_000     // in a look that is enough if one piece fills the picture
	portraitLimit  = 2_500_000  // px in the largest such picture
	maxPixels      = 24_000_000 // in any view, to bound memory
	workingSize    = 62         // px a side that a piece is shrunk to: enough for its topology
	contactSize    = 90         // px a side that show the crack between pieces pressed together
	enoughSize     = 56         // px a side below which a closer look is taken
	leastNoise     = 7          // levels that an edge must have to be more than JPEG's ringing
	leastLevel     = 4          // the least difference from the background that JPEG noise does not reach
)

// view is a scan shrunk to where its pieces are cheap to find.
type view struct {
	color      raster.Color
	factor     int
	seed       tone
	background background
	difference *raster.Gray
	levels     []uint8 // thresholds worth trying on difference, rising
	noise      float32 // levels that the background alone can differ by
	shades     *shades
	size       float64 // root of a typical piece's area, px of this view; 0 if there is none
	merit      float64 // how much of the view looks like pieces
}

// factorFor returns the least factor that shrinks a picture to so many pixels.
func factorFor(img image.Image, pixels float64) int {
	return max(int(math.Ceil(math.Sqrt(float64(img.Bounds().Dx()*img.Bounds().Dy())/pixels))), 1)
}

// look shrinks the scan as far as its pieces allow, and parts them from the background.
func look(img image.Image, opts Options) *view {
	if factorFor(img, portraitLimit) == 1 {
		if v := glance(img, factorFor(img, portraitPixels), opts); v.size >= enoughSize && v.merit > v.size*v.size/2 {
			return v
		}
	}
	v := glance(img, factorFor(img, glancePixels), opts)
	for v.size < enoughSize && v.factor > factorFor(img, maxPixels) {
		v = v.closer(img, workingSize, opts)
	}
	return v
}

// closer returns a finer view if there is room for one, in which a piece has about the given size.
func (v *view) closer(img image.Image, size float64, opts Options) *view {
	factor := max(min(int(v.size*float64(v.factor)/size), v.factor-1), v.factor/5, factorFor(img, maxPixels))
	if factor >= v.factor {
		return v
	}
	return newView(raster.Split(img, img.Bounds(), factor), factor, v.seed, opts)
}

// glance returns the view against the likeliest background.
func glance(img image.Image, factor int, opts Options) (best *view) {
	color := raster.Split(img, img.Bounds(), factor)
	const convincing = 0.3 // merit for each pixel, past which the other backgrounds need not be tried
	for i, seed := range commonTones(color) {
		if v := newView(color, factor, seed, opts); best == nil || v.merit > best.merit {
			best = v
		}
		if i < 2 && best.merit > convincing*float64(len(color.Y.Pix)) {
			break
		}
	}
	return best
}

func newView(color raster.Color, factor int, seed tone, opts Options) *view {
	v := &view{color: color, factor: factor, seed: seed, background: fitBackground(color, seed)}
	v.difference = v.background.difference(color)
	v.levels = ladder(v.difference)
	quietHalos(v.difference, factor, v.levels[0], v.levels[len(v.levels)-1])
	v.noise = max(float32(v.levels[0]), leastNoise)
	if opts.Threshold > 0 {
		v.difference, v.levels = color.Y, []uint8{uint8(opts.Threshold)}
		if seed[0] > float32(opts.Threshold) {
			v.difference, v.levels = raster.Invert(color.Y), []uint8{^uint8(opts.Threshold)}
		}
	}
	// The lowest level keeps the most faint print, unless it also lets in the background's grain.
	const clearlyBetter = 1.25
	first := 0
	for i, level := range v.levels {
		if size, merit := survey(raster.Above(v.difference, level)); merit > clearlyBetter*v.merit {
			first, v.size, v.merit = i, size, merit
		}
	}
	if v.levels = v.levels[first:]; v.size*v.size > sheetShare*float64(len(color.Y.Pix)) && showsSheet(raster.Above(v.difference, v.levels[0])) {
		v.size, v.merit = 0, 0
	}
	return v
}

// ladder returns thresholds that double from just above the noise to the middle of the contrast.
func ladder(difference *raster.Gray) []uint8 {
	const noiseReach = 3.5 // times the median difference of background pixels
	all := raster.Count(difference.Pix)
	var quiet raster.Histogram
	copy(quiet[:], all[:2*tileTolerance])
	low := max(noiseReach*(float64(quiet.Quantile(0.5))+0.5), leastLevel)
	high := max(float64(all.Otsu()), low)
	steps := int(min(math.Round(math.Log2(high/low)), 4))
	levels := []uint8{uint8(low)}
	for i := 1; i <= steps; i++ {
		levels = append(levels, uint8(low*math.Pow(high/low, float64(i)/float64(steps))))
	}
	return levels
}

// survey returns the typical size of the piece-like blobs of a mask, and the area of those near that size.
func survey(mask *raster.Gray) (size, merit float64) {
	const leastArea = 12 // px
	type vote struct{ area, weight float64 }
	var votes []vote
	for _, blob := range raster.Blobs(mask, leastArea) {
		if weight := likeness(blob, mask.Bounds()); weight > 0 {
			votes = append(votes, vote{float64(blob.Area), weight})
		}
	}
	slices.SortFunc(votes, func(a, b vote) int { return cmp.Compare(a.area, b.area) })
	// Slide a window over the areas, as wide as the pieces of one puzzle differ.
	const span = 2.2
	from, sum := 0, 0.0
	for to, v := range votes {
		for sum += v.area * v.weight; votes[from].area*span < v.area; from++ {
			sum -= votes[from].area * votes[from].weight
		}
		// Many blobs of one size are better evidence than one large one.
		if score := sum * math.Sqrt(float64(min(to-from+1, 9))); score > merit {
			size, merit = math.Sqrt(votes[(from+to)/2].area), score
		}
	}
	return size, merit
}

// likeness says, from 0 to 1, how much a blob's rough shape is that of a piece.
func likeness(blob raster.Blob, frame image.Rectangle) float64 {
	const (
		leastSolidity = 0.45 // of its hull that a piece with four tabs, or four holes, fills
		mostSolidity  = 0.97 // above this it is a label, a coin, or a piece too small to show its tabs
		longest       = 9    // squared diagonal of the box, in areas
	)
	area, diagonal := float64(blob.Area), blob.Box.Size()
	if float64(diagonal.X*diagonal.X+diagonal.Y*diagonal.Y) > longest*area {
		return 0
	}
	ends, onEdge := make([]geom.Point, 0, 2*len(blob.Runs)), 0
	for i, run := range blob.Runs {
		if i > 0 && blob.Runs[i-1].Y == run.Y {
			ends[len(ends)-1].Y = float64(run.X1)
		} else {
			// Transposed, they are already in the order that Hull sorts them into.
			ends = append(ends, geom.Pt(float64(run.Y), float64(run.X0)), geom.Pt(float64(run.Y), float64(run.X1)))
		}
		switch {
		case run.Y == 0 || int(run.Y) == frame.Max.Y-1:
			onEdge += int(run.X1 - run.X0)
		case run.X0 == 0 || int(run.X1) == frame.Max.X:
			onEdge++
		}
	}
	hull := geom.Hull(ends)
	free := max(1-float64(onEdge)/hull.Perimeter(), 0)
	switch solidity := area / (hull.Area() + float64(diagonal.X)); {
	case solidity < leastSolidity, solidity > sheetSolidity && area > sheetShare*float64(frame.Dx()*frame.Dy()):
		return 0
	case solidity > mostSolidity:
		return 0.1 * free * free * free
	}
	return free * free * free
}
