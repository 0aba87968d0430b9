package locate

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// TintOf returns the colour of an ink, whatever its darkness, from its red, green and blue as fractions
// of the paper's. X is red against green, and y blue against yellow. Grey is 0.
func TintOf(ink [3]float32) geom.Point {
	r, g, b := float64(ink[0]), float64(ink[1]), float64(ink[2])
	return geom.Pt((r-g)/math.Sqrt2, (2*b-r-g)/math.Sqrt(6)).Mul(1 / max(1-min(r, g, b), 0.05))
}

func tintAgainst(ink, paper [3]float32) geom.Point {
	for c := range ink {
		ink[c] /= max(paper[c], 1)
	}
	return TintOf(ink)
}

// colourAt returns the red, green and blue of a pixel, by its index.
func colourAt(level raster.Color, pixel int) [3]float32 {
	red, green, blue := rgbOf(float32(level.Y.Pix[pixel]), float32(level.Cb.Pix[pixel]), float32(level.Cr.Pix[pixel]))
	return [3]float32{red, green, blue}
}

// A meanColour is a weighted mean of pixels. With none it is black.
type meanColour struct {
	sum    [3]float32
	weight float32
}

func (m *meanColour) add(level raster.Color, pixel int, weight float32) {
	for c, v := range colourAt(level, pixel) {
		m.sum[c] += weight * v
	}
	m.weight += weight
}

func (m *meanColour) rgb() [3]float32 {
	weight := max(m.weight, math.SmallestNonzeroFloat32)
	return [3]float32{m.sum[0] / weight, m.sum[1] / weight, m.sum[2] / weight}
}
