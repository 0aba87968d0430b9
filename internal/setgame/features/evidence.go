package features

import (
	"cmp"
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
	var band, middle [][3]float32
	last := float64(symbols-1) / 2
	for i := range f.shades {
		u, v := place(i)
		u, v = math.Abs(u), math.Abs(v-stats.Clamp(math.Round(v+last)-last, -last, last))
		if u > 1.05 || v > 0.42 || f.shades[i] == 0 {
			continue
		}
		band = append(band, f.ratios(i))
		if u < 0.4 && v < 0.1 {
			middle = append(middle, f.ratios(i))
		}
	}
	const inkShare = 8 // even thin outlines cover an eighth of a symbol's box
	slices.SortFunc(band, func(a, b [3]float32) int { return cmp.Compare(min(a[0], a[1]), min(b[0], b[1])) })
	return Evidence{Ink: mean(band[:len(band)/inkShare]), Inside: mean(middle), Paper: f.paper}
}

func mean(colours [][3]float32) [3]float32 {
	sum := [3]float32{1, 1, 1}
	for _, c := range colours {
		for k := range sum {
			sum[k] += (c[k] - 1) / float32(len(colours))
		}
	}
	return sum
}

// Tint is the ink's colour, whatever its darkness.
func (e Evidence) Tint() geom.Point { return locate.TintOf(e.Ink) }

// Burnt reports whether the paper is brighter than the camera could record, so that its true white is unknown.
func (e Evidence) Burnt() bool { return slices.Max(e.Paper[:]) >= 252 }

// StrongCast reports whether the light is so coloured that one channel is little more than noise.
func (e Evidence) StrongCast() bool { return slices.Min(e.Paper[:]) < slices.Max(e.Paper[:])/2 }

// Fill is how dark the middle of the symbols is beside their ink: about 0 if open and 1 if solid.
func (e Evidence) Fill() float64 { return float64((1 - luma(e.Inside)) / max(1-luma(e.Ink), 0.02)) }
