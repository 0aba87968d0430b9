package tables

import "math"

// The things here are not SET cards. Each has a mark at its centre that might be taken for a symbol.

// A decoy is a print and the half-sizes of its central mark, in millimetres.
type decoy struct {
	print paint
	a, b  float64
}

// pipRows lists, for the ace to the ten, the pips' places in columns and rows from the centre. Mirror images are implied.
var pipRows = [10][][2]float64{
	{{0, 0}}, {{0, 1}}, {{0, 0}, {0, 1}}, {{1, 1}}, {{1, 1}, {0, 0}}, {{1, 1}, {1, 0}},
	{{1, 1}, {1, 0}, {0, 0.5}}, {{1, 1}, {1, 0}, {0, 0.5}}, {{1, 1}, {1, 0.33}, {0, 0}}, {{1, 1}, {1, 0.33}, {0, 0.66}},
}

// playingCard paints an ordinary card. It also returns the centre of one pip.
func playingCard(d dice) (card decoy, pipX, pipY float64) {
	suit := max(0, d.IntN(6)-2) // diamonds are the likeliest to mislead
	shape := [4]outline{diamond, heart, spade, club}[suit]
	ink := d.blend(inkRange[0])
	if suit > 1 {
		ink = grey(d.between(0.05, 0.25))
	}
	pips := pipRows[d.IntN(len(pipRows))]
	column, row := d.between(11, 15), d.between(24, 29)
	a := d.between(6.5, 9)
	b := a * d.between(0.68, 0.9)
	print := func(x, y, pixel float64) rgb {
		ax, ay := math.Abs(x), math.Abs(y)
		distance := math.Inf(1)
		if x*y > 0 {
			distance = min(shape(27-ay, ax-24, 3.2, 2.5), math.Abs(stadium(ax-24, ay-36, 2.2, 3.5))-0.5)
		}
		for _, p := range pips {
			if dx, dy := ax-p[0]*column, y-math.Copysign(p[1]*row, y); math.Abs(dx) < 2*b && math.Abs(dy) < 2*a {
				distance = min(distance, shape(dy, dx, a, b))
			}
		}
		return grey(1).mix(ink, covered(distance, pixel))
	}
	pip := pips[d.IntN(len(pips))]
	return decoy{print, b, a}, pip[0] * column, pip[1] * row
}

// writing paints rows of letter-like marks, sometimes in the cells of a grid.
func writing(d dice) decoy {
	ink := grey(d.between(0.05, 0.45)).mix(d.colour(), d.mostlyLow(0, 0.8))
	a := d.between(15, 22)
	b := a * d.between(0.4, 0.7)
	line, step := 2*a*d.between(1.15, 1.9), 2*b*d.between(1.1, 1.6)
	weight, ruled, gaps := d.between(1.5, 6), d.chance(0.35), d.mostlyLow(0, 0.7)
	if ruled {
		step = line
	}
	shift := d.IntN(1000)
	return decoy{func(x, y, pixel float64) rgb {
		i, j := math.Round(x/line), math.Round(y/step)
		x, y = x-i*line, y-j*step
		distance := math.Inf(1)
		if pick := hash(int(i)+shift, int(j)); pick >= gaps || i == 0 && j == 0 {
			distance = letter(int(pick*1e4), x, y, a-weight/2, b-weight/2) - weight/2
		}
		if ruled {
			distance = min(distance, line/2-math.Abs(x)-0.7, step/2-math.Abs(y)-0.7)
		}
		return grey(1).mix(ink, covered(distance, pixel))
	}, a, b}
}

// letter is the distance to the strokes of a figure like 8, 6, C, 1, H, E, 7 or S, standing along x.
func letter(kind int, x, y, a, b float64) float64 {
	bar := func(x, y, a, b float64) float64 { return max(0, rectangle(x, y, a, b)) }
	loops := math.Abs(ellipse(math.Abs(x)-a/2, y, a/2, b))
	switch kind % 8 {
	case 0:
		return loops
	case 1:
		return min(math.Abs(ellipse(x-0.4*a, y, 0.6*a, b)), max(math.Abs(ellipse(x, y, a, b)), y))
	case 2:
		return max(math.Abs(ellipse(x, y, a, b)), min(y, 0.6*a-math.Abs(x)))
	case 3:
		return min(bar(x, y, a, 0), bar(x-a, y, 0, b))
	case 4:
		return min(bar(x, math.Abs(y)-b, a, 0), bar(x, y, 0, b))
	case 5:
		return min(bar(x, y+b, a, 0), bar(math.Abs(x)-a, y, 0, b), bar(x, y, 0, b))
	case 6:
		return min(bar(x+a, y, 0, b), bar(x, y+x*b/a, a, 0))
	}
	return max(loops, min(y*math.Copysign(1, x), 0.7*a-math.Abs(x), math.Abs(x)-0.1*a))
}

// oddMarks paints marks that SET does not have, or its own shapes repeated without end, as on wallpaper or a keyboard.
func oddMarks(d dice) decoy {
	shapes, repeated := []outline{triangle, heart, spade, club, jigsawPiece, jigsawPiece}, d.chance(0.5)
	if repeated {
		shapes = append(shapes, diamond, rectangle, rectangle, rectangle, stadium, ellipse)
	}
	shape, ink, inside := shapes[d.IntN(len(shapes))], d.colour().scale(0.8), d.Float64()
	a := d.between(16, 22)
	b, stroke := a*d.between(0.4, 0.6), d.between(0.7, 3)
	stepX, stepY := 2*a*d.between(1, 1.3), 2*b*d.between(1, 1.35)
	return decoy{func(x, y, pixel float64) rgb {
		if repeated {
			x, y = math.Remainder(x, stepX), math.Remainder(y, stepY)
		}
		distance := shape(x, y, a, b)
		return grey(1).mix(ink, stroked(distance, stroke, pixel)+inside*covered(distance+stroke, pixel))
	}, a, b}
}

// smudge paints a ragged blot: a knot in wood, a stain, a gap between things.
func smudge(d dice) decoy {
	ground := AnySurface.paint(d)
	shade := grey(d.between(0.1, 0.7)).times(grey(1).mix(rgb{1, 0.75, 0.5}, d.Float64()))
	a, b := d.between(16, 22), d.between(7, 11)
	ragged, soft, shift := d.between(3, 9), d.mostlyLow(0, 8), d.within(500)
	return decoy{func(x, y, pixel float64) rgb {
		distance := ellipse(x, y, a, b) + ragged*(noise(x/12+shift, y/12)+0.5*noise(x/4, y/4+shift))
		return ground(x, y, pixel).times(grey(1).mix(shade, covered(distance, pixel+soft)))
	}, a, b}
}

// boxLid paints the game's box: a strong colour with white panels that bear letters.
func boxLid(d dice) paint {
	colour, first := d.blend(inkRange[2*d.IntN(2)]), d.IntN(8)
	return func(x, y, pixel float64) rgb {
		panel := math.Round(y / 30)
		y -= panel * 30
		white := covered(rectangle(x, y, 20, 12), pixel) - covered(letter(first+8+int(panel), x, y, 13, 6)-2, pixel)
		return colour.mix(grey(1), clamp01(white))
	}
}
