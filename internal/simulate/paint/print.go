package paint

// Print returns made-up artwork, from a soft photograph to a cartoon or a street map, with detail round one unit.
// Besides colours of its own it uses those given.
func (d Dice) Print(also ...RGB) Paint {
	palette := append([]RGB{Grey(d.Between(0.02, 0.2)), Grey(d.Between(0.75, 1))}, also...)
	for range 1 + d.IntN(5) {
		palette = append(palette, d.Colour())
	}
	detail, soft := d.AnyScale(0.5, 2), d.Sometimes(0.6, d.MostlyLow(0, 1))
	wash := func() Paint {
		base := Pick(d, palette...)
		colour := Flat(base)
		if d.Chance(0.5) {
			colour = colour.Under(Flat(base.Mix(d.Colour(), d.Float64())), d.Islands(d.Between(0.5, 3), 0, 1.5))
		}
		size := d.AnyScale(0.04, 0.6)
		if d.Chance(0.45) {
			colour = colour.Mottled(d.Blotches(size*d.MostlyLow(1, 5), size, 0.7), d.MostlyLow(0.05, 0.7))
		}
		return colour
	}
	art := wash()
	for range 2 + d.IntN(6) {
		size := detail * d.AnyScale(0.12, 0.7)
		var figure Field
		switch d.IntN(9) {
		case 0, 1, 2:
			art = art.Under(wash(), d.Islands(3*size, d.Between(-0.1, 0.5), soft*d.Float64()))
			continue
		case 3:
			figure = d.Stripes(6*size, d.Between(0.03, 0.4))
		case 4:
			figure = Pick(d, d.Stripes(size/2, d.Between(0.1, 0.5)), d.Grid(size))
		case 5:
			figure = d.Veins(2*size, d.MostlyLow(0.015, 0.15))
		case 6:
			figure = d.Text(1.5 * size)
		default:
			figure = d.Shapes(size*d.MostlyLow(1, 3), d.Between(0.3, 1))
		}
		art = art.Under(wash(), figure.Inside(d.Islands(d.Between(1, 3), d.Between(-0.7, 0.3), 0)))
	}
	return art
}
