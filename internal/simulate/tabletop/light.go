package tabletop

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// view is where the camera is.
type view struct {
	toPicture, toTable geom.Homography // the table's origin is at the picture's centre
	pieceSize          float64         // px, there
	below              geom.Point      // the point of the table under the camera
	altitude           float64         // pieces
}

func newView(d paint.Dice, o Options) view {
	const focal = 0.63 // diagonals of the whole photo: a phone's main camera
	size := geom.Pt(float64(o.Width), float64(o.Height))
	distance := focal * size.Len() / o.PieceSize * max(o.Cropped, 1)
	sin, cos := math.Sincos(o.Tilt)
	away := geom.NewRigid(d.Within(0.3)+math.Pi/2*d.Sometimes(0.2, float64(d.IntN(4))), geom.Point{})
	lean := geom.Homography{1, 0, 0, 0, cos, 0, 0, -sin / distance, 1}
	toPicture := away.Homography().Then(lean).Then(away.Inverse().Homography()).Then(geom.Scaling(o.PieceSize, size.Mul(0.5)))
	below := away.Inverse().Apply(geom.Pt(0, sin*distance)).Add(d.Offset(size.Len() / o.PieceSize * max(o.Cropped-1, 0) / 3))
	return view{toPicture, toPicture.Inverse(), o.PieceSize, below, distance * cos}
}

// parallax returns how far the foot of something one unit high seems to lie from its top.
func (v view) parallax(at geom.Point) geom.Point { return v.below.Sub(at).Mul(1 / v.altitude) }

// light is how the table is lit.
type light struct {
	shadowFall  geom.Point // for each unit of height
	shadowBlur  float64    // likewise
	shadowDepth float64    // from 0 to 1
	shadowTint  paint.RGB  // what full shadow multiplies by
	brightness  paint.Paint
	glare       paint.Field
	glareColour paint.RGB
}

var lamps = []paint.RGB{{R: 1, G: 1, B: 1}, {R: 1, G: 1, B: 1}, {R: 1, G: 0.95, B: 0.85}, {R: 1, G: 0.8, B: 0.58}, {R: 0.8, G: 0.88, B: 1}}

// newLight lights a table that reaches about radius from its centre.
func newLight(d paint.Dice, o Options, radius float64) light {
	l := light{
		shadowFall: d.Direction().Mul(d.MostlyLow(0.05, 1.5)), shadowBlur: d.Between(0.1, 0.8), shadowDepth: d.Sometimes(0.88, d.Between(0.2, 1)),
		shadowTint: d.Blend(lamps).Scale(d.Between(0.1, 0.45)), glareColour: d.Blend(lamps),
	}
	if o.Outlined {
		l.shadowFall, l.shadowDepth = l.shadowFall.Unit().Mul(d.Between(0.3, 0.7)), d.Between(0.5, 1)
	}
	l.brightness = paint.Flat(d.Blend(lamps).Scale(1.05-d.MostlyLow(0, 0.45))).Mottled(d.Blotches(2*radius, 2*radius, 0), d.MostlyLow(0, 0.3))
	if o.Shade > 0 { // of a hand, the phone or a chair
		l.brightness = l.brightness.Mottled(d.Islands(radius*d.Between(0.4, 1.5), 0.1, d.AnyScale(0.03, 0.6)), -o.Shade)
	}
	centre, reach := d.Offset(0.6*radius), radius*d.Between(0.3, 0.9)
	grain, graininess := d.Blotches(d.AnyScale(0.03, 0.6), 0.03, 0), d.MostlyLow(0, 0.5)
	l.glare = func(at geom.Point, pixel float64) float64 {
		if o.Glare == 0 {
			return 0
		}
		falloff := 1 / (1 + at.Dist2(centre)/(reach*reach))
		return o.Glare * falloff * falloff * (1 + graininess*grain(at, pixel))
	}
	return l
}

// shine lights the finished canvas.
func (c *canvas) shine() {
	for i, colour := range c.colours.Pix {
		at, pixel := c.toTable.Apply(geom.Pt(float64(i%c.colours.W), float64(i/c.colours.W))), 1/c.pieceSize
		c.colours.Pix[i] = colour.Times(c.brightness(at, pixel)).Mix(c.glareColour, paint.Clamp(float64(c.glosses.Pix[i])*c.glare(at, pixel)))
	}
}
