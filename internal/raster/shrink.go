package raster

import (
	"encoding/binary"
	"image"

	"puzzler/internal/geom"
)

// Shrink averages blocks of factor by factor pixels. Left-over rows and columns are dropped.
func Shrink(p *Gray, factor int) *Gray { return samples{p.Pix, p.W, 1, 1}.shrink(p.Bounds(), factor) }

// ShrinkWhole is Shrink that drops nothing: the last rows and columns are repeated to fill their blocks.
func ShrinkWhole(p *Gray, factor int) *Gray {
	if p.W%factor > 0 || p.H%factor > 0 {
		p = p.Crop(image.Rect(0, 0, p.W+factor-1, p.H+factor-1))
	}
	return Shrink(p, factor)
}

// Unshrink returns where a point of a plane shrunk by factor lies in the original.
func Unshrink(p geom.Point, factor int) geom.Point {
	return p.FromCorner().Mul(float64(factor)).FromCentre()
}

// samples is one channel of a picture, each value of which covers across by down pixels.
type samples struct {
	pix                  []uint8
	stride, across, down int
}

// shrink averages the pixels of r in blocks. A block is never larger than r.
func (s samples) shrink(r image.Rectangle, factor int) *Gray {
	out := New[uint8](max(r.Dx()/factor, 1), max(r.Dy()/factor, 1))
	w, h := min(factor, r.Dx()), min(factor, r.Dy())
	if s.across == 2 && s.down == 2 && w == h && (w|r.Min.X|r.Min.Y)%2 == 0 {
		// Whole values fill each block, so they need not be repeated first.
		origin, step := image.Pt(r.Min.X/s.across, r.Min.Y/s.down), w/s.across
		return samples{s.pix, s.stride, 1, 1}.shrink(image.Rectangle{origin, origin.Add(out.Bounds().Max.Mul(step))}, step)
	}
	first := r.Min.X / s.across
	width := (r.Min.X+out.W*w-1)/s.across + 1 - first
	row := func(y int) []uint8 { return s.pix[(r.Min.Y+y)/s.down*s.stride+first:][:width] }
	columns := make([]int32, out.W*w)
	for x := range columns {
		columns[x] = int32((r.Min.X+x)/s.across - first)
	}
	sums := newColumnSums(width)
	scale := (1<<40 + uint64(w*h)/2) / uint64(w*h)
	mean := func(sum uint32) uint8 { return uint8(min((uint64(sum)*scale+1<<39)>>40, 255)) }
	for y := range out.H {
		to := out.Row(y)
		switch {
		case w*h == 1 && s.across == 1:
			copy(to, row(y))
		case w*h == 1 && y > 0 && (r.Min.Y+y)%s.down > 0:
			copy(to, out.Row(y-1))
		case w*h == 1 && s.across == 2:
			double(to, row(y), r.Min.X%2)
		case w*h == 1:
			from := row(y)
			for x, column := range columns {
				to[x] = from[column]
			}
		case w == 2 && h == 2 && s.across == 1:
			halve(to, row(2*y), row(2*y+1))
		case w == 4 && h == 4 && s.across == 1:
			quarter(to, row(4*y), row(4*y+1), row(4*y+2), row(4*y+3))
		case w == 3:
			totals := sums.over(y*h, h, row)
			for x := range to {
				block := columns[3*x : 3*x+3]
				to[x] = mean(totals[block[0]] + totals[block[1]] + totals[block[2]])
			}
		default:
			totals := sums.over(y*h, h, row)
			for x := range to {
				var sum uint32
				for _, column := range columns[x*w : (x+1)*w] {
					sum += totals[column]
				}
				to[x] = mean(sum)
			}
		}
	}
	return out
}

// halve averages two rows in blocks of two by two, four blocks at a time.
func halve(to, top, bottom []uint8) {
	const halves = 0x0002000200020002
	x := 0
	for ; x+4 <= len(to); x += 4 {
		a, b := binary.LittleEndian.Uint64(top[2*x:2*x+8]), binary.LittleEndian.Uint64(bottom[2*x:2*x+8])
		v := (a&evenBytes + a>>8&evenBytes + b&evenBytes + b>>8&evenBytes + halves) >> 2 & evenBytes
		v |= v >> 8
		binary.LittleEndian.PutUint32(to[x:x+4], uint32(uint16(v))|uint32(v>>32)<<16)
	}
	for ; x < len(to); x++ {
		to[x] = uint8((int(top[2*x]) + int(top[2*x+1]) + int(bottom[2*x]) + int(bottom[2*x+1]) + 2) / 4)
	}
}

// quarter averages four rows in blocks of four by four, two blocks at a time.
func quarter(to, a, b, c, d []uint8) {
	x := 0
	for ; x+2 <= len(to); x += 2 {
		pairs := func(row []uint8) uint64 {
			v := binary.LittleEndian.Uint64(row[4*x : 4*x+8])
			return v&evenBytes + v>>8&evenBytes
		}
		v := pairs(a) + pairs(b) + pairs(c) + pairs(d)
		v = (v + v>>16 + 0x0000000800000008) >> 4
		to[x], to[x+1] = uint8(v), uint8(v>>32)
	}
	if x < len(to) {
		sum := 8
		for i := 4 * x; i < 4*x+4; i++ {
			sum += int(a[i]) + int(b[i]) + int(c[i]) + int(d[i])
		}
		to[x] = uint8(sum / 16)
	}
}

// double repeats each value of a row, less so many repeats of the first, four values at a time.
func double(to, from []uint8, skip int) {
	to[0] = from[0]
	to, from = to[skip:], from[skip:]
	for ; len(to) >= 8; to, from = to[8:], from[4:] {
		v := uint64(binary.LittleEndian.Uint32(from))
		v = (v | v<<16) & 0x0000ffff0000ffff
		v = (v | v<<8) & evenBytes
		binary.LittleEndian.PutUint64(to, v|v<<8)
	}
	for x := range to {
		to[x] = from[x/2]
	}
}

const evenBytes = 0x00ff00ff00ff00ff

// columnSums adds up rows eight pixels at a time: the even ones in the four quarters of one word, the odd in another.
type columnSums struct {
	words  [][2]uint64
	totals []uint32
}

func newColumnSums(width int) columnSums {
	return columnSums{make([][2]uint64, width/8), make([]uint32, width)}
}

// over returns the sum of each column over count rows from the first.
func (c columnSums) over(first, count int, row func(y int) []uint8) []uint32 {
	const batch = 256 // rows whose sum fits in a quarter
	clear(c.totals)
	for end := first + count; first < end; first += batch {
		clear(c.words)
		for y := first; y < min(first+batch, end); y++ {
			from := row(y)
			for i := range c.words {
				v := binary.LittleEndian.Uint64(from[8*i : 8*i+8])
				c.words[i][0] += v & evenBytes
				c.words[i][1] += v >> 8 & evenBytes
			}
			for x := 8 * len(c.words); x < len(from); x++ {
				c.totals[x] += uint32(from[x])
			}
		}
		for i, w := range c.words {
			t := c.totals[8*i : 8*i+8]
			t[0], t[2], t[4], t[6] = t[0]+uint32(uint16(w[0])), t[2]+uint32(uint16(w[0]>>16)), t[4]+uint32(uint16(w[0]>>32)), t[6]+uint32(w[0]>>48)
			t[1], t[3], t[5], t[7] = t[1]+uint32(uint16(w[1])), t[3]+uint32(uint16(w[1]>>16)), t[5]+uint32(uint16(w[1]>>32)), t[7]+uint32(w[1]>>48)
		}
	}
	return c.totals
}
