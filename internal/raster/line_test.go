package raster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzler/internal/geom"
)

func grainy(random *rand.Rand) *Gray {
	p := New[uint8](40, 30)
	for i := range p.Pix {
		p.Pix[i] = uint8(random.Uint32())
	}
	return p
}

func TestLineKernelAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	p := grainy(random)
	for n := range 400 {
		const pixel = 1 << 16
		w := walk{23*pixel - random.Int32N(7*pixel), 16*pixel - random.Int32N(3*pixel), random.Int32N(pixel) - pixel/2, random.Int32N(pixel) - pixel/2}
		got, want := slices.Repeat([]int32{7}, 26), slices.Repeat([]int32{7}, 26)
		addWalk(got[1:][:n%25], p, w)
		addWalkGo(want[1:][:n%25], p, w, 0)
		if !slices.Equal(got, want) {
			t.Fatalf("%+v: %v, want %v", w, got, want)
		}
	}
}

func TestAddLineAgreesWithSample(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	p := grainy(random)
	for range 500 {
		from, step := geom.Pt(50*random.Float64()-5, 40*random.Float64()-5), geom.Polar(7*random.Float64())
		sums := make([]int32, random.IntN(20))
		AddLine(sums, p, from, step)
		AddLine(sums, p, from, step)
		for i, sum := range sums {
			want := Sample(p, from.Add(step.Mul(float64(i))))
			if got := float64(sum) / LineLevel / 2; math.Abs(got-float64(want)) > 2 {
				t.Fatalf("step %d from %v by %v: %v, want %v", i, from, step, got, want)
			}
		}
	}
}
