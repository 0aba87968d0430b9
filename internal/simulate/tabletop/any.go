package tabletop

import "puzzler/internal/simulate/paint"

// backs are the colours of pieces that lie face down, or have no picture.
var backs = []paint.RGB{{R: 0.62, G: 0.63, B: 0.65}, {R: 0.75, G: 0.7, B: 0.6}, {R: 0.3, G: 0.5, B: 0.7}, {R: 0.95, G: 0.95, B: 0.95}, {R: 1, G: 1, B: 1}, {R: 0.55, G: 0.42, B: 0.28}}

// Any returns options for a square cut from any picture that people might give: mostly a photo of an untidy table,
// but also a scan, a drawing, or something with no pieces at all.
func Any(seed uint64, die *Die, side int, pieceSize float64) Options {
	d := paint.NewDice(seed, streamOptions)
	room := (float64(side)/pieceSize + 1) * (float64(side)/pieceSize + 1) // in pieces' areas
	some := func(chance, most float64) int { return int(d.Sometimes(chance, 1+d.MostlyLow(0, most))) }
	o := Options{
		Seed: seed, Width: side, Height: side, PieceSize: pieceSize, Cropped: d.Between(3, 10), Die: die,
		Loose: 1 + int(room*d.Between(0.03, 0.5)), Upright: d.Chance(0.4),
		Touching: d.Sometimes(0.65, d.Between(0.2, 1.2)), Overlapping: d.Sometimes(0.15, d.Between(0, 0.25)),
		Edge: d.Chance(0.2), Sheets: some(0.15, 4), Clutter: some(0.45, room/4), Dirt: some(0.4, room),
		Tilt: d.MostlyLow(0, 0.75), Glare: d.Sometimes(0.3, d.Between(0.2, 0.9)), Shade: d.Sometimes(0.2, d.Between(0.15, 0.6)), Camera: d.Camera(),
	}
	var ground paint.RGB
	o.Surface, ground = d.Surface()
	scanned := d.Chance(0.25) // or drawn
	if scanned {
		ground = paint.Pick(d, d.Backdrop(), paint.Grey(d.Between(0, 0.2)), paint.Grey(d.Between(0.9, 1.1)))
		o.Surface, o.Flat, o.Cropped, o.Tilt, o.Glare, o.Shade = d.Sheet(ground), d.Chance(0.2), 30, 0, 0, 0
		o.Edge, o.Sheets, o.Clutter, o.Overlapping, o.Camera.Blur = false, 0, o.Clutter/3, 0, o.Camera.Blur.Mul(0.3)
		o.Camera.Grain /= 3
	}
	for range some(0.36, 3) {
		o.Joined = append(o.Joined, paint.Pick(d, 2+d.IntN(3), 2+int(d.MostlyLow(0, room)), 2+int(room*d.Between(0.3, 1.5))))
	}
	for range 3 {
		o.Print = append(o.Print, anyPrint(d, ground, o.Flat))
	}
	if back := paint.Pick(d, d.Blend(backs), d.Blend(backs), d.Colour()); d.Chance(0.3) && (back.Luma()-ground.Luma())*(back.Luma()-ground.Luma()) > 0.005 {
		written := d.Text(d.Between(0.2, 0.5)).Inside(d.Islands(0.5, 0.3, 0)).Faded(d.Sometimes(0.2, 0.8))
		o.Print = []paint.Paint{d.Sheet(back).Under(paint.Flat(d.Colour()), written)}
	}
	if scanned && !o.Flat && d.Chance(0.4) { // white print on a white lid, or black on black
		o.Print, o.Outlined = []paint.Paint{camouflage(d, o.Surface), camouflage(d, o.Surface), d.Print(ground)}, true
		o.Touching, o.Joined = o.Touching/4, nil
	}
	if d.Chance(0.11) {
		o.Loose, o.Joined, o.Clutter = 0, nil, some(0.9, room/2)
		o.Surface = paint.Pick(d, o.Surface, o.Surface, d.Print(), page(d), page(d))
	}
	return o
}

// anyPrint returns artwork that may in places have the colour of the ground, unless nothing else would show a piece there.
func anyPrint(d paint.Dice, ground paint.RGB, flat bool) paint.Paint {
	if flat || d.Chance(0.6) {
		return d.Print()
	}
	size := d.Between(0.15, 0.5)
	if d.Chance(0.3) { // as a street map or a town at night
		lines := paint.Pick(d, d.Grid(size), d.Stripes(size, d.Between(0.1, 0.4)), d.Veins(size, size/5))
		return d.Print().Under(paint.Flat(ground.Scale(d.Between(0.3, 1))), lines.Inside(d.Islands(1, -0.2, 0)))
	}
	return d.Print(ground, ground.Mix(d.Colour(), 0.1))
}

// camouflage returns artwork of which much looks just as the ground does.
func camouflage(d paint.Dice, ground paint.Paint) paint.Paint {
	faint := ground.Under(d.Print(), d.Islands(1, -1, 0).Faded(d.Sometimes(0.6, d.MostlyLow(0, 0.15))))
	return faint.Under(d.Print(), d.Islands(d.Between(0.3, 1.5), d.Between(-0.3, 0.45), d.Sometimes(0.4, 0.5)))
}

// page returns paper or a screen, with text, tables and shaded boxes.
func page(d paint.Dice) paint.Paint {
	ink := paint.Flat(paint.Pick(d, paint.Grey(0.1), paint.Grey(0.3), d.Colour()))
	size := d.AnyScale(0.3, 2)
	shaded := d.Sheet(paint.Pick(d, paint.Grey(d.Between(0.7, 1)), d.Colour())).Under(paint.Flat(d.Colour()), d.Shapes(size, d.Float64()).Faded(d.Sometimes(0.5, d.Float64())))
	return shaded.Under(ink, paint.Pick(d, d.Grid(size), d.Grid(size), d.Text(size)).Inside(d.Islands(4, -0.5, 0)))
}
