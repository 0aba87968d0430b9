package nn

import "math"

// Runner evaluates a Net. It is not safe for concurrent use.
type Runner struct {
	net    *Net
	states []state
	heads  [][]float32 // views of the last stage's output
}

// state is what one stage computed, kept for the backward pass.
type state struct {
	patches []float32 // pixels x taps
	sums    []float32 // pixels x outputs
	out     []float32 // sums after ReLU and pooling, or after softmax
}

// NewRunner returns a Runner that follows any later change to the net's weights.
func (n *Net) NewRunner() *Runner {
	r := &Runner{net: n}
	for _, s := range n.stages {
		r.states = append(r.states, state{
			patches: make([]float32, s.pixels()*s.taps()),
			sums:    make([]float32, s.pixels()*s.outputs),
			out:     make([]float32, s.out().Len()),
		})
	}
	rest := r.states[len(r.states)-1].out
	for _, classes := range n.Heads {
		r.heads, rest = append(r.heads, rest[:classes]), rest[classes:]
	}
	return r
}

// Predict returns each head's class probabilities. They are valid until the next call.
func (r *Runner) Predict(input []float32) [][]float32 {
	if len(input) != r.net.Input.Len() {
		panic("nn: input does not match the net's shape")
	}
	for i, s := range r.net.stages {
		st := r.states[i]
		weights, biases := s.split(r.net.weights)
		gatherPatches(st.patches, input, s.in, s.kernel)
		repeat(st.sums, biases)
		mulAdd(st.sums, rowMajor(st.patches, s.pixels(), s.taps()), weights, s.outputs)
		switch {
		case i == len(r.states)-1:
			copy(st.out, st.sums)
		case s.pool:
			rectifyAndPool(st.out, st.sums, s)
		default:
			rectify(st.out, st.sums, st.sums)
		}
		input = st.out
	}
	for _, head := range r.heads {
		softmax(head)
	}
	return r.heads
}

// gatherPatches writes the kernel x kernel neighbourhood of each pixel as a row
// of dst. Taps beyond the edge are skipped, so dst must start out zero.
func gatherPatches(dst, src []float32, in Shape, kernel int) {
	reach, c := kernel/2, in.Channels
	run, taps := kernel*c, kernel*kernel*c
	for y := range in.Height {
		for ky := max(0, reach-y); ky < min(kernel, in.Height+reach-y); ky++ {
			row := src[(y+ky-reach)*in.Width*c:][:in.Width*c]
			to := dst[y*in.Width*taps+ky*run:]
			for x := range in.Width {
				// A picture's runs, of three grey or four-channel pixels, are too short for copy to pay.
				switch first := (x - reach) * c; {
				case first < 0 || first+run > len(row):
					copy(to[x*taps+max(0, -first):], row[max(0, first):min(len(row), first+run)])
				case run == 3:
					*(*[3]float32)(to[x*taps:]) = [3]float32{row[first], row[first+1], row[first+2]}
				case run == 12:
					values := [12]float32(row[first:]) // by way of a variable, which cannot overlap dst
					*(*[12]float32)(to[x*taps:]) = values
				default:
					copy(to[x*taps:], row[first:first+run])
				}
			}
		}
	}
}

// rectifyAndPool leaves sums as they are, for the backward pass to find each maximum.
func rectifyAndPool(dst, sums []float32, s stage) {
	c, row := s.outputs, s.in.Width*s.outputs
	for y := 0; y < s.in.Height; y += 2 {
		top, bottom := sums[y*row:], sums[(y+1)*row:]
		for at := 0; at < row; at += 2 * c {
			out := dst[:c]
			rectify(out, top[at:], top[at+c:])
			rectify(out, out, bottom[at:])
			rectify(out, out, bottom[at+c:])
			dst = dst[c:]
		}
	}
}

func softmax(values []float32) {
	top := values[0]
	for _, v := range values {
		top = max(top, v)
	}
	var total float32
	for i, v := range values {
		values[i] = float32(math.Exp(float64(v - top)))
		total += values[i]
	}
	for i := range values {
		values[i] /= total
	}
}

// Best returns the likeliest class of one head.
func Best(probabilities []float32) int {
	best := 0
	for class, p := range probabilities {
		if p > probabilities[best] {
			best = class
		}
	}
	return best
}
