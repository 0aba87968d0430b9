package art

import (
	"math/rand/v2"
	"testing"
)

func TestKernelsAgreeWithThePlainSum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, taps := range []int{0, 1, 7, 150} {
		pixels, s := make([]byte, 3*taps+2*span+1), &stencil{}
		for i := range pixels {
			pixels[i] = byte(zeroLevel - 40 + rng.IntN(81))
		}
		pixels = pixels[1:] // unaligned
		for n := range taps {
			s.add(3*n, int8(rng.IntN(31)-15), int8(rng.IntN(31)-15))
		}
		var fast, portable [span]int16
		correlate(&fast, pixels, s)
		correlatePortable(&portable, pixels, s)
		for x := range span {
			if want := max(s.at(pixels[2*x:]), 0); fast[x] != want || portable[x] != want {
				t.Fatalf("%d taps at %d: %d and %d, want %d", taps, x, fast[x], portable[x], want)
			}
		}
	}
}

func TestDetailIgnoresTheLightAndWhatIsHidden(t *testing.T) {
	detail := func(gain, offset float32) *patch {
		p, rng := &patch{W: 20, H: 20}, rand.New(rand.NewPCG(3, 4))
		for i := range p.W * p.H {
			p.Pix = append(p.Pix, pixel{gain*100*rng.Float32() + offset, 0, 0, 1}.times(float32(min(i%20/5, 1))))
		}
		(&filter{band: fineBand}).apply(p)
		return p
	}
	dim, bright := detail(0.6, 10), detail(1.5, 80)
	for i, p := range dim.Pix {
		if d := p.minus(bright.Pix[i]); d.dot(d) > 0.01 || (p.shown == 0) != (i%20 < 5) {
			t.Fatalf("pixel %d is %v in dim light and %v in bright", i, p, bright.Pix[i])
		}
	}
}
