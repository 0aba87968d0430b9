package tables

import (
	"math"
	"math/rand/v2"
)

// rgb is a colour as a camera encodes it, 0 to 1 a channel.
type rgb [3]float64

func grey(v float64) rgb { return rgb{v, v, v} }

func (c rgb) scale(k float64) rgb { return rgb{c[0] * k, c[1] * k, c[2] * k} }
func (c rgb) times(d rgb) rgb     { return rgb{c[0] * d[0], c[1] * d[1], c[2] * d[2]} }
func (c rgb) luma() float64       { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

func (c rgb) mix(d rgb, t float64) rgb {
	return rgb{c[0] + t*(d[0]-c[0]), c[1] + t*(d[1]-c[1]), c[2] + t*(d[2]-c[2])}
}

// A paint gives the colour at (x, y) millimetres, averaged over a pixel that is pixel millimetres wide.
type paint func(x, y, pixel float64) rgb

func clamp01(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

// covered is the part of a pixel that lies inside a shape, given its centre's signed distance from it.
func covered(distance, pixel float64) float64 { return clamp01(0.5 - distance/pixel) }

// stroked is the part of a pixel that a line of the given width, just inside a shape's edge, covers.
func stroked(distance, width, pixel float64) float64 {
	return covered(distance, pixel) - covered(distance+width, pixel)
}

// hash is a fixed random number in [0, 1) for each lattice point.
func hash(x, y int) float64 {
	h := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA77
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>12) * 0x297A2D39
	return float64(h>>8) / (1 << 24)
}

// noise varies smoothly between -1 and 1, in blotches about one unit wide.
func noise(x, y float64) float64 {
	fx, fy := math.Floor(x), math.Floor(y)
	i, j := int(fx), int(fy)
	u, v := x-fx, y-fy
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	top := hash(i, j)*(1-u) + hash(i+1, j)*u
	bottom := hash(i, j+1)*(1-u) + hash(i+1, j+1)*u
	return 2*(top*(1-v)+bottom*v) - 1
}

// dice draws the random choices of a scene.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 81))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
func (d dice) within(limit float64) float64      { return d.between(-limit, limit) }
func (d dice) chance(p float64) bool             { return d.Float64() < p }
func (d dice) colour() rgb                       { return rgb{d.Float64(), d.Float64(), d.Float64()} }

// mostlyLow is between low and high, and in the lower quarter half of the time.
func (d dice) mostlyLow(low, high float64) float64 {
	t := d.Float64()
	return low + (high-low)*t*t
}

// blend is a random mixture of two of the colours.
func (d dice) blend(colours []rgb) rgb {
	return colours[d.IntN(len(colours))].mix(colours[d.IntN(len(colours))], d.Float64())
}
