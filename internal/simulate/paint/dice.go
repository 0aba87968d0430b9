package paint

import (
	"math"
	"math/rand/v2"

	"puzzler/internal/geom"
)

// Dice draws the random choices of a scene.
type Dice struct{ *rand.Rand }

// NewDice returns one of a seed's independent streams.
func NewDice(seed, stream uint64) Dice { return Dice{rand.New(rand.NewPCG(seed, stream))} }

// Between is uniform from low to high.
func (d Dice) Between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// Within is uniform from -limit to limit.
func (d Dice) Within(limit float64) float64 { return d.Between(-limit, limit) }

// MostlyLow is between low and high, and in the lower quarter half of the time.
func (d Dice) MostlyLow(low, high float64) float64 {
	t := d.Float64()
	return low + (high-low)*t*t
}

// AnyScale is between low and high, with every doubling as likely.
func (d Dice) AnyScale(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

// Chance is true with probability p.
func (d Dice) Chance(p float64) bool { return d.Float64() < p }

// Sometimes is v with probability p, and otherwise 0.
func (d Dice) Sometimes(p, v float64) float64 {
	if d.Chance(p) {
		return v
	}
	return 0
}

// Direction is a unit vector.
func (d Dice) Direction() geom.Point { return geom.Polar(d.Within(math.Pi)) }

// Offset is a point of the square that reaches limit from the origin.
func (d Dice) Offset(limit float64) geom.Point { return geom.Pt(d.Within(limit), d.Within(limit)) }

// Colour is any colour, though more often dull than vivid, as real ones are.
func (d Dice) Colour() RGB {
	return Grey(d.Float64()).Mix(RGB{d.Float64(), d.Float64(), d.Float64()}, Clamp(d.Between(0, 1.6)))
}

// Blend is a mixture of two of the colours.
func (d Dice) Blend(colours []RGB) RGB {
	return Pick(d, colours...).Mix(Pick(d, colours...), d.Float64())
}

// Pick returns one of the choices.
func Pick[T any](d Dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// frame returns a map to coordinates that are turned and shifted at random, with units of the given lengths.
func (d Dice) frame(along, across float64) func(geom.Point) geom.Point {
	turn, shift := d.Direction(), d.Offset(500)
	x, y := turn.Mul(1/along), turn.Perp().Mul(1/across)
	return func(p geom.Point) geom.Point { return geom.Pt(p.Dot(x)+shift.X, p.Dot(y)+shift.Y) }
}
