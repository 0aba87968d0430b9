package tables

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// Surface is what the cards lie on.
type Surface int

// The surfaces.
const (
	AnySurface Surface = iota
	Dark
	Wood
	Patterned
	White
)

func (s Surface) shader(d paint.Dice) shader {
	if s == AnySurface {
		s = Dark + Surface(d.IntN(4))
	}
	switch s {
	case Wood:
		return wood(d, d.Blend([]paint.RGB{rgb(0.85, 0.66, 0.42), rgb(0.45, 0.25, 0.12), rgb(0.55, 0.52, 0.48), rgb(0.9, 0.8, 0.65)}))
	case Patterned:
		return pattern(d)
	case White:
		return cloth(d, paint.Grey(d.Between(0.92, 1.04)).Mix(anyColour(d), d.MostlyLow(0, 0.06)), d.MostlyLow(0, 0.03))
	default:
		return cloth(d, paint.Grey(d.MostlyLow(0.03, 0.4)).Mix(anyColour(d), d.MostlyLow(0, 0.5)), d.Between(0, 0.3))
	}
}

func cloth(d paint.Dice, colour paint.RGB, roughness float64) shader {
	weave, shift := d.Between(0.7, 4), d.Within(500)
	return func(x, y, _ float64) paint.RGB {
		return colour.Scale(1 + roughness*paint.Noise(geom.Pt(x/weave+shift, y/weave)))
	}
}

func wood(d paint.Dice, colour paint.RGB) shader {
	sin, cos := math.Sincos(d.Within(math.Pi))
	grain, depth := d.Between(1, 5), d.Between(0.04, 0.3)
	return func(x, y, _ float64) paint.RGB {
		along, across := x*cos+y*sin, y*cos-x*sin
		figure := paint.Noise(geom.Pt(along/160, across/25))
		return colour.Scale(1 + depth*(0.6*figure+paint.Noise(geom.Pt(along/60, across/grain+2*figure))))
	}
}

// pattern is a tablecloth or rug: checks, stripes, dots or blotches.
func pattern(d paint.Dice) shader {
	ground, figure := anyColour(d).Mix(paint.Grey(1), d.Float64()), anyColour(d).Scale(d.Between(0.3, 1))
	sin, cos := math.Sincos(d.Within(math.Pi))
	period, kind := d.MostlyLow(8, 90), d.IntN(4)
	return func(x, y, pixel float64) paint.RGB {
		u, v := (x*cos+y*sin)/period, (y*cos-x*sin)/period
		du, dv := math.Abs(u-math.Round(u)), math.Abs(v-math.Round(v))
		pixel /= period
		switch kind {
		case 0:
			return ground.Mix(figure, (paint.Covered(du-0.25, pixel)+paint.Covered(dv-0.25, pixel))/2)
		case 1:
			return ground.Mix(figure, paint.Covered(du-0.2, pixel))
		case 2:
			return ground.Mix(figure, paint.Covered(length(du, dv)-0.25, pixel))
		}
		return ground.Mix(figure, paint.Covered(paint.Noise(geom.Pt(u, v))+0.4*paint.Noise(geom.Pt(3*u, 3*v))+0.1, 3*pixel))
	}
}
