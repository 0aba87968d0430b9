package scans

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/render"
	"puzzler/internal/simulate/paint"
)

// A ground is the look of a Background.
type ground struct {
	colour rgb
	mottle float32 // standard deviation of its slow variation, in levels
	dust   rgb
	card   rgb // a colour of piece backs that one would scan on it
}

var (
	blueCard, brownCard = rgb{178, 189, 197}, rgb{203, 193, 176}

	grounds = map[Background]ground{
		Black: {rgb{27, 27, 27}, 1.5, rgb{200, 200, 195}, blueCard},
		Grey:  {rgb{78, 79, 82}, 2.5, rgb{205, 205, 200}, blueCard},
		White: {rgb{250, 250, 251}, 0.6, rgb{120, 115, 110}, brownCard},
		Paper: {rgb{208, 84, 138}, 2, rgb{205, 210, 210}, brownCard},
	}
)

// A painter draws one page.
type painter struct {
	*Puzzle
	page
	ground ground
	img    *image.RGBA
	rng    paint.Dice
}

// Page draws page i, counted from 0.
func (p *Puzzle) Page(i int) *image.RGBA {
	pt := painter{
		Puzzle: p, page: p.pages[i], ground: grounds[p.options.Background],
		img: image.NewRGBA(image.Rectangle{Max: p.pages[i].view.size}), rng: random(p.options.Seed, streamPage, i),
	}
	pt.paintGround()
	if p.options.Photo {
		pt.paintTable()
	}
	outlines := map[cell]geom.Polygon{}
	for _, piece := range pt.pieces {
		for _, c := range piece.lot {
			outlines[c] = p.worn(c)
			pt.paintShadow(outlines[c].Map(piece.pose.Homography().Then(pt.view.ground).Apply))
		}
	}
	for _, piece := range pt.pieces {
		for _, c := range piece.lot {
			pt.paintWall(piece, outlines[c])
		}
		pt.paintSeams(piece)
		for _, c := range piece.lot {
			pt.paintPiece(piece, outlines[c])
		}
	}
	pt.scatterDirt()
	pt.expose()
	return pt.img
}

func (pt *painter) row(y int) []uint8 { return pt.img.Pix[y*pt.img.Stride:][:pt.img.Stride] }

func (pt *painter) paintGround() {
	const run = 8 // pixels that share a colour, since the mottle is slow
	mottle, shift := clouds(), pt.rng.Between(0, textureSide)
	texels := 30 / pt.view.scale
	for y := range pt.view.size.Y {
		row := pt.row(y)
		for x := 0; x < len(row); x += 4 * run {
			pt.ground.colour.plus(pt.ground.mottle * mottle.smooth(float64(x/4)*texels+shift, float64(y)*texels)).store(row[x:])
			pixel := [4]uint8(row[x:])
			for i := x + 4; i < min(x+4*run, len(row)); i += 4 {
				*(*[4]uint8)(row[i:]) = pixel
			}
		}
	}
}

// paintTable paints wood wherever the sheet is not.
func (pt *painter) paintTable() {
	wood, grain := rgb{176, 132, 88}, fibres()
	sheet, toSheet := cover(rectangle(pt.size).Map(pt.view.ground.Apply), 0), pt.view.ground.Inverse()
	for y := range pt.view.size.Y {
		row := pt.row(y)
		for x := range pt.view.size.X {
			if paper := sheet.at(x, y); paper < 1 {
				at := toSheet.Apply(geom.Pt(float64(x), float64(y)))
				wood.times(1+0.09*grain.smooth(1.5*at.X, 45*at.Y)).mix(load(row[4*x:]), paper).store(row[4*x:])
			}
		}
	}
}

// scatterDirt adds specks and hairs, on pieces and background alike.
func (pt *painter) scatterDirt() {
	dc, rng, scale := render.On(pt.img), pt.rng, pt.view.scale
	count := func(density float64) int { return int(density*pt.size.X*pt.size.Y + rng.Float64()) }
	anywhere := func() geom.Point {
		return geom.Pt(rng.Between(0, float64(pt.view.size.X)), rng.Between(0, float64(pt.view.size.Y)))
	}
	for range count(pt.options.Noise.Dust) {
		colour := pt.ground.dust
		if rng.IntN(3) == 0 {
			colour = rgb{55, 52, 50}
		}
		at, radius := anywhere(), scale*0.0022*(0.7+rng.ExpFloat64())
		render.Ellipse(dc, at, geom.Pt(radius*rng.Between(0.7, 1.4), radius), render.Translucent(colour, rng.Between(0.2, 0.9)))
	}
	for range count(pt.options.Noise.Hairs) {
		hair, heading, curl := []geom.Point{anywhere()}, rng.Between(0, 2*math.Pi), 0.0
		for range 10 + rng.IntN(50) {
			curl = 0.9*curl + 0.04*rng.NormFloat64()
			heading += curl
			hair = append(hair, hair[len(hair)-1].Add(geom.Polar(heading).Mul(0.02*scale)))
		}
		render.Polyline(dc, hair, render.Translucent(pt.ground.dust, rng.Between(0.4, 0.8)), 0.005*scale)
	}
}

// expose applies the uneven light and the sensor's noise.
func (pt *painter) expose() {
	noise, size := pt.options.Noise, pt.view.size
	// Light falls off towards one side and towards the edges, and is the product of a factor for each axis.
	falloff := func(n int, towards float64) []float32 {
		gains := make([]float32, n)
		for i := range gains {
			t := 2*float64(i)/float64(n) - 1
			loss := 0.35*(math.Abs(towards)+towards*t) + 0.3*t*t
			gains[i] = float32(math.Pow(1-noise.UnevenLight, loss/1.6))
		}
		return gains
	}
	across, down := falloff(size.X, pt.view.dimmest.X), falloff(size.Y, pt.view.dimmest.Y)
	sensor, grain := speckle(), float32(noise.Grain)
	for y, rowGain := range down {
		row, shiftX, shiftY := pt.row(y), pt.rng.IntN(textureSide), pt.rng.IntN(textureSide)
		for x, gain := range across {
			pixel := row[4*x : 4*x+4]
			load(pixel).times(gain * rowGain).plus(grain * sensor.at(x+shiftX, shiftY)).store(pixel)
		}
	}
}
