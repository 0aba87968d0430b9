package tables

import (
	"fmt"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// Face is a card's number, colour, shading and shape, each 0, 1 or 2 in the order that Name lists them.
type Face [4]int

const solid, striped = 0, 1

func faceOf(index int) Face { return Face{index / 27, index / 9 % 3, index / 3 % 3, index % 3} }

// Name is a name such as "2-red-striped-oval".
func (f Face) Name() string {
	return fmt.Sprintf("%d-%s-%s-%s", f[0]+1, [3]string{"red", "green", "purple"}[f[1]],
		[3]string{"solid", "striped", "open"}[f[2]], [3]string{"diamond", "oval", "squiggle"}[f[3]])
}

// A deck is one printing of the game. Lengths are millimetres. On a card, x runs along the symbols and y from one to the next.
type deck struct {
	halfWidth, halfHeight float64
	symbols               [3]symbol
	pitch                 float64 // from one symbol's centre to the next
	stroke                float64
	strokeShade           float64 // below 1 where outlines are darker than fills
	stripePeriod          float64
	stripeCover           float64 // the inked part of a striped symbol's inside
	stripesAlong          bool
	speckled              bool
	inks                  [3]paint.RGB
}

type symbol struct {
	outline outline
	a, b    float64
}

func standardDeck() deck {
	return deck{
		halfWidth: 28.5, halfHeight: 44.5, pitch: 25.5,
		symbols: [3]symbol{{diamond, 21.5, 10}, {stadium, 20, 9.5}, {squiggle, 18.5, 9}},
		stroke:  1.1, strokeShade: 1, stripePeriod: 1.5, stripeCover: 0.3,
		inks: [3]paint.RGB{rgb(0.95, 0.15, 0.16), rgb(0.05, 0.62, 0.3), rgb(0.38, 0.17, 0.6)},
	}
}

func rectangleDeck() deck {
	d := standardDeck()
	d.symbols = [3]symbol{{rectangle, 17, 7}, {ellipse, 18.5, 8.3}, {squiggle, 17, 8}}
	d.pitch, d.stroke, d.speckled = 21.5, 0.6, true
	return d
}

// inkRange holds, for each colour, the extremes of how it looks beside the card's white.
var inkRange = [3][]paint.RGB{
	{rgb(1, 0.15, 0.15), rgb(1.05, 0.42, 0.2), rgb(1, 0.18, 0.38), rgb(0.72, 0.06, 0.08), rgb(1.1, 0.2, 0.08), rgb(0.75, 0.22, 0.27)},
	{rgb(0.03, 0.65, 0.3), rgb(0.03, 0.65, 0.3), rgb(0.5, 0.8, 0.3), rgb(0.02, 0.8, 0.55), rgb(0.15, 0.4, 0.22), rgb(0.3, 0.7, 0.15), rgb(0.02, 0.55, 0.45), rgb(0.02, 0.6, 0.08), rgb(0.3, 0.55, 0.4)},
	{rgb(0.38, 0.15, 0.6), rgb(0.2, 0.14, 0.29), rgb(0.55, 0.15, 0.58), rgb(0.2, 0.17, 0.62), rgb(0.55, 0.3, 0.8), rgb(0.38, 0.2, 0.38), rgb(0.35, 0.02, 0.6), rgb(0.26, 0.22, 0.3), rgb(0.4, 0.13, 0.3)},
}

// screenInks are the colours of online games, some of which have orange for red, and magenta or blue for purple.
var screenInks = [3][]paint.RGB{
	{rgb(1, 0, 0), rgb(0.8, 0.13, 0.25), rgb(1, 0.5, 0.05), rgb(0.75, 0.48, 0.05)},
	{rgb(0, 0.5, 0), rgb(0.1, 0.75, 0.1), rgb(0.1, 0.55, 0.3), rgb(0.3, 0.8, 0.4)},
	{rgb(0.5, 0, 0.5), rgb(0.42, 0.25, 0.65), rgb(0.78, 0.05, 0.78), rgb(0.15, 0.25, 0.85)},
}

// onScreen redraws a deck as an online game might: with other inks and strokes, and symbols of any size on the card.
func (k deck) onScreen(d paint.Dice) deck {
	size, slim := d.Between(0.6, 1.05), d.Between(0.8, 1.1)
	for i := range k.symbols {
		k.symbols[i].a *= size
		k.symbols[i].b *= size * slim
		k.inks[i] = d.Blend(screenInks[i])
	}
	k.pitch *= size * slim * d.Between(0.92, 1.1)
	k.stroke, k.stripeCover, k.stripePeriod = size*d.Between(0.8, 2.4), d.Between(0.2, 0.52), size*d.MostlyLow(1, 5)
	return k
}

func randomDeck(d paint.Dice) deck {
	k := standardDeck()
	if d.Chance(0.25) {
		k = rectangleDeck()
		k.speckled = d.Chance(0.8)
		k.strokeShade = d.Between(0.35, 1)
	}
	size := d.Between(0.9, 1.06)
	k.pitch *= size * d.Between(0.96, 1.1)
	for i := range k.symbols {
		k.symbols[i].a *= size * d.Between(0.94, 1.05)
		k.symbols[i].b *= size * d.Between(0.9, 1.05)
	}
	wave, lean, mirror := d.Between(-0.05, 0.15), d.Within(0.12), float64(1-2*d.IntN(2))
	plump := d.Between(-0.15, 0.08)
	k.symbols[2].outline = func(x, y, a, b float64) float64 {
		x *= mirror
		return squiggle(x, y-b*(wave*math.Sin(math.Pi*x/a)+lean*x/a), a, b) - plump*b*paint.Clamp(1-x*x/(a*a))
	}
	k.halfWidth *= d.Between(0.95, 1.1)
	k.halfHeight = max(k.halfHeight*d.Between(0.96, 1.04), 1.55*k.pitch)
	k.stroke *= d.Between(0.5, 1.45)
	k.stripePeriod = d.MostlyLow(1.1, 3.5)
	k.stripeCover = d.MostlyLow(0.11, 0.48)
	if k.speckled {
		k.stripeCover = d.Between(0.18, 0.5)
	}
	k.stripesAlong = d.Chance(0.1)
	for i := range k.inks {
		k.inks[i] = d.Blend(inkRange[i])
	}
	if !k.speckled && d.Chance(0.14) {
		return k.onScreen(d)
	}
	return k
}

// design paints one of the deck's cards, on white.
func (k deck) design(face Face) shader {
	shape, ink := k.symbols[face[3]], k.inks[face[1]]
	last := float64(face[0])
	return func(x, y, pixel float64) paint.RGB {
		nearest := paint.Clamp((math.Round(y/k.pitch+last/2))/(last+1e-9)) * last
		distance := shape.outline(x, y-(nearest-last/2)*k.pitch, shape.a, shape.b)
		if distance > pixel {
			return paint.Grey(1)
		}
		fill := 0.0
		switch face[2] {
		case solid:
			fill = 1
		case striped:
			fill = k.hatching(x, y, pixel)
		}
		line := stroked(distance, k.stroke, pixel)
		inside := paint.Grey(1).Mix(ink, fill).Scale(paint.Covered(distance+k.stroke, pixel))
		paper := 1 - paint.Covered(distance, pixel)
		edge := ink.Scale(line * k.strokeShade)
		return rgb(inside.R+paper+edge.R, inside.G+paper+edge.G, inside.B+paper+edge.B)
	}
}

// hatching is the inked part of a pixel inside a striped symbol.
func (k deck) hatching(x, y, pixel float64) float64 {
	if k.speckled {
		return paint.Clamp(k.stripeCover + paint.Noise(geom.Pt(x*1.1, y*1.1))*min(0.7, 0.3/pixel))
	}
	if k.stripesAlong {
		x = y
	}
	inkUpTo := func(t float64) float64 {
		whole := math.Floor(t)
		return whole*k.stripeCover + min(t-whole, k.stripeCover)
	}
	t, half := x/k.stripePeriod, 0.7*pixel/k.stripePeriod
	return (inkUpTo(t+half) - inkUpTo(t-half)) / (2 * half)
}
