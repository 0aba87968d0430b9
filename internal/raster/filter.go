package raster

import (
	"bytes"
	"crypto/subtle" // for its vectorised XOR
	"encoding/binary"
	"math"
)

// BoxBlur averages each pixel's square window, in time that does not depend on the radius.
func BoxBlur[T Level](p *Plane[T], radius int) *Plane[T] {
	const widestWhole = 500 // px; the radius up to which means in fixed point are exact
	if _, whole := any(p).(*Gray); whole && radius <= widestWhole {
		return boxBlur[int32](p, radius)
	}
	return boxBlur[float64](p, radius)
}

func boxBlur[Sum int32 | float64, T Level](p *Plane[T], radius int) *Plane[T] {
	out := New[T](p.W, p.H)
	const point = 52 // bits of a fixed-point fraction
	area, half := (2*radius+1)*(2*radius+1), 0.5
	scale, fixedScale := 1/float64(area), (1<<point)/int64(area)
	rounding := half - float64(T(half)) // one half for whole levels, none for real ones
	whole := Sum(half) == 0
	padded := make([]Sum, p.W+2*radius+1)
	columns := padded[radius : radius+p.W]
	for y := -radius; y <= radius; y++ {
		for x, v := range p.Row(max(0, min(y, p.H-1))) {
			columns[x] += Sum(v)
		}
	}
	for y := range p.H {
		for k := range radius {
			padded[k], padded[radius+p.W+k] = columns[0], columns[p.W-1]
		}
		var sum Sum
		for _, v := range padded[:2*radius+1] {
			sum += v
		}
		row := out.Row(y)
		entering, leaving := padded[2*radius+1:][:len(row)], padded[:len(row)]
		for x := range row {
			if whole {
				row[x] = T((int64(sum)*fixedScale + 1<<(point-1)) >> point)
			} else {
				row[x] = T(float64(sum)*scale + rounding)
			}
			sum += entering[x] - leaving[x]
		}
		below, above := p.Row(min(y+radius+1, p.H-1))[:len(columns)], p.Row(max(y-radius, 0))[:len(columns)]
		for x := range columns {
			columns[x] += Sum(below[x]) - Sum(above[x])
		}
	}
	return out
}

// Dilate gives each pixel the highest level in its square window.
func Dilate(p *Gray, radius int) *Gray { return windowMaximum(p, radius, 0) }

// Erode gives each pixel the lowest level in its square window.
func Erode(p *Gray, radius int) *Gray { return windowMaximum(p, radius, 255) }

// Open removes bright detail narrower than the window.
func Open(p *Gray, radius int) *Gray { return Dilate(Erode(p, radius), radius) }

// Close removes dark detail narrower than the window.
func Close(p *Gray, radius int) *Gray { return Erode(Dilate(p, radius), radius) }

// windowMaximum takes the maximum of level^flip over each window, by doubling the span covered.
func windowMaximum(p *Gray, radius int, flip uint8) *Gray {
	window, stride := 2*radius+1, p.W+2*radius
	work, flips := make([]uint8, stride*(p.H+2*radius)), bytes.Repeat([]byte{flip}, p.W)
	for y := range p.H {
		subtle.XORBytes(work[(y+radius)*stride+radius:], p.Row(y), flips)
	}
	widen := func(levels []uint8, step int) {
		for span := 1; span < window; span += min(span, window-span) {
			raise(levels, levels[min(span, window-span)*step:])
		}
	}
	widen(work[radius*stride:(radius+p.H)*stride], 1)
	widen(work, stride)
	out := New[uint8](p.W, p.H)
	for y := range p.H {
		subtle.XORBytes(out.Row(y), work[y*stride:], flips)
	}
	return out
}

