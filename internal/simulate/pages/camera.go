package pages

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

// spoil adds what lies between a page and its picture. It changes its input.
func spoil(d dice, p *raster.Float, pitch float64, screen bool) *raster.Gray {
	if screen && d.Chance(0.75) {
		if d.Chance(0.25) {
			texture(d, p, pitch*d.Between(0.05, 0.6), d.Between(0.02, 0.1))
		}
		return compress(d, raster.Map(blur(p, d.Sometimes(0.5, d.Between(0.3, 0.7))), raster.Byte), 0.4)
	}
	texture(d, p, pitch*d.AnyScale(0.06, 1), d.AnyScale(0.005, 0.07))
	for range int(d.Sometimes(0.35, d.Between(1, 5))) {
		shadow(d, p, pitch)
	}
	sigma := min(pitch*d.AnyScale(0.01, 0.075), pitch*0.11-0.8)
	p = blur(p, sigma)
	if d.Chance(0.15) {
		p = smear(p, geom.Polar(d.Between(0, math.Pi)).Mul(pitch*d.Between(0.02, 0.06)))
	}
	if d.Chance(0.05) || screen && d.Chance(0.4) {
		ripple(d, p, pitch)
	}
	if d.Chance(0.3) { // phones sharpen
		amount := float32(d.Between(0.3, 1.3))
		for i, v := range raster.BoxBlur(p, 1+d.IntN(2)).Pix {
			p.Pix[i] += amount * (p.Pix[i] - v)
		}
	}
	gain := d.Between(0.3, 1.05)
	expose(d, p, gain, d.Between(0, 240*(1.06-gain)), gain*d.AnyScale(0.7, 7))
	return compress(d, raster.Map(p, raster.Byte), 0.5)
}

// texture varies the brightness by a share, over patches of the given size in pixels.
func texture(d dice, p *raster.Float, size, share float64) {
	across, down := 1/max(size, 1), 1/max(size*d.AnyScale(0.5, 4), 1)
	if d.Chance(0.5) {
		across, down = down, across
	}
	patches := raster.New[float32](int(float64(p.W)*across)+2, int(float64(p.H)*down)+2)
	for i := range patches.Pix {
		patches.Pix[i] = float32(1 + d.about(share))
	}
	for y := range p.H {
		row := p.Row(y)
		for x := range row {
			row[x] *= raster.Sample(patches, geom.Pt(float64(x)*across, float64(y)*down))
		}
	}
}

// ripple adds the moiré of a photographed screen, or the dots of a printer's tint.
func ripple(d dice, p *raster.Float, pitch float64) {
	wave := geom.Polar(d.Sometimes(0.6, d.Between(0, math.Pi)) + d.about(0.1)).Mul(2 * math.Pi / max(2.2, pitch*d.AnyScale(0.06, 0.5)))
	depth := d.AnyScale(0.02, 0.13)
	crossing := d.Sometimes(0.6, depth)
	for i := range p.Pix {
		at := geom.Pt(float64(i%p.W), float64(i/p.W))
		p.Pix[i] *= float32(1 + depth*math.Sin(at.Dot(wave)) + crossing*math.Sin(at.Cross(wave)))
	}
}

// shadow darkens one side of a line, or only the line itself as a crease does.
func shadow(d dice, p *raster.Float, pitch float64) {
	through := geom.Pt(d.Float64()*float64(p.W), d.Float64()*float64(p.H))
	normal, depth := geom.Polar(d.Between(0, 2*math.Pi)).Mul(1/(pitch*d.AnyScale(0.05, 1.5))), d.Between(0.1, 0.5)
	recovery := d.Sometimes(0.4, d.Between(0.1, 1))
	for y := range p.H {
		row := p.Row(y)
		for x := range row {
			if t := geom.Pt(float64(x), float64(y)).Sub(through).Dot(normal); t > 0 {
				row[x] *= float32(1 - depth*min(t, 1)/(1+recovery*t))
			}
		}
	}
}

// blur is Gaussian, with sigma in pixels.
func blur(p *raster.Float, sigma float64) *raster.Float {
	const widestPass = 0.55 // variance of one 3-tap pass, px²
	passes := math.Ceil(sigma * sigma / widestPass)
	side := float32(sigma * sigma / passes / 2)
	out := raster.New[float32](p.W, p.H)
	for range int(passes) {
		for _, step := range []int{1, p.W} {
			copy(out.Pix, p.Pix)
			before, at, after := p.Pix, p.Pix[step:], p.Pix[2*step:]
			for i, v := range after {
				out.Pix[i+step] += side * (before[i] + v - 2*at[i])
			}
			p, out = out, p
		}
	}
	return p
}

// smear is the blur of a camera that moves by reach either way.
func smear(p *raster.Float, reach geom.Point) *raster.Float {
	out := raster.New[float32](p.W, p.H)
	for i, v := range p.Pix {
		at := geom.Pt(float64(i%p.W), float64(i/p.W))
		out.Pix[i] = (v + raster.Sample(p, at.Add(reach)) + raster.Sample(p, at.Sub(reach))) / 3
	}
	return out
}

// expose scales the levels and adds noise with the given standard deviation.
func expose(d dice, p *raster.Float, gain, lift, noise float64) {
	const spread = 104.5 // of the difference of two random bytes
	for i, v := range p.Pix {
		bits := d.Uint32()
		p.Pix[i] = v*float32(gain) + float32(lift) + float32(int(bits&255)-int(bits>>24))*float32(noise/spread)
	}
}

// compress passes a plane through JPEG, with the given probability.
func compress(d dice, p *raster.Gray, probability float64) *raster.Gray {
	if !d.Chance(probability) {
		return p
	}
	return raster.Luma(paint.Compressed(raster.Image(p), 45+d.IntN(50)), 1)
}
