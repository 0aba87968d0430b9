package raster

import (
	"math"
	"math/rand/v2"
	"testing"

	"puzzler/internal/geom"
)

func TestAddLineAgreesWithSample(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	p := New[uint8](40, 30)
	for i := range p.Pix {
		p.Pix[i] = uint8(random.Uint32())
	}
	for range 500 {
		from, step := geom.Pt(50*random.Float64()-5, 40*random.Float64()-5), geom.Polar(7*random.Float64())
		sums := make([]int32, random.IntN(12))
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