// raiseGo lifts each level to that of ahead where that is higher, eight at a time. Ahead may be the same pixels, further on.
func raiseGo(levels, ahead []uint8) {
	levels = levels[:len(ahead)]
	i := 0
	for ; i <= len(ahead)-8; i += 8 {
		a, b := binary.LittleEndian.Uint64(levels[i:i+8]), binary.LittleEndian.Uint64(ahead[i:i+8])
		higher := atLeast(a, b) >> 7 * 0xff
		binary.LittleEndian.PutUint64(levels[i:i+8], b^(a^b)&higher)
	}
	for ; i < len(ahead); i++ {
		levels[i] = max(levels[i], ahead[i])
	}
}

// The lowest and the highest bit of each byte of a word.
const lowBits, topBits = 0x0101010101010101, 0x8080808080808080

// atLeast compares eight pairs of levels, and sets the top bit of each byte where a's is no less than b's.
func atLeast(a, b uint64) uint64 { return (a&^b | ^(a^b)&((a|topBits)-b&^topBits)) & topBits }

// Histogram counts the pixels at each level.
type Histogram [256]int

// Count returns the histogram of some pixels.
func Count(pix []uint8) *Histogram {
	var h Histogram
	for _, v := range pix {
		h[v]++
	}
	return &h
}

// Quantile returns the level that a fraction q of the pixels lies at or below.
func (h *Histogram) Quantile(q float64) uint8 {
	total := 0
	for _, n := range h {
		total += n
	}
	wanted := max(int(math.Ceil(q*float64(total))), 1)
	for level, n := range h {
		wanted -= n
		if wanted <= 0 {
			return uint8(level)
		}
	}
	return 255
}

// Otsu returns the level that best parts the pixels in two: the top of the lower class.
// Across an empty stretch of levels it picks the middle.
func (h *Histogram) Otsu() uint8 {
	var total, sum, below, belowSum, best float64
	for level, n := range h {
		total, sum = total+float64(n), sum+float64(level*n)
	}
	first, last := 0, 0
	for level, n := range h {
		below, belowSum = below+float64(n), belowSum+float64(level*n)
		if below == 0 || below == total {
			continue
		}
		apart := belowSum/below - (sum-belowSum)/(total-below)
		if score := below * (total - below) * apart * apart; score > best {
			best, first, last = score, level, level
		} else if score == best {
			last = level
		}
	}
	return uint8((first + last) / 2)
}

// Above returns the mask of pixels brighter than level.
func Above(p *Gray, level uint8) *Gray {
	out := New[uint8](p.W, p.H)
	for i, v := range p.Pix {
		out.Pix[i] = uint8((int32(level) - int32(v)) >> 31)
	}
	return out
}

// Invert swaps dark and bright.
func Invert(p *Gray) *Gray {
	out := Uniform(p.W, p.H, On)
	subtle.XORBytes(out.Pix, out.Pix, p.Pix)
	return out
}

// Distance returns how far each set pixel of a mask is from the nearest clear one, to within 4%
// (a chamfer distance transform). All round the mask counts as clear.
func Distance(mask *Gray) *Float {
	const straight, diagonal = 96, 136 // hundredths of a pixel: the steps with the least worst error
	stride := mask.W + 2
	d := make([]int32, stride*(mask.H+2))
	for y := range mask.H {
		for x, v := range mask.Row(y) {
			i := (y+1)*stride + x + 1
			if v != 0 {
				d[i] = min(d[i-1]+straight, d[i-stride]+straight, d[i-stride-1]+diagonal, d[i-stride+1]+diagonal)
			}
		}
	}
	out := New[float32](mask.W, mask.H)
	for y := mask.H - 1; y >= 0; y-- {
		for x := mask.W - 1; x >= 0; x-- {
			if i := (y+1)*stride + x + 1; d[i] != 0 {
				d[i] = min(d[i], d[i+1]+straight, d[i+stride]+straight, d[i+stride+1]+diagonal, d[i+stride-1]+diagonal)
				out.Pix[y*mask.W+x] = float32(d[i]) / 100
			}
		}
	}
	return out
}
