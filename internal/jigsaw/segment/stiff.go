package segment

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// stiffened returns the background as one gentle curve that is held by the picture's edge, and whether that differs.
// Where a piece spans many tiles, they can follow its print step by step; the curve cannot.
func (b background) stiffened() (background, bool) {
	const rounds, near = 3, 3 // near: levels from the curve within which a tile belongs to it
	out := background{raster.New[tone](b.tiles.W, b.tiles.H), b.side}
	terms := func(i int) []float64 {
		x, y := float64(2*(i%b.tiles.W)+1)/float64(b.tiles.W)-1, float64(2*(i/b.tiles.W)+1)/float64(b.tiles.H)-1
		return []float64{1, x, y, x * y, x * x, y * y}
	}
	weights := make([]float64, len(b.tiles.Pix))
	for i := range weights {
		if x, y := i%b.tiles.W, i/b.tiles.W; min(x, y, b.tiles.W-1-x, b.tiles.H-1-y) == 0 {
			weights[i] = 1
		}
	}
	differs := false
	for range rounds {
		for channel := range 3 {
			fit := geom.NewLeastSquares(6)
			for i, t := range b.tiles.Pix {
				if weights[i] > 0.01 {
					fit.Add(terms(i), float64(t[channel]), weights[i])
				}
			}
			x, ok := fit.Solve()
			if !ok {
				return b, false
			}
			for i := range out.tiles.Pix {
				level := 0.0
				for k, term := range terms(i) {
					level += x[k] * term
				}
				out.tiles.Pix[i][channel] = float32(level)
			}
		}
		differs = false
		for i, t := range b.tiles.Pix {
			off := float64(t.minus(out.tiles.Pix[i]).dot(t.minus(out.tiles.Pix[i]))) / (near * near)
			weights[i], differs = math.Exp(-off), differs || off > 1
		}
		if !differs {
			break
		}
	}
	return out, differs
}
