package segment

import (
	"image"
	"math"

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
	stiff      bool // the background is one curve, not free tiles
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
	color := raster.Split(img, img.Bounds(), factor)
	behind := fitBackground(color, v.seed)
	if v.stiff {
		behind, _ = behind.stiffened()
	}
	finer := newView(color, factor, v.seed, behind, opts)
	finer.stiff = v.stiff
	return finer
}

// glance returns the view against the likeliest background.
func glance(img image.Image, factor int, opts Options) (best *view) {
	color := raster.Split(img, img.Bounds(), factor)
	const (
		convincing = 0.3 // merit for each pixel, past which the other backgrounds need not be tried
		stiffLead  = 1.1 // times the merit, for a stiff background to be preferred
	)
	for i, seed := range commonTones(color) {
		behind := fitBackground(color, seed)
		if v := newView(color, factor, seed, behind, opts); best == nil || v.merit > best.merit {
			best = v
		}
		if stiff, differs := behind.stiffened(); differs {
			if v := newView(color, factor, seed, stiff, opts); v.merit > stiffLead*best.merit {
				best, v.stiff = v, true
			}
		}
		if i < 2 && best.merit > convincing*float64(len(color.Y.Pix)) {
			break
		}
	}
	return best
}

func newView(color raster.Color, factor int, seed tone, behind background, opts Options) *view {
	v := &view{color: color, factor: factor, seed: seed, background: behind}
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
		if size, merit := survey(raster.Above(v.difference, level), color); merit > clearlyBetter*v.merit {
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
