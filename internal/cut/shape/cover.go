package shape

import (
	"cmp"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// scansToRow is how many scan lines sample a row of pixels. Along a line, coverage is exact.
const scansToRow = 4

type edge struct {
	first, end int // scan lines
	x, slope   float64
	winding    int
}

// Cover calls row with the share of each pixel that the rings cover, from pixel
// x of row y on. Pixel (x, y) reaches from x to x+1 and from y to y+1. Unlike
// x/image/vector, it knows both of SVG's fill rules.
func Cover(rings []geom.Polygon, evenOdd bool, clip image.Rectangle, row func(y, x int, coverage []float32)) {
	edges := edgesOf(rings, clip)
	var active []edge
	steps, width := make([]float32, clip.Dx()+2), float64(clip.Dx())
	for y := clip.Min.Y; len(edges)+len(active) > 0; y++ {
		low, high := len(steps), 0
		for scan := y * scansToRow; scan < (y+1)*scansToRow; scan++ {
			for ; len(edges) > 0 && edges[0].first == scan; edges = edges[1:] {
				active = append(active, edges[0])
			}
			slices.SortFunc(active, func(a, b edge) int { return cmp.Compare(a.x, b.x) })
			winding, was := 0, false
			for i := range active {
				e := &active[i]
				winding += e.winding
				if inside := winding%2 != 0 || winding != 0 && !evenOdd; inside != was {
					at, step := min(max(e.x-float64(clip.Min.X), 0), width), float32(1.0/scansToRow)
					if was {
						step = -step
					}
					whole := int(at)
					part := float32(at - float64(whole))
					steps[whole] += step * (1 - part)
					steps[whole+1] += step * part
					low, high, was = min(low, whole), max(high, whole+2), inside
				}
				e.x += e.slope
			}
			active = slices.DeleteFunc(active, func(e edge) bool { return e.end == scan+1 })
		}
		if low < high {
			accumulate(steps[low:high])
			row(y, clip.Min.X+low, steps[low:max(min(high, clip.Dx()), low)])
			clear(steps[low:high])
		}
	}
}

// accumulate turns changes of coverage into coverage.
func accumulate(steps []float32) {
	const noise = 1e-4
	var sum float32
	for i, step := range steps {
		sum += step
		steps[i] = sum
		if sum < noise {
			steps[i] = 0
		}
	}
}

// edgesOf returns the edges that cross a scan line within clip, from the top down.
func edgesOf(rings []geom.Polygon, clip image.Rectangle) (edges []edge) {
	scan := func(y float64) int {
		return int(math.Ceil(min(max(y, float64(clip.Min.Y)), float64(clip.Max.Y))*scansToRow - 0.5))
	}
	for _, ring := range rings {
		for i, a := range ring {
			b, winding := ring.At(i+1), 1
			if a.Y > b.Y {
				a, b, winding = b, a, -1
			}
			slope := (b.X - a.X) / (b.Y - a.Y)
			if math.IsNaN(slope) || math.IsInf(slope, 0) || math.IsInf(a.Y, 0) || scan(a.Y) >= scan(b.Y) {
				continue
			}
			y := (float64(scan(a.Y)) + 0.5) / scansToRow
			edges = append(edges, edge{scan(a.Y), scan(b.Y), a.X + slope*(y-a.Y), slope / scansToRow, winding})
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return a.first - b.first })
	return edges
}

// CoverCost returns about how long Cover takes over a ring's edges, as a count of pixels that would take as long.
func CoverCost(ring geom.Polygon, clip image.Rectangle) (cost int) {
	const toCrossing = 6
	for i, p := range ring {
		if rows := math.Abs(p.Y - ring.At(i+1).Y); rows >= 0 {
			cost += toCrossing * int(1+scansToRow*min(rows, float64(clip.Dy())))
		}
	}
	return cost
}

// BoxOf returns a rectangle of pixels as a box.
func BoxOf(r image.Rectangle) geom.Box {
	return geom.Box{Min: geom.Pt(float64(r.Min.X), float64(r.Min.Y)), Max: geom.Pt(float64(r.Max.X), float64(r.Max.Y))}
}
