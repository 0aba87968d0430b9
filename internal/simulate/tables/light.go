package tables

import (
	"math"

	"puzzler/internal/geom"
)

// A light is how a table is lit. Lengths are millimetres on the table.
type light struct {
	cast           rgb     // how white paper looks
	slopeX, slopeY float64 // change in brightness per millimetre
	shadow         func(x, y float64) float64
	shade          rgb // what full shadow multiplies by
	glare          func(x, y float64) float64
	sheen          func(x, y float64) float64 // light that the varnish adds, as a fraction of the paper's
}

// casts are the colours of light that a camera's white balance leaves. Any two are mixed.
var casts = []rgb{
	{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 0.97, 0.9},
	{1, 0.8, 0.55}, {1, 0.7, 0.38}, // filament lamps
	{0.7, 0.83, 1}, {0.56, 0.75, 1}, // shade and dusk
	{1, 0.75, 0.85}, {0.95, 1, 0.8}, {0.8, 1, 0.85}, // tubes and cheap LEDs
}

// randomLight lights a table that reaches about radius from its centre.
func randomLight(d dice, radius float64) light {
	l := light{
		cast:   d.blend(casts).scale(1.02 - d.mostlyLow(0, 0.65)),
		slopeX: d.within(0.18) / max(radius, 100), slopeY: d.within(0.18) / max(radius, 100),
	}
	if d.chance(0.15) { // as a camera exposes for a dark table
		l.cast = d.blend(casts).scale(1 + d.mostlyLow(0, 0.25))
	}
	if d.chance(0.4) {
		l.shade = grey(d.between(0.5, 0.95)).times(d.blend(casts))
		l.shadow = randomShadow(d, radius)
	}
	if d.chance(0.3) {
		l.glare = randomGlare(d, radius)
	} else if d.chance(0.25) {
		l.sheen = randomSheen(d, radius)
	}
	return l
}

// randomShadow is the wavy edge of something large, or the fingers of a hand.
func randomShadow(d dice, radius float64) func(x, y float64) float64 {
	sin, cos := math.Sincos(d.within(math.Pi))
	offset, soft, shift := d.within(0.6*radius), d.mostlyLow(2, 30), d.within(500)
	fingers, spacing := d.chance(0.35), d.between(30, 70)
	return func(x, y float64) float64 {
		distance := x*cos + y*sin + 14*noise(x/60+shift, y/60) - offset
		if fingers {
			distance = max(math.Abs(math.Remainder(distance, spacing))-spacing/4, math.Abs(distance)-2*spacing)
		}
		return covered(distance, soft)
	}
}

// randomGlare is a lamp's reflection, made grainy by the cards' linen finish.
func randomGlare(d dice, radius float64) func(x, y float64) float64 {
	cx, cy := d.within(0.7*radius), d.within(0.7*radius)
	rx, ry := d.between(15, 90), d.between(15, 90)
	strength, grain := d.between(0.25, 0.9), d.mostlyLow(0, 0.35)
	ripple, shift := d.mostlyLow(0, 0.4), d.within(500)
	return func(x, y float64) float64 {
		u, v := (x-cx)/rx, (y-cy)/ry
		falloff := 1 / (1 + u*u + v*v)
		return clamp01(strength * falloff * falloff * (1 + grain*noise(x, y) + ripple*noise(x/12+shift, y/20)))
	}
}

// randomSheen is the reflection of a window or a strip light: a band with a soft or a sharp edge, on a smooth or a ribbed finish.
func randomSheen(d dice, radius float64) func(x, y float64) float64 {
	sin, cos := math.Sincos(d.within(math.Pi))
	offset, halfWidth, soft := d.within(0.5*radius), d.between(5, 70), d.mostlyLow(3, 60)
	strength, grain, ribs := d.mostlyLow(0.15, 1.6), d.mostlyLow(0, 0.7), geom.Pt(d.between(0.2, 1.3), d.between(0.2, 1.3))
	return func(x, y float64) float64 {
		return strength * covered(math.Abs(x*cos+y*sin-offset)-halfWidth, soft) * (1 + grain*noise(x*ribs.X, y*ribs.Y))
	}
}

// withSheen adds light as it adds in the world, before the camera's gamma of about 2. That pales ink far more than paper.
func withSheen(c rgb, sheen float64) rgb {
	exposure := 1 / (1 + sheen*0.8) // The camera makes up for most of it.
	for k, v := range c {
		c[k] = math.Sqrt((v*v + sheen) * exposure)
	}
	return c
}

func (l *light) shine(c rgb, x, y float64) rgb {
	if l.sheen != nil {
		c = withSheen(c, l.sheen(x, y))
	}
	c = c.times(l.cast).scale(max(0.5, 1+l.slopeX*x+l.slopeY*y))
	if l.shadow != nil {
		c = c.times(grey(1).mix(l.shade, l.shadow(x, y)))
	}
	if l.glare != nil {
		c = c.mix(l.cast.mix(grey(1), 0.4).scale(1.1), l.glare(x, y))
	}
	return c
}
