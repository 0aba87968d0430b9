package paint

import (
	"math"

	"puzzler/internal/geom"
)

// Hash is a fixed random number in [0, 1) for each lattice point.
func Hash(x, y int) float64 {
	h := uint32(x)*0x9E3779B1 ^ uint32(y)*0x85EBCA77
	h = (h ^ h>>15) * 0x2C1B3C6D
	h = (h ^ h>>12) * 0x297A2D39
	return float64(h>>8) / (1 << 24)
}

// Noise is value noise: it varies smoothly between -1 and 1, in blotches about one unit wide.
func Noise(p geom.Point) float64 {
	fx, fy := math.Floor(p.X), math.Floor(p.Y)
	i, j := int(fx), int(fy)
	u, v := p.X-fx, p.Y-fy
	u, v = u*u*(3-2*u), v*v*(3-2*v)
	top := Hash(i, j)*(1-u) + Hash(i+1, j)*u
	bottom := Hash(i, j+1)*(1-u) + Hash(i+1, j+1)*u
	return 2*(top*(1-v)+bottom*v) - 1
}

// A Field gives a number at a point, averaged over a pixel of the given width.
type Field func(at geom.Point, pixel float64) float64

// Blotches returns noise of the given length and width, with finer octaves that are each roughness times as strong.
func (d Dice) Blotches(along, across, roughness float64) Field {
	const faint = 0.04 // an octave that would not show
	frame, octave := d.frame(along, across), geom.Polar(1).Mul(2.3)
	return func(at geom.Point, pixel float64) (sum float64) {
		p, size := frame(at), across
		for weight := 1.0; weight > faint; weight *= roughness {
			if size < pixel { // A pixel averages finer detail away.
				return sum + weight*size/pixel*Noise(p)
			}
			sum += weight * Noise(p)
			p, size = p.Turn(octave), size/2.3
		}
		return sum
	}
}

// Mottled returns a paint whose brightness a field varies by the given share.
func (p Paint) Mottled(by Field, share float64) Paint {
	return func(at geom.Point, pixel float64) RGB { return p(at, pixel).Scale(1 + share*by(at, pixel)) }
}

// Under returns the paint with another over it, wherever a field from 0 to 1 says.
func (p Paint) Under(top Paint, where Field) Paint {
	return func(at geom.Point, pixel float64) RGB {
		switch cover := where(at, pixel); {
		case cover <= 0:
			return p(at, pixel)
		case cover >= 1:
			return top(at, pixel)
		default:
			return p(at, pixel).Mix(top(at, pixel), cover)
		}
	}
}

// Faded returns the field times an opacity.
func (f Field) Faded(opacity float64) Field {
	return func(at geom.Point, pixel float64) float64 { return opacity * f(at, pixel) }
}

// Inside returns the field where another covers it, and 0 elsewhere.
func (f Field) Inside(region Field) Field {
	return func(at geom.Point, pixel float64) float64 {
		if cover := region(at, pixel); cover > 0 {
			return cover * f(at, pixel)
		}
		return 0
	}
}
