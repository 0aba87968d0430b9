package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var smallUNet = UNetSpec{Kind: "test", Inputs: 2, Outputs: 4, Levels: []Level{{16, 1}, {16, 2}, {16, 2}}}

func randomValues(n int, rng *rand.Rand) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = rng.Float32()
	}
	return values
}

// randomUNet has no zeros among its weights.
func randomUNet(tb testing.TB, spec UNetSpec) *UNet {
	tb.Helper()
	net, err := NewUNet(spec, 1)
	if err != nil {
		tb.Fatal(err)
	}
	for i, v := range randomValues(len(net.weights), rand.New(rand.NewPCG(1, 2))) {
		net.weights[i] += (v - 0.5) / 20
	}
	return net
}

func mapped(net *UNet, width, height int, input []float32) (out []float32) {
	net.Map(width, height,
		func(y int, row []float32) { copy(row, input[y*len(row):]) },
		func(_ int, row []float32) bool { out = append(out, row...); return true })
	return out
}

func TestUNetGradientMatchesItsSlope(t *testing.T) {
	const side = 16
	net, rng := randomUNet(t, smallUNet), rand.New(rand.NewPCG(3, 4))
	patch := Patch{randomValues(side*side*2, rng), randomValues(side*side*4, rng), randomValues(side*side*4, rng)}
	loss := func() (sum float64) {
		for i, z := range mapped(net, side, side, patch.Input) {
			sum += float64(patch.Weights[i]) * (math.Log1p(math.Exp(float64(z))) - float64(z*patch.Target[i]))
		}
		return sum
	}
	trainer := NewUNetTrainer(net, side, Schedule{}) // A rate of zero leaves the weights alone.
	reported := trainer.Step(1, func(_ int, p Patch) {
		copy(p.Input, patch.Input)
		copy(p.Target, patch.Target)
		copy(p.Weights, patch.Weights)
	})
	if got, want := (reported[0]+reported[1]+reported[2]+reported[3])*side*side, loss(); math.Abs(got/want-1) > 1e-3 {
		t.Errorf("the trainer reports a loss of %.2f, and it is %.2f", got, want)
	}
	for i, f := range net.filters {
		const nudge = 1e-3
		gradient, weights := trainer.learners[0].gradient[f.offset:f.end()], net.weights[f.offset:f.end()]
		length := 0.0
		for _, g := range gradient {
			length = math.Hypot(length, float64(g))
		}
		move := func(by float64) float64 {
			for k, g := range gradient {
				weights[k] += float32(by / length * float64(g))
			}
			return loss()
		}
		slope := (move(nudge) - move(-2*nudge)) / (2 * nudge)
		move(nudge)
		if math.Abs(slope/length-1) > 0.06 {
			t.Errorf("filter %d: the gradient has length %.3f, and the slope along it is %.3f", i, length, slope)
		}
	}
}

func TestUNetNeedsOnlyItsLatestRows(t *testing.T) {
	const width, height = 13, 150
	net := randomUNet(t, smallUNet)
	input := randomValues(width*height*2, rand.New(rand.NewPCG(5, 6)))
	whole, last := net.newPass(width, height, true), len(net.filters)
	whole.read = func(y int, row []float32) { copy(row[:width*2], input[min(y, height)*width*2:]) }
	whole.advance(last, height)
	for i, got := range mapped(net, width, height, input) {
		x, y := i/4%width, i/4/width
		if want := whole.tensors[last].row(y / 2)[(x/2*4+y%2*2+x%2)*4+i%4]; got != want {
			t.Fatalf("at %d, %d: got %v, want %v", x, y, got, want)
		}
	}
}

func TestUNetLearnsToCopyAndSurvivesItsFile(t *testing.T) {
	const side, steps = 16, 200
	net, _ := NewUNet(smallUNet, 1)
	trainer := NewUNetTrainer(net, side, Schedule{Steps: steps, Rate: 0.01})
	var losses []float64
	for step := range steps {
		losses = trainer.Step(2, func(i int, p Patch) {
			copy(p.Input, randomValues(len(p.Input), rand.New(rand.NewPCG(uint64(step), uint64(i)))))
			for k, v := range p.Input {
				p.Input[k] = float32(math.Copysign(1, float64(v)-0.5))
			}
			for k := range p.Target {
				p.Target[k], p.Weights[k] = max(p.Input[k/4*2], 0), 1
			}
		})
	}
	if slices.Max(losses) > 0.02 {
		t.Errorf("the loss is still %.3f", losses)
	}
	if again, err := DecodeUNet(net.Encode()); err != nil || !slices.Equal(again.weights, net.weights) {
		t.Errorf("the file gives other weights: %v", err)
	}
	if _, err := Decode(net.Encode()); err == nil {
		t.Error("a UNet's file is taken for a classifier's")
	}
}

func BenchmarkUNet(b *testing.B) {
	const side = 1024
	net := randomUNet(b, UNetSpec{Inputs: 8, Outputs: 4, Levels: []Level{{16, 1}, {32, 2}, {48, 2}, {64, 3}}})
	for b.Loop() {
		net.Map(side, side, func(_ int, row []float32) { repeat(row, []float32{1}) }, func(int, []float32) bool { return true })
	}
}
