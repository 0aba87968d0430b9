package raster

import (
	"math"

	"puzzler/internal/geom"
)

const (
	// LineLevel is what AddLine adds for one level.
	LineLevel = 256
	// LineBlock is how many steps AddLine takes at once. Any that are left over cost more.
	LineBlock = 8
)

// AddLine adds to each sum the level at the next step along a line. It is Sample
// in fixed point, to a 256th of a pixel, and several times as fast.
func AddLine(sums []int32, p *Gray, from, step geom.Point) {
	to := from.Add(step.Mul(float64(len(sums))))
	right, bottom := float64(p.W-2), float64(p.H-2)
	inside := func(at geom.Point) bool { return at.X > 1 && at.Y > 1 && at.X < right && at.Y < bottom }
	// The kernels check no bounds. The margin covers what they read past a pixel.
	if !inside(from) || !inside(to) || max(p.W, p.H, len(sums)) > math.MaxInt16 {
		for i := range sums {
			sums[i] += int32(Sample(p, from.Add(step.Mul(float64(i)))) * LineLevel)
		}
		return
	}
	const one = 1 << 16
	addWalk(sums, p, walk{int32(from.X * one), int32(from.Y * one), int32(step.X * one), int32(step.Y * one)})
}

// walk is a start and a step, in 65,536ths of a pixel.
type walk struct{ x, y, dx, dy int32 }

// addWalkGo begins at sum number first.
func addWalkGo(sums []int32, p *Gray, w walk, first int) {
	pix, width := p.Pix, p.W
	x, y := w.x+int32(first)*w.dx, w.y+int32(first)*w.dy
	for i := first; i < len(sums); i++ {
		block := pix[int(y>>16)*width+int(x>>16):][:width+2]
		mix := func(a, b, weight int32) int32 { return a<<8 + (b-a)*(weight>>8&255) }
		top, bottom := mix(int32(block[0]), int32(block[1]), x), mix(int32(block[width]), int32(block[width+1]), x)
		sums[i] += mix(top, bottom, y) >> 8
		x, y = x+w.dx, y+w.dy
	}
}
