package scans

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/render"
	"puzzler/internal/simulate/paint"
)

// maxArtworkPixels bounds the printed picture. A large puzzle's is enlarged from it.
const maxArtworkPixels = 6_000_000

// Heights in the picture, from 0 at the top to 1.
const (
	waterline = 0.62
	nearShore = 0.80
)

// A landscape is the picture on the box: balloons over a mountain lake. The
// top left is plain sky, in which only shape tells pieces apart.
// Lengths are fractions of the picture's height.
type landscape struct {
	img    *image.RGBA
	dc     *render.Canvas
	rng    paint.Dice
	width  float64
	pixels float64 // to the picture's height
	shift  float64 // into the textures, so that each seed has its own scenery
}

func paintArtwork(o Options) *image.RGBA {
	scale := min(o.PieceSize, math.Sqrt(maxArtworkPixels/float64(o.Rows*o.Cols)))
	img := image.NewRGBA(image.Rect(0, 0, int(scale*float64(o.Cols))+1, int(scale*float64(o.Rows))+1))
	l := landscape{
		img: img, rng: random(o.Seed, streamArtwork, 0),
		width: float64(o.Cols) / float64(o.Rows), pixels: scale * float64(o.Rows),
	}
	l.shift = l.rng.Between(0, textureSide)
	l.dc = render.Scaled(img, l.pixels)

	l.sky()
	l.mountains(0, 0.42, 0.075, rgb{128, 124, 178}, true)
	l.mountains(1, 0.52, 0.035, rgb{84, 108, 156}, false)
	l.mountains(2, 0.585, 0.014, rgb{58, 112, 112}, false)
	for range int(130 * l.width) {
		l.pine(geom.Pt(l.rng.Between(0, l.width), waterline), l.rng.Between(0.02, 0.055))
	}
	l.lake()
	l.meadow()
	l.balloon(geom.Pt(0.56*l.width, 0.20), 0.095, rgb{226, 62, 56}, rgb{252, 206, 72}, rgb{250, 240, 222})
	l.balloon(geom.Pt(0.86*l.width, 0.13), 0.055, rgb{22, 150, 140}, rgb{250, 240, 222})
	l.balloon(geom.Pt(0.37*l.width, 0.36), 0.035, rgb{150, 70, 170}, rgb{250, 160, 60})
	return img
}

func (l *landscape) noise(x, y float64) float64 {
	return float64(clouds().smooth(x+l.shift, y+l.shift))
}

// fill recolours the pixels between a skyline and a level bottom. Shade is given the old colour.
func (l *landscape) fill(top func(x float64) float64, bottom float64, shade func(x, y float64, old rgb) rgb) {
	tops := make([]float64, l.img.Rect.Dx())
	for px := range tops {
		tops[px] = top(float64(px)/l.pixels) * l.pixels
	}
	for py := range min(l.img.Rect.Dy(), int(bottom*l.pixels)+1) {
		for px, first := range tops {
			if covered := float64(py) + 1 - first; covered > 0 {
				pixel := l.img.Pix[py*l.img.Stride+4*px:]
				old := load(pixel)
				old.mix(shade(float64(px)/l.pixels, float64(py)/l.pixels, old), float32(min(1, covered))).store(pixel)
			}
		}
	}
}

func blend(from, to, v float64) float32 { return float32(smoothstep(from, to, v)) }

func (l *landscape) sky() {
	sun := geom.Pt(0.76*l.width, 0.31)
	l.fill(func(float64) float64 { return 0 }, waterline, func(x, y float64, _ rgb) rgb {
		colour := rgb{86, 150, 220}.mix(rgb{255, 206, 160}, blend(0.16, 0.52, y))
		away := math.Sqrt(sun.Dist2(geom.Pt(x, y)))
		colour = colour.mix(rgb{255, 222, 160}, 0.8*blend(0.34, 0, away)).mix(rgb{255, 246, 208}, blend(0.052, 0.046, away))
		if weather := blend(0.35*l.width, 0.7*l.width, x+0.8*y*y); weather > 0 {
			density := l.noise(150*x, 480*y)
			cloud := rgb{250, 238, 230}.mix(rgb{222, 170, 176}, blend(-0.4, 0.9, density-l.noise(150*x, 480*y+9)))
			colour = colour.mix(cloud, 0.85*weather*blend(0.2, 1.3, density))
		}
		return colour
	})
}

func (l *landscape) mountains(layer, height, relief float64, rock rgb, snowy bool) {
	ridge := func(x float64) float64 {
		peaks := math.Abs(math.Sin(4.4*x+l.shift+2*layer)) + 0.5*math.Abs(math.Sin(10.3*x+2*l.shift))
		return height + relief*(1.3*(peaks-1)+0.3*l.noise(260*x, 97*layer))
	}
	l.fill(ridge, waterline, func(x, y float64, _ rgb) rgb {
		u, v := 520*x+90*l.noise(60*x, 110*y)/8, 330*y+131*layer
		lit := blend(-0.5, 0.5, l.noise(u, v)-l.noise(u+7, v-2))
		colour := rock.times(0.86).mix(rock.mix(rgb{255, 196, 150}, 0.24), lit)
		if snowy {
			snow := rgb{186, 192, 230}.mix(rgb{252, 236, 226}, lit)
			colour = colour.mix(snow, blend(height+0.004, height-0.004, y+0.022*l.noise(u+200, v)))
		}
		return colour.mix(rgb{226, 196, 190}, 0.45*blend(height, height+0.2, y))
	})
}

