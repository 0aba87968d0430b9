package tables

import "math"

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

func (s Surface) paint(d dice) paint {
	if s == AnySurface {
		s = Dark + Surface(d.IntN(4))
	}
	switch s {
	case Wood:
		return wood(d, d.blend([]rgb{{0.85, 0.66, 0.42}, {0.45, 0.25, 0.12}, {0.55, 0.52, 0.48}, {0.9, 0.8, 0.65}}))
	case Patterned:
		return pattern(d)
	case White:
		return cloth(d, grey(d.between(0.92, 1.04)).mix(d.colour(), d.mostlyLow(0, 0.06)), d.mostlyLow(0, 0.03))
	default:
		return cloth(d, grey(d.mostlyLow(0.03, 0.4)).mix(d.colour(), d.mostlyLow(0, 0.5)), d.between(0, 0.3))
	}
}

func cloth(d dice, colour rgb, roughness float64) paint {
	weave, shift := d.between(0.7, 4), d.within(500)
	return func(x, y, _ float64) rgb { return colour.scale(1 + roughness*noise(x/weave+shift, y/weave)) }
}

func wood(d dice, colour rgb) paint {
	sin, cos := math.Sincos(d.within(math.Pi))
	grain, depth := d.between(1, 5), d.between(0.04, 0.3)
	return func(x, y, _ float64) rgb {
		along, across := x*cos+y*sin, y*cos-x*sin
		figure := noise(along/160, across/25)
		return colour.scale(1 + depth*(0.6*figure+noise(along/60, across/grain+2*figure)))
	}
}

// pattern is a tablecloth or rug: checks, stripes, dots or blotches.
func pattern(d dice) paint {
	ground, figure := d.colour().mix(grey(1), d.Float64()), d.colour().scale(d.between(0.3, 1))
	sin, cos := math.Sincos(d.within(math.Pi))
	period, kind := d.mostlyLow(8, 90), d.IntN(4)
	return func(x, y, pixel float64) rgb {
		u, v := (x*cos+y*sin)/period, (y*cos-x*sin)/period
		du, dv := math.Abs(u-math.Round(u)), math.Abs(v-math.Round(v))
		pixel /= period
		switch kind {
		case 0:
			return ground.mix(figure, (covered(du-0.25, pixel)+covered(dv-0.25, pixel))/2)
		case 1:
			return ground.mix(figure, covered(du-0.2, pixel))
		case 2:
			return ground.mix(figure, covered(length(du, dv)-0.25, pixel))
		}
		return ground.mix(figure, covered(noise(u, v)+0.4*noise(3*u, 3*v)+0.1, 3*pixel))
	}
}
