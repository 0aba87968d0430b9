package art

import (
	"math"

	"puzzler/internal/raster"
)

// A pixel is a colour times its weight, which is how much of it is shown, from 0 to 1. Or it is the detail in one,
// times the root of that weight, so that products are weighted too.
type pixel struct{ y, cb, cr, shown float32 }

func (p pixel) plus(q pixel) pixel {
	return pixel{p.y + q.y, p.cb + q.cb, p.cr + q.cr, p.shown + q.shown}
}

func (p pixel) minus(q pixel) pixel {
	return pixel{p.y - q.y, p.cb - q.cb, p.cr - q.cr, p.shown - q.shown}
}

func (p pixel) times(k float32) pixel { return pixel{k * p.y, k * p.cb, k * p.cr, k * p.shown} }

func (p pixel) dot(q pixel) float32 { return p.y*q.y + p.cb*q.cb + p.cr*q.cr }

func (p pixel) vivid() pixel { return pixel{p.y, chromaWeight * p.cb, chromaWeight * p.cr, p.shown} }

// mean returns the average of the pixels that p is the sum of.
func (p pixel) mean() pixel {
	const least = 0.02 // weight, below which rounding errors would be magnified
	weight := p.shown
	if weight < least { // max is slower, as it must heed NaN
		weight = least
	}
	return p.times(1 / weight)
}

type patch = raster.Plane[pixel]

func sum(pixels []pixel) (total pixel) {
	for _, p := range pixels {
		total = total.plus(p)
	}
	return total
}

const (
	chromaWeight = 2   // beside brightness, which shadows and gloss disturb more
	faintest     = 2.5 // levels of contrast: fainter detail is mostly noise, and is not boosted
)

// A band is the range of sizes that counts as detail.
type band struct {
	perUnit        int     // pixels to a piece's size
	blur, contrast float64 // units round a pixel over which the mean and the contrast are taken
}

var (
	fineBand  = band{14, 0.19, 0.07} // finds most pieces; contrast is local, or what lies beside a piece would dim it
	evenBand  = band{14, 0.19, 0.25} // measures how much detail a print has
	broadBand = band{8, 0.6, 0.4}    // finds those with only clouds or shading
)

func (b band) radius(units float64) int { return int(units*float64(b.perUnit) + 0.5) }

// A filter keeps only the detail of pictures, which is what a piece and a lid share whatever the light. It takes away
// the local mean and divides by the local contrast, both measured over the shown pixels alone.
type filter struct {
	band
	sums, rows []pixel
}

// apply replaces a patch by its detail, whose mean square is near 1 where there is any.
func (f *filter) apply(p *patch) {
	f.sumWindows(p.Pix, p.W, p.H, f.radius(f.blur))
	sums := f.sums[:len(p.Pix)]
	for i, c := range p.Pix {
		if c.shown == 0 {
			sums[i] = pixel{}
			continue
		}
		d := c.mean().minus(sums[i].mean()).vivid()
		d.shown = c.shown
		p.Pix[i], sums[i] = d, pixel{y: d.dot(d) * c.shown, shown: c.shown}
	}
	f.sumWindows(sums, p.W, p.H, f.radius(f.contrast))
	for i, d := range p.Pix {
		if d.shown != 0 {
			gain := float32(math.Sqrt(float64(d.shown / (max(sums[i].mean().y, 0) + faintest*faintest))))
			p.Pix[i] = pixel{gain * d.y, gain * d.cb, gain * d.cr, d.shown}
		}
	}
}

// sumWindows sets f.sums to the sums of the pixels within a radius across and down.
func (f *filter) sumWindows(src []pixel, w, h, radius int) {
	// Rows has a row of zeros after its last, which stands for all those beyond the picture.
	if len(f.rows) < len(src)+w {
		f.sums, f.rows = make([]pixel, len(src)+w), make([]pixel, len(src)+w)
	}
	row := func(y int) []pixel {
		if y < 0 || y > h {
			y = h
		}
		return f.rows[y*w:][:w]
	}
	clear(row(h))
	for y := range h {
		sumAcross(row(y), src[y*w:][:w], radius)
	}
	above := row(h)
	for y := -radius; y < h; y++ {
		out := f.sums[max(y, 0)*w:][:w]
		entering, leaving, last := row(y + radius)[:len(out)], row(y - radius - 1)[:len(out)], above[:len(out)]
		for x := range out {
			out[x] = last[x].plus(entering[x]).minus(leaving[x])
		}
		above = out
	}
}

// sumAcross sets each of out to the sum of in within a radius.
func sumAcross(out, in []pixel, radius int) {
	running := sum(in[:min(radius, len(in))])
	for x := range out {
		if ahead := x + radius; uint(ahead) < uint(len(in)) {
			running = running.plus(in[ahead])
		}
		if behind := x - radius - 1; uint(behind) < uint(len(in)) {
			running = running.minus(in[behind])
		}
		out[x] = running
	}
}
