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
		Loose: 1 + int(room*d.Between(0, 0.6)), Upright: d.Chance(0.4),
		Touching: d.Sometimes(0.65, d.Between(0.2, 1.2)), Overlapping: d.Sometimes(0.15, d.Between(0, 0.25)),
		Edge: d.Chance(0.2), Sheets: some(0.15, 4), Clutter: some(0.45, room/4), Dirt: some(0.4, room),
		Tilt: d.MostlyLow(0, 0.75), Glare: d.Sometimes(0.3, d.Between(0.2, 0.9)), Shade: d.Sometimes(0.2, d.Between(0.15, 0.6)), Camera: d.Camera(),
	}
	var ground paint.RGB
	o.Surface, ground = d.Surface()
	if d.Chance(0.2) { // a scan or a drawing
		ground = paint.Pick(d, d.Backdrop(), paint.Grey(d.Between(0, 0.2)), paint.Grey(d.Between(0.9, 1.2)))
		o.Surface, o.Flat, o.Cropped, o.Tilt, o.Glare, o.Shade = d.Sheet(ground), d.Chance(0.25), 30, 0, 0, 0
		o.Camera.Grain /= 3
	}
	for range some(0.33, 3) {
		o.Joined = append(o.Joined, paint.Pick(d, 2+d.IntN(3), 2+int(d.MostlyLow(0, room)), 2+int(room*d.Between(0.3, 1.5))))
	}
	for range 3 {
		o.Print = append(o.Print, anyPrint(d, ground, o.Flat))
	}
	if back := paint.Pick(d, d.Blend(backs), d.Blend(backs), d.Colour()); d.Chance(0.3) && (back.Luma()-ground.Luma())*(back.Luma()-ground.Luma()) > 0.005 {
		written := d.Text(d.Between(0.2, 0.5)).Inside(d.Islands(0.5, 0.3, 0)).Faded(d.Sometimes(0.2, 0.8))
		o.Print = []paint.Paint{d.Sheet(back).Under(paint.Flat(d.Colour()), written)}
	}
	if d.Chance(0.13) {
		o.Loose, o.Joined, o.Clutter = 0, nil, some(0.9, room/2)
		o.Surface = paint.Pick(d, o.Surface, o.Surface, d.Print(), clutterPaint(d))
	}
	return o
}

// anyPrint returns artwork that may in places have the colour of the ground, unless nothing else would show a piece there.
func anyPrint(d paint.Dice, ground paint.RGB, flat bool) paint.Paint {
	if flat || d.Chance(0.6) {
		return d.Print()
	}
	return d.Print(ground, ground.Mix(d.Colour(), 0.1))
}
