// Package digits cuts cells out of a picture and reads them with a small net.
package digits

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	// Side is the width and height of a cell's picture, px.
	Side = 32
	// Margin is how far that picture reaches past the cell's lines, in cells.
	// Handwriting crosses them, and they show the net how dark ink is.
	Margin = 0.1
)

// Quad is a cell's corners, clockwise from its top left.
type Quad = [4]geom.Point

// Turn returns the cell as read after some quarter turns of the head, clockwise.
func Turn(q Quad, quarters int) Quad {
	return Quad{q[quarters%4], q[(quarters+1)%4], q[(quarters+2)%4], q[(quarters+3)%4]}
}

// placeOf returns where a point of a cell's picture, counted from that picture's corner, lies in the cell: from 0 to 1 between its lines.
func placeOf(p geom.Point) geom.Point {
	return p.Mul((1 + 2*Margin) / Side).Sub(geom.Pt(Margin, Margin))
}

// Cut returns a cell's picture. The cell should be under about 80 px across.
func Cut(p *raster.Gray, q Quad) *raster.Gray {
	const (
		span     = 1 + 2*Margin
		coarsest = 1.3 // px between samples, past which a fine pen could fall between them
	)
	factor := 1
	if max(q[0].Dist(q[1]), q[0].Dist(q[3]))*span/Side > coarsest {
		factor = 2
	}
	cell := raster.New[uint8](Side, Side)
	step := span / float64(Side*factor)
	for y := range Side {
		var sums [2 * Side]int32
		for k := range factor {
			down := (float64(y*factor+k)+0.5)*step - Margin
			left, right := q[0].Lerp(q[3], down), q[1].Lerp(q[2], down)
			raster.AddLine(sums[:Side*factor], p, left.Lerp(right, step/2-Margin), right.Sub(left).Mul(step))
		}
		row := cell.Row(y)
		for x := range row {
			if factor == 1 {
				row[x] = uint8((sums[x] + raster.LineLevel/2) / raster.LineLevel)
			} else {
				row[x] = uint8((sums[2*x] + sums[2*x+1] + 2*raster.LineLevel) / (4 * raster.LineLevel))
			}
		}
	}
	return cell
}

// Normalise writes a cell's picture as the net takes it: free of the lighting,
// and with strong ink compressed so that faint pencil beside it still counts.
func Normalise(dst []float32, cell *raster.Gray) {
	const noiseFloor = 1.5 // levels; keeps a blank cell's noise from being magnified
	histogram := raster.Count(cell.Pix)
	ground := float64(histogram.Quantile(0.5))
	spread := noiseFloor
	for level, count := range histogram {
		spread += math.Abs(float64(level)-ground) * float64(count) / float64(len(cell.Pix))
	}
	var table [256]float32
	for level, count := range histogram {
		if count > 0 {
			v := (ground - float64(level)) / spread
			table[level] = float32(v / math.Sqrt(0.5+math.Abs(v)))
		}
	}
	for i, level := range cell.Pix {
		dst[i] = table[level]
	}
}
