package paint

import "puzzler/internal/geom"

// The surfaces here are what things lie on. A unit is about the size of a small thing, such as a jigsaw piece.

// Sheet is paper, card, felt or a scanner's lid: one colour with a faint grain.
func (d Dice) Sheet(colour RGB) Paint {
	grain := d.AnyScale(0.01, 0.3)
	return Flat(colour).Mottled(d.Blotches(grain*d.MostlyLow(1, 8), grain, 0.6), d.MostlyLow(0, 0.025/(colour.Luma()+0.1)))
}

// Wood has grain, pores and perhaps the joints of planks.
func (d Dice) Wood(colour RGB) Paint {
	grain, wander := d.AnyScale(0.04, 0.5), d.MostlyLow(0, 4)
	frame, depth := d.frame(grain*d.Between(8, 50), grain), d.Between(0.03, 0.25)
	pores, plank := d.Sometimes(0.6, d.Between(0.1, 0.7)), d.Sometimes(0.35, d.Between(0.2, 0.7))
	width := d.Between(1.5, 8) / grain
	return Flat(colour).Mottled(func(at geom.Point, pixel float64) float64 {
		p := frame(at)
		board, joint := p.Y/width, 0.0
		if plank > 0 {
			joint = plank * (lines(board, 0.015, pixel/grain/width) - 0.4*Hash(int(board+1e4), 0))
		}
		figure := Noise(geom.Pt(p.X/2, p.Y/7))
		p.Y += wander * figure
		return depth*(0.7*figure+Noise(p)) - pores*Clamp(4*(Noise(geom.Pt(4*p.X, 2.5*p.Y))-0.5)) - joint
	}, 1)
}

// Carpet is speckled, and perhaps ribbed or woven.
func (d Dice) Carpet(colour RGB) Paint {
	tuft := d.AnyScale(0.025, 0.15)
	carpet := Flat(colour).Under(Flat(colour.Mix(d.Colour(), d.Float64())), d.Islands(tuft, d.Between(0, 0.7), 0.5))
	if d.Chance(0.6) {
		rib := Pick(d, d.Stripes(tuft*d.Between(1.5, 4), 0.4), d.Shapes(tuft*d.Between(1.5, 4), 1))
		carpet = carpet.Mottled(rib, -d.Between(0.1, 0.6))
	}
	return carpet.Mottled(d.Blotches(tuft, tuft, 0.7), d.MostlyLow(0.1, 0.8)).Mottled(d.Blotches(3, 2, 0.5), d.MostlyLow(0, 0.2))
}

// Stone is a worktop, marbled or worn, with stains.
func (d Dice) Stone(colour RGB) Paint {
	size := d.AnyScale(0.3, 4)
	stone := Flat(colour).Mottled(d.Blotches(size, size, d.Between(0.6, 0.9)), d.MostlyLow(0.03, 0.35))
	for range d.IntN(3) {
		mark := Pick(d, d.Islands(d.AnyScale(0.15, 1.5), d.Between(0.6, 1), d.MostlyLow(0, 0.5)), d.Veins(size+1, d.MostlyLow(0.005, 0.08)))
		stone = stone.Under(Flat(d.Colour()), mark.Faded(d.Between(0.15, 1)))
	}
	return stone
}

// Tablecloth has a pattern.
func (d Dice) Tablecloth(colour RGB) Paint {
	cloth, ink := d.Sheet(colour), Flat(d.Colour())
	for range 1 + d.IntN(2) {
		size := d.AnyScale(0.15, 3)
		figure := Pick(d, d.Stripes(size, d.Between(0.05, 0.5)), d.Shapes(size, 1), d.Islands(size, d.Between(0, 0.5), 0), d.Grid(size), d.Text(size), d.Veins(size, size/8))
		cloth = cloth.Under(ink, figure.Faded(d.MostlyLow(0.1, 1)))
	}
	return cloth
}

var woods = []RGB{{0.85, 0.66, 0.42}, {0.45, 0.25, 0.12}, {0.55, 0.52, 0.48}, {0.9, 0.8, 0.65}, {0.12, 0.11, 0.1}, {0.25, 0.24, 0.23}}

// Backdrop is a colour that people choose to lay things on.
func (d Dice) Backdrop() RGB {
	neutral := Grey(Pick(d, d.Between(0, 0.1), d.Between(0.05, 0.3), d.Between(0.8, 1.05), d.Between(0.3, 0.8)))
	return neutral.Mix(d.Colour(), Pick(d, 0, d.MostlyLow(0, 0.2), d.Float64(), 1))
}

// Surface returns any surface, and about its colour.
func (d Dice) Surface() (Paint, RGB) {
	if d.Chance(0.22) {
		colour := d.Blend(woods)
		return d.Wood(colour), colour
	}
	colour := d.Backdrop()
	return Pick(d, d.Sheet, d.Sheet, d.Sheet, d.Carpet, d.Carpet, d.Stone, d.Stone, d.Tablecloth)(colour), colour
}