func (l *landscape) lake() {
	l.fill(func(float64) float64 { return waterline }, nearShore+0.1, func(x, y float64, _ rgb) rgb {
		depth, wave := y-waterline, l.noise(300*x, 5200*y)
		mirrored := geom.Pt(max(0, min(l.width, x+0.05*depth*wave)), max(0, waterline-0.002-1.7*depth))
		return sample(l.img, mirrored.Mul(l.pixels)).mix(rgb{40, 116, 160}, 0.3+float32(depth)).plus(float32(4 * wave))
	})
}

func (l *landscape) meadow() {
	shore := func(x float64) float64 { return nearShore + 0.035*math.Sin(3.1*x+l.shift) + 0.004*l.noise(300*x, 40) }
	l.fill(shore, 1.1, func(x, y float64, _ rgb) rgb {
		grass := rgb{150, 178, 70}.mix(rgb{62, 128, 62}, blend(-1.5, 1.5, l.noise(170*x, 520*y)+8*(y-0.9)))
		return grass.times(1 + 0.08*fibres().smooth(900*x, 160*y))
	})
	for _, across := range []float64{0.03, 0.12, 0.075, 0.9, 0.965} {
		x := across * l.width
		l.pine(geom.Pt(x, shore(x)+0.04), l.rng.Between(0.2, 0.33))
	}
	petals := []rgb{{232, 66, 60}, {252, 212, 70}, {246, 240, 232}, {160, 104, 208}, {244, 140, 176}}
	count := int(700 * l.width)
	for i := range count {
		near := float64(i) / float64(count) // Far flowers first, so that near ones cover them.
		x := l.rng.Between(0, l.width)
		at := geom.Pt(x, shore(x)+0.02+near*near*(1-shore(x)))
		drift := int(math.Abs(2*l.noise(90*at.X, 200*at.Y) + l.rng.NormFloat64()))
		l.flower(at, (0.002+0.009*near*near)*l.rng.Between(0.7, 1.3), petals[drift%len(petals)])
	}
}

func (l *landscape) flower(at geom.Point, radius float64, colour rgb) {
	const petals = 5
	var head geom.Polygon
	turn := l.rng.Between(0, 2*math.Pi)
	for i := range 6 * petals {
		angle := 2 * math.Pi * float64(i) / (6 * petals)
		head = append(head, at.Add(geom.Polar(angle+turn).Mul(radius*(0.5+0.5*math.Abs(math.Sin(petals*angle/2))))))
	}
	render.Fill(l.dc, head, colour.times(float32(l.rng.Between(0.88, 1))))
	render.Ellipse(l.dc, at, geom.Pt(radius, radius).Mul(0.27), rgb{214, 150, 40})
}

func (l *landscape) pine(foot geom.Point, height float64) {
	const tiers = 7
	green := rgb{44, 98, 74}.times(float32(l.rng.Between(0.85, 1.25)))
	at := func(x, y float64) geom.Point { return foot.Add(geom.Pt(x, -y).Mul(height)) }
	render.Fill(l.dc, []geom.Point{at(-0.02, 0), at(0, 0.6), at(0.02, 0)}, rgb{104, 74, 56})
	for tier := range tiers {
		t := float64(tier) / tiers
		hem, reach := 0.08+0.85*t, 0.21*(1-t)*l.rng.Between(0.85, 1.15)+0.015
		tip := at(0, min(1, hem+0.3))
		render.Fill(l.dc, []geom.Point{at(-reach, hem), tip, at(reach, hem), at(0, hem+0.03)}, green.times(float32(0.9+0.25*t)))
		render.Fill(l.dc, []geom.Point{at(0.25*reach, hem+0.025), tip, at(reach, hem)}, green.mix(rgb{190, 190, 90}, 0.3))
	}
}

func (l *landscape) balloon(centre geom.Point, radius float64, stripes ...rgb) {
	const gores, steps = 9, 40
	at := func(x, y float64) geom.Point { return centre.Add(geom.Pt(x, y).Mul(radius)) }
	// A seam runs from the crown to the mouth: a sphere above, drawn in to a cone below.
	seam := func(gore, step int) geom.Point {
		angle := 0.93 * math.Pi * float64(step) / steps
		sag := max(0, angle-math.Pi/2)
		return at(-math.Cos(math.Pi*float64(gore)/gores)*math.Sin(angle), -math.Cos(angle)+0.1*math.Pow(sag, 4))
	}
	for _, side := range []float64{-1, 1} {
		render.Polyline(l.dc, []geom.Point{at(0.2*side, 1.28), at(0.12*side, 1.6)}, rgb{92, 70, 60}, 0.02*radius*l.pixels)
	}
	render.Fill(l.dc, []geom.Point{at(-0.15, 1.58), at(0.15, 1.58), at(0.12, 1.8), at(-0.12, 1.8)}, rgb{150, 100, 58})
	for gore := range gores {
		var panel geom.Polygon
		for step := range steps + 1 {
			panel = append(panel, seam(gore, step))
		}
		for step := steps; step > 0; step-- {
			panel = append(panel, seam(gore+1, step))
		}
		render.Fill(l.dc, panel, stripes[gore%len(stripes)].times(0.72+0.28*blend(-1, 6, float64(gore))))
	}
}
