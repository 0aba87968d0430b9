package raster

import (
	"encoding/binary"

	"puzzler/internal/geom"
)

// LineLevel is what AddLine adds for one level.
const LineLevel = 256

// AddLine adds to each sum the level at the next step along a line. It is Sample
// in fixed point, to a 256th of a pixel, and several times as fast.
func AddLine(sums []int32, p *Gray, from, step geom.Point) {
	to := from.Add(step.Mul(float64(len(sums) - 1)))
	inside := func(at geom.Point) bool { return at.X > 1 && at.Y > 1 && at.X < float64(p.W-2) && at.Y < float64(p.H-2) }
	if !inside(from) || !inside(to) {
		for i := range sums {
			sums[i] += int32(Sample(p, from.Add(step.Mul(float64(i)))) * LineLevel)
		}
		return
	}
	const one = 1 << 32
	x, y, dx, dy := int64(from.X*one), int64(from.Y*one), int64(step.X*one), int64(step.Y*one)
	top, width := p.Pix, p.W
	for i := range sums {
		at, right, down := int(y>>32)*width+int(x>>32), uint64(uint8(x>>24)), uint64(uint8(y>>24))
		// The two rows are mixed across in the halves of one word, and a product then adds them in its upper half.
		block := top[at : at+width+2]
		rows := uint64(binary.LittleEndian.Uint16(block)) | uint64(binary.LittleEndian.Uint16(block[width:]))<<32
		const lefts = 0xff | 0xff<<32
		across := rows&lefts*(256-right) + rows>>8&lefts*right
		sums[i] += int32(across * ((256-down)<<32 | down) >> 40)
		x, y = x+dx, y+dy
	}
}
