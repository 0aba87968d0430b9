package tables

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// A light is how a table is lit. Lengths are millimetres on the table.
type light struct {
	cast           paint.RGB // how white paper looks
	slopeX, slopeY float64   // change in brightness per millimetre
	shadow         func(x, y float64) float64
	shade          paint.RGB // what full shadow multiplies by
	glare          func(x, y float64) float64
	sheen          func(x, y float64) float64 // light that the varnish adds, as a fraction of the paper's
}

// casts are the colours of light that a camera's white balance leaves. Any two are mixed.
var casts = []paint.RGB{
	rgb(1, 1, 1), rgb(1, 1, 1), rgb(1, 1, 1), rgb(1, 0.97, 0.9),
	rgb(1, 0.8, 0.55), rgb(1, 0.7, 0.38), // filament lamps
	rgb(0.7, 0.83, 1), rgb(0.56, 0.75, 1), // shade and dusk
	rgb(1, 0.75, 0.85), rgb(0.95, 1, 0.8), rgb(0.8, 1, 0.85), // tubes and cheap LEDs
}

// randomLight lights a table that reaches about radius from its centre.
func randomLight(d paint.Dice, radius float64) light {
	l := light{
		cast:   d.Blend(casts).Scale(1.02 - d.MostlyLow(0, 0.65)),
		slopeX: d.Within(0.18) / max(radius, 100), slopeY: d.Within(0.18) / max(radius, 100),
	}
	if d.Chance(0.15) { // as a camera exposes for a dark table
		l.cast = d.Blend(casts).Scale(1 + d.MostlyLow(0, 0.25))
	}
	if d.Chance(0.4) {
		l.shade = paint.Grey(d.Between(0.5, 0.95)).Times(d.Blend(casts))
		l.shadow = randomShadow(d, radius)
	}
	if d.Chance(0.3) {
		l.glare = randomGlare(d, radius)
	} else if d.Chance(0.25) {
		l.sheen = randomSheen(d, radius)
	}
	return l
}

// randomShadow is the wavy edge of something large, or the fingers of a hand.
func randomShadow(d paint.Dice, radius float64) func(x, y float64) float64 {
	sin, cos := math.Sincos(d.Within(math.Pi))
	offset, soft, shift := d.Within(0.6*radius), d.MostlyLow(2, 30), d.Within(500)
	fingers, spacing := d.Chance(0.35), d.Between(30, 70)
	return func(x, y float64) float64 {
		distance := x*cos + y*sin + 14*paint.Noise(geom.Pt(x/60+shift, y/60)) - offset
		if fingers {
			distance = max(math.Abs(math.Remainder(distance, spacing))-spacing/4, math.Abs(distance)-2*spacing)
		}
		return paint.Covered(distance, soft)
	}
}

// randomGlare is a lamp's reflection, made grainy by the cards' linen finish.
func randomGlare(d paint.Dice, radius float64) func(x, y float64) float64 {
	cx, cy := d.Within(0.7*radius), d.Within(0.7*radius)
	rx, ry := d.Between(15, 90), d.Between(15, 90)
	strength, grain := d.Between(0.25, 0.9), d.MostlyLow(0, 0.35)
	ripple, shift := d.MostlyLow(0, 0.4), d.Within(500)
	return func(x, y float64) float64 {
		u, v := (x-cx)/rx, (y-cy)/ry
		falloff := 1 / (1 + u*u + v*v)
		return paint.Clamp(strength * falloff * falloff * (1 + grain*paint.Noise(geom.Pt(x, y)) + ripple*paint.Noise(geom.Pt(x/12+shift, y/20))))
	}
}

// randomSheen is the reflection of a window or a strip light: a band with a soft or a sharp edge, on a smooth or a ribbed finish.
func randomSheen(d paint.Dice, radius float64) func(x, y float64) float64 {
	sin, cos := math.Sincos(d.Within(math.Pi))
	offset, halfWidth, soft := d.Within(0.5*radius), d.Between(5, 70), d.MostlyLow(3, 60)
	strength, grain, ribs := d.MostlyLow(0.15, 1.6), d.MostlyLow(0, 0.7), geom.Pt(d.Between(0.2, 1.3), d.Between(0.2, 1.3))
	return func(x, y float64) float64 {
		return strength * paint.Covered(math.Abs(x*cos+y*sin-offset)-halfWidth, soft) * (1 + grain*paint.Noise(geom.Pt(x*ribs.X, y*ribs.Y)))
	}
}

// withSheen adds light as it adds in the world, before the camera's gamma of about 2. That pales ink far more than paper.
func withSheen(c paint.RGB, sheen float64) paint.RGB {
	exposure := 1 / (1 + sheen*0.8) // The camera makes up for most of it.
	add := func(v float64) float64 { return math.Sqrt((v*v + sheen) * exposure) }
	return rgb(add(c.R), add(c.G), add(c.B))
}

func (l *light) shine(c paint.RGB, x, y float64) paint.RGB {
	if l.sheen != nil {
		c = withSheen(c, l.sheen(x, y))
	}
	c = c.Times(l.cast).Scale(max(0.5, 1+l.slopeX*x+l.slopeY*y))
	if l.shadow != nil {
		c = c.Times(paint.Grey(1).Mix(l.shade, l.shadow(x, y)))
	}
	if l.glare != nil {
		c = c.Mix(l.cast.Mix(paint.Grey(1), 0.4).Scale(1.1), l.glare(x, y))
	}
	return c
}
