package nn

import "math"

// learner is a Runner that also adds up the gradient of the loss.
type learner struct {
	*Runner
	gradient []float32 // laid out like the weights
	deltas   []state   // the loss's derivatives by each stage's sums and out, and patches of the former
}

func newLearner(net *Net) *learner {
	l := &learner{Runner: net.NewRunner(), gradient: make([]float32, len(net.weights))}
	for i, s := range net.stages {
		delta := state{sums: make([]float32, s.pixels()*s.outputs), out: make([]float32, s.out().Len())}
		if i > 0 {
			delta.patches = make([]float32, s.pixels()*s.kernel*s.kernel*s.outputs)
		}
		l.deltas = append(l.deltas, delta)
	}
	return l
}

// learn adds one example's gradient, and returns its cross-entropy and whether
// every labelled head was right. mirrored comes from mirror.
func (l *learner) learn(example *Example, mirrored []float32, smoothing float32) (loss float64, right bool) {
	right = true
	last := len(l.deltas) - 1
	delta := l.deltas[last].sums
	clear(delta)
	for h, head := range l.Predict(example.Input) {
		if label := example.Labels[h]; label != Unlabelled {
			for class, p := range head {
				delta[class] = p - smoothing/float32(len(head))
			}
			delta[label] -= 1 - smoothing
			loss -= math.Log(max(float64(head[label]), math.SmallestNonzeroFloat32))
			right = right && Best(head) == label
		}
		delta = delta[len(head):]
	}
	for i := last; i >= 0; i-- {
		l.backward(i, mirrored)
	}
	return loss, right
}

func (l *learner) backward(i int, mirrored []float32) {
	s, st, delta := l.net.stages[i], l.states[i], l.deltas[i]
	switch {
	case s.pool:
		unpool(delta, st, s)
	case i < len(l.deltas)-1:
		route(delta.sums, delta.out, st.sums, st.out)
	}
	weights, biases := s.split(l.gradient)
	mulAdd(weights, rowMajor(st.patches, s.pixels(), s.taps()).transposed(), delta.sums, s.outputs)
	ones := matrix{values: []float32{1}, rows: 1, columns: s.pixels()}
	mulAdd(biases, ones, delta.sums, s.outputs)
	if i == 0 {
		return
	}
	// The input's derivative is the convolution of the sums' with the mirrored kernel.
	gatherPatches(delta.patches, delta.sums, Shape{s.in.Width, s.in.Height, s.outputs}, s.kernel)
	kernel, _ := s.split(mirrored)
	below := l.deltas[i-1].out
	clear(below)
	mulAdd(below, rowMajor(delta.patches, s.pixels(), s.kernel*s.kernel*s.outputs), kernel, s.in.Channels)
}

// unpool hands each pooled value's derivative to the sum that it came from, or
// to all of those that tie.
func unpool(delta, st state, s stage) {
	c, row := s.outputs, s.in.Width*s.outputs
	pooled := 0
	for y := 0; y < s.in.Height; y += 2 {
		for corner := y * row; corner < (y+1)*row; corner += 2 * c {
			for _, at := range [4]int{corner, corner + c, corner + row, corner + row + c} {
				route(delta.sums[at:at+c], delta.out[pooled:], st.sums[at:], st.out[pooled:])
			}
			pooled += c
		}
	}
}

// mirror writes the kernels that carry derivatives back.
func (n *Net) mirror(dst []float32) {
	for _, s := range n.stages[1:] {
		from, _ := s.split(n.weights)
		to, _ := s.split(dst)
		turnKernel(to, from, s.in.Channels, s.outputs)
	}
}

// turnKernel writes a kernel turned by half a turn, with inputs and outputs swapped.
func turnKernel(to, from []float32, inputs, outputs int) {
	tap := inputs * outputs
	for at := 0; at < len(from); at += tap {
		turned := to[len(to)-at-tap:]
		for in := range inputs {
			for out, w := range from[at+in*outputs:][:outputs] {
				turned[out*inputs+in] = w
			}
		}
	}
}
