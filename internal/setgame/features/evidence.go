package features

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/setgame/locate"
	"puzzler/internal/stats"
)

// Evidence is what can be measured on a card without the net.
type Evidence struct {
	Ink    [3]float32 // red, green and blue of the darkest ink, as fractions of the card's white
	Inside [3]float32 // the same for the middle of the symbols
	Paper  [3]uint8   // red, green and blue of the card's white, in grey levels
}

// Measure samples a card that has the given number of symbols.
func (f *Flat) Measure(symbols int) Evidence {
	const (
		boxAlong, boxAcross       = 1.05, 0.42 // from a symbol's centre, in a frame's units
		middleAlong, middleAcross = 0.4, 0.1   // the same, clear of the outline of any shape
	)
	var band [256]colourSum // by the darker of red and green
	var middle, ink colourSum
	last, pixels := float64(symbols-1)/2, 0
	for y := range Height {
		v := ReachAcross * (float64(2*y+1)/Height - 1)
		v = math.Abs(v - stats.Clamp(math.Round(v+last)-last, -last, last))
		for x := range Width {
			u, c := math.Abs(ReachAlong*(float64(2*x+1)/Width-1)), f.colours[y*Width+x]
			if u > boxAlong || v > boxAcross || f.shades[y*Width+x] == 0 {
				continue
			}
			pixel := colourSum{share(c[0]), share(c[1]), share(c[2]), 1}
			band[min(c[0], c[1])].add(pixel, 1)
			pixels++
			if u < middleAlong && v < middleAcross {
				middle.add(pixel, 1)
			}
		}
	}
	const inkShare = 8 // even thin outlines cover an eighth of a symbol's box
	for _, level := range band {
		if level.count > 0 {
			ink.add(level, min(1, (float32(pixels/inkShare)-ink.count)/level.count))
		}
	}
	return Evidence{Ink: ink.mean(), Inside: middle.mean(), Paper: f.paper}
}

type colourSum struct{ red, green, blue, count float32 }

func (s *colourSum) add(other colourSum, weight float32) {
	*s = colourSum{s.red + weight*other.red, s.green + weight*other.green, s.blue + weight*other.blue, s.count + weight*other.count}
}

// mean is white for no pixels.
func (s *colourSum) mean() [3]float32 {
	if s.count == 0 {
		return [3]float32{1, 1, 1}
	}
	return [3]float32{s.red / s.count, s.green / s.count, s.blue / s.count}
}

// Tint is the ink's colour, whatever its darkness.
func (e Evidence) Tint() geom.Point { return locate.TintOf(e.Ink) }

// Burnt reports whether the paper is brighter than the camera could record, so that its true white is unknown.
func (e Evidence) Burnt() bool {
	const clipped = 252 // grey levels: JPEG leaves pure white a little lower
	return slices.Max(e.Paper[:]) >= clipped
}

// StrongCast reports whether the light is so coloured that one channel is little more than noise.
func (e Evidence) StrongCast() bool { return slices.Min(e.Paper[:]) < slices.Max(e.Paper[:])/2 }

// Fill is how dark the middle of the symbols is beside their ink: about 0 if open and 1 if solid.
func (e Evidence) Fill() float64 {
	darkness := func(c [3]float32) float64 { return float64(1 - luma(c[0], c[1], c[2])) }
	return darkness(e.Inside) / max(darkness(e.Ink), 0.02)
}
