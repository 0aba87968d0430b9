package art

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func checkKernels(t *testing.T, pixels []byte, s *stencil) {
	t.Helper()
	var fast, portable [span]int16
	correlate(&fast, pixels, s)
	correlatePortable(&portable, pixels, s)
	for x := range span {
		sum := 0 // in more bits than the kernels have
		for _, tap := range s.taps {
			for k, level := range pixels[2*x+int(tap.offset):][:2] {
				sum += int(tap.weights[k]) * (int(level) - zeroLevel)
			}
		}
		if plain := s.at(pixels[2*x:]); int(plain) != sum || int(fast[x]) != max(sum, 0) || portable[x] != fast[x] {
			t.Fatalf("%d taps at %d: %d, %d and %d, want %d", len(s.taps), x, plain, fast[x], portable[x], sum)
		}
	}
}

func TestKernelsAgreeWithThePlainSum(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct{ taps, level, weight int }{{0, 127, 63}, {1, 127, 63}, {7, 127, 63}, {150, 40, 15}} {
		pixels, s := make([]byte, 3*c.taps+2*span+1), &stencil{}
		for i := range pixels {
			pixels[i] = byte(zeroLevel - c.level + rng.IntN(2*c.level+1))
		}
		for n := range c.taps {
			s.add(3*n, int8(rng.IntN(2*c.weight+1)-c.weight), int8(rng.IntN(2*c.weight+1)-c.weight))
		}
		checkKernels(t, pixels[1:], s) // unaligned
	}
}

// The sums end just within 16 bits, and go far beyond them on the way.
func TestKernelsAreExactAtTheirLimits(t *testing.T) {
	for _, level := range []byte{0, 255} {
		for _, weight := range []int8{-63, 63} {
			s := &stencil{}
			for n := range 12 {
				if n == 7 {
					weight = -weight
				}
				s.add(2*n, weight, weight)
			}
			checkKernels(t, slices.Repeat([]byte{level}, 2*(span+len(s.taps))), s)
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
