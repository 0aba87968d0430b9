package pages

import (
	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// ring returns the offsets of a pixel's neighbours, clockwise from the one above.
func ring(width int) [8]int {
	return [8]int{-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1}
}

// thin peels a mask with a clear margin down to lines one pixel wide (Zhang and Suen's method).
func thin(p *raster.Gray) {
	around := ring(p.W)
	for pass, idle := 0, 0; idle < 2; pass++ {
		var peel []int
		for at, v := range p.Pix {
			if v == 0 {
				continue
			}
			set := func(k int) bool { return p.Pix[at+around[(k+pass%2*4)%8]] != 0 }
			neighbours, arcs := 0, 0
			for k := range 8 {
				if set(k) {
					neighbours++
				} else if set(k + 1) {
					arcs++
				}
			}
			sheltered := set(2) && set(4) && (set(0) || set(6))
			if neighbours >= 3 && neighbours <= 6 && arcs == 1 && !sheltered {
				peel = append(peel, at)
			}
		}
		for _, at := range peel {
			p.Pix[at] = 0
		}
		idle++
		if len(peel) > 0 {
			idle = 0
		}
	}
}

// skeleton returns the glyph's centre line as short segments, in glyph coordinates.
func (m mask) skeleton() [][]geom.Point {
	const solid = 100
	p := raster.Above(m.levels[0], solid)
	thin(p)
	around := ring(p.W)
	// Averaging a pixel with its neighbours on the line takes out the staircase.
	place := func(at int) geom.Point {
		points := []geom.Point{geom.Pt(float64(at%p.W), float64(at/p.W))}
		for _, step := range around {
			if next := at + step; p.Pix[next] != 0 {
				points = append(points, geom.Pt(float64(next%p.W), float64(next/p.W)))
			}
		}
		return geom.Mean(points).Sub(geom.Pt(float64(p.W-1)/2, float64(p.H-1)/2)).Mul(1 / (m.height - 2))
	}
	var segments [][]geom.Point
	for at, v := range p.Pix {
		for _, step := range around[2:6] {
			if v != 0 && p.Pix[at+step] != 0 {
				segments = append(segments, []geom.Point{place(at), place(at + step)})
			}
		}
	}
	return segments
}
