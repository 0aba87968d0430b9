package tables

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

// The things here are not SET cards. Each has a mark at its centre that might be taken for a symbol.

// A decoy is a print and the half-sizes of its central mark, in millimetres.
type decoy struct {
	design shader
	a, b   float64
}

// pipRows lists, for the ace to the ten, the pips' places in columns and rows from the centre. Mirror images are implied.
var pipRows = [10][][2]float64{
	{{0, 0}}, {{0, 1}}, {{0, 0}, {0, 1}}, {{1, 1}}, {{1, 1}, {0, 0}}, {{1, 1}, {1, 0}},
	{{1, 1}, {1, 0}, {0, 0.5}}, {{1, 1}, {1, 0}, {0, 0.5}}, {{1, 1}, {1, 0.33}, {0, 0}}, {{1, 1}, {1, 0.33}, {0, 0.66}},
}

// playingCard paints an ordinary card. It also returns the centre of one pip.
func playingCard(d paint.Dice, diamonds bool) (card decoy, pipX, pipY float64) {
	suit := 1 + d.IntN(3)
	if diamonds && d.Chance(0.5) { // they are the likeliest to mislead
		suit = 0
	}
	shape := [4]outline{diamond, heart, spade, club}[suit]
	ink := d.Blend(inkRange[0])
	if suit > 1 {
		ink = paint.Grey(d.Between(0.05, 0.25))
	}
	pips := pipRows[d.IntN(len(pipRows))]
	column, row := d.Between(11, 15), d.Between(24, 29)
	a := d.Between(6.5, 9)
	b := a * d.Between(0.68, 0.9)
	design := func(x, y, pixel float64) paint.RGB {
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
		return paint.Grey(1).Mix(ink, paint.Covered(distance, pixel))
	}
	pip := pips[d.IntN(len(pips))]
	return decoy{design, b, a}, pip[0] * column, pip[1] * row
}

// oddMarks paints marks that SET does not have, or its own shapes repeated without end, as on wallpaper or a keyboard.
func oddMarks(d paint.Dice) decoy {
	shapes, repeated := []outline{triangle, heart, spade, club, jigsawPiece, jigsawPiece}, d.Chance(0.5)
	if repeated {
		shapes = append(shapes, diamond, rectangle, rectangle, rectangle, stadium, ellipse)
	}
	shape, ink, inside := shapes[d.IntN(len(shapes))], anyColour(d).Scale(0.8), d.Float64()
	a := d.Between(16, 22)
	b, stroke := a*d.Between(0.4, 0.6), d.Between(0.7, 3)
	stepX, stepY := 2*a*d.Between(1, 1.15), 2*b*d.Between(1, 1.25)
	return decoy{func(x, y, pixel float64) paint.RGB {
		if repeated {
			x, y = math.Remainder(x, stepX), math.Remainder(y, stepY)
		}
		distance := shape(x, y, a, b)
		return paint.Grey(1).Mix(ink, stroked(distance, stroke, pixel)+inside*paint.Covered(distance+stroke, pixel))
	}, a, b}
}

// smudge paints a ragged blot: a knot in wood, a stain, a gap between things.
func smudge(d paint.Dice) decoy {
	ground := AnySurface.shader(d)
	shade := paint.Grey(d.Between(0.1, 0.7)).Times(paint.Grey(1).Mix(rgb(1, 0.75, 0.5), d.Float64()))
	a, b := d.Between(16, 22), d.Between(7, 11)
	ragged, soft, shift := d.Between(3, 9), d.MostlyLow(0, 8), d.Within(500)
	return decoy{func(x, y, pixel float64) paint.RGB {
		distance := ellipse(x, y, a, b) + ragged*(paint.Noise(geom.Pt(x/12+shift, y/12))+0.5*paint.Noise(geom.Pt(x/4, y/4+shift)))
		return ground(x, y, pixel).Times(paint.Grey(1).Mix(shade, paint.Covered(distance, pixel+soft)))
	}, a, b}
}

// boxLid paints the game's box: a strong colour with white panels that bear letters.
func boxLid(d paint.Dice) shader {
	colour := d.Blend(inkRange[2*d.IntN(2)])
	letters := [3]*raster.Gray{glyphs()[d.IntN(len(glyphs()))], glyphs()[d.IntN(len(glyphs()))], glyphs()[d.IntN(len(glyphs()))]}
	return func(x, y, pixel float64) paint.RGB {
		panel := math.Round(y / 30)
		y -= panel * 30
		white := paint.Covered(rectangle(x, y, 20, 12), pixel) - inked(letters[(int(panel)+9)%3], x, y, 15, 8, pixel)
		return colour.Mix(paint.Grey(1), paint.Clamp(white))
	}
}
