package scans

import (
	"math"
	"sync"
)

// A texture is square noise of zero mean and unit variance that repeats without a seam.
type texture [textureSide * textureSide]float32

const textureSide = 512 // a power of two

var (
	// speckle is white noise.
	speckle = sync.OnceValue(func() *texture { return newTexture(1, 1, 1) })
	// fibres has detail at every scale, the finest strongest, as card has.
	fibres = sync.OnceValue(func() *texture { return newTexture(1, 64, 0.68) })
	// clouds has detail at every scale, the coarsest strongest.
	clouds = sync.OnceValue(func() *texture { return newTexture(2, 64, 1.75) })
)

// newTexture sums value noise with cells from finest to coarsest texels, each octave gain times the last.
func newTexture(finest, coarsest int, gain float64) *texture {
	t := new(texture)
	rng := random(0, streamTexture, finest*textureSide+coarsest)
	for size, weight := finest, 1.0; size <= coarsest; size, weight = 2*size, weight*gain {
		n := textureSide / size
		knots := make([]float32, n*n)
		for i := range knots {
			knots[i] = float32(weight * rng.NormFloat64())
		}
		ease := make([]float32, size)
		for i := range ease {
			ease[i] = float32(smoothstep(0, float64(size), float64(i)))
		}
		for y := range textureSide {
			above, below := knots[y/size*n:], knots[(y/size+1)%n*n:]
			for k := range n {
				left, right := lerp(above[k], below[k], ease[y%size]), lerp(above[(k+1)%n], below[(k+1)%n], ease[y%size])
				for i, e := range ease {
					t[y*textureSide+k*size+i] += lerp(left, right, e)
				}
			}
		}
	}
	var sum, squares float64
	for _, v := range t {
		sum, squares = sum+float64(v), squares+float64(v*v)
	}
	mean := sum / float64(len(t))
	deviation := math.Sqrt(squares/float64(len(t)) - mean*mean)
	for i, v := range t {
		t[i] = float32((float64(v) - mean) / deviation)
	}
	return t
}

func (t *texture) at(x, y int) float32 {
	return t[(y&(textureSide-1))*textureSide+x&(textureSide-1)]
}

// smooth interpolates between texels.
func (t *texture) smooth(x, y float64) float32 {
	const positive = 1024 * textureSide // so that truncating rounds down
	x, y = x+positive, y+positive
	i, j := int(x), int(y)
	fx := float32(x - float64(i))
	return lerp(lerp(t.at(i, j), t.at(i+1, j), fx), lerp(t.at(i, j+1), t.at(i+1, j+1), fx), float32(y-float64(j)))
}

func lerp(a, b, t float32) float32 { return a + (b-a)*t }

// An rgb is a colour in levels from 0 to 255.
type rgb struct{ r, g, b float32 }

func (c rgb) mix(d rgb, t float32) rgb {
	return rgb{lerp(c.r, d.r, t), lerp(c.g, d.g, t), lerp(c.b, d.b, t)}
}
func (c rgb) times(k float32) rgb { return rgb{c.r * k, c.g * k, c.b * k} }
func (c rgb) plus(v float32) rgb  { return rgb{c.r + v, c.g + v, c.b + v} }

// RGBA makes an rgb a color.Color.
func (c rgb) RGBA() (r, g, b, a uint32) {
	return 0x101 * uint32(level(c.r)), 0x101 * uint32(level(c.g)), 0x101 * uint32(level(c.b)), 0xffff
}

func load(pixel []uint8) rgb { return rgb{float32(pixel[0]), float32(pixel[1]), float32(pixel[2])} }

func (c rgb) store(pixel []uint8) {
	*(*[4]uint8)(pixel) = [4]uint8{level(c.r), level(c.g), level(c.b), 0xff}
}

func level(v float32) uint8 { return uint8(min(255, max(0, int32(v+0.5)))) }
