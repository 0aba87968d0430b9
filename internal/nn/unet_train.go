package nn

import (
	"math"
	"sync"
)

// Patch is a square picture to learn from. Its slices are in row, column, channel order.
type Patch struct {
	Input           []float32
	Target, Weights []float32 // for each output: the right probability, and how much that matters
}

// UNetTrainer changes a UNet's weights, by Muon where they form a hidden matrix and by AdamW elsewhere.
type UNetTrainer struct {
	net        *UNet
	optimiser  *optimiser
	learners   [shards]*patchLearner
	transposed []float32
}

// NewUNetTrainer starts a run on patches of one side, a multiple of the net's stride.
func NewUNetTrainer(net *UNet, side int, schedule Schedule) *UNetTrainer {
	t := &UNetTrainer{net: net, optimiser: newOptimiser(net.weights, schedule), transposed: make([]float32, len(net.weights))}
	for _, f := range net.filters[:len(net.filters)-1] {
		count, rows, columns := f.shape()
		t.optimiser.matrices = append(t.optimiser.matrices, block{f.offset, count * rows, columns})
	}
	for i := range t.learners {
		t.learners[i] = &patchLearner{net.newPass(side, side, true), net.newPass(side, side, true).tensors, make([]float32, len(net.weights))}
		t.optimiser.gradients = append(t.optimiser.gradients, t.learners[i].gradient)
	}
	return t
}

// Step learns from a batch of so many patches, and returns each output's weighted cross-entropy for a pixel beforehand.
// It calls fill, from several goroutines, to write each patch.
func (t *UNetTrainer) Step(patches int, fill func(i int, patch Patch)) []float64 {
	for _, f := range t.net.filters {
		f.transpose(t.transposed, t.net.weights)
	}
	side := t.learners[0].tensors[0].width
	var losses [shards][]float64
	var group sync.WaitGroup
	for shard, l := range t.learners {
		group.Go(func() {
			clear(l.gradient)
			losses[shard] = make([]float64, t.net.Outputs)
			values := func(channels int) []float32 { return make([]float32, side*side*channels) }
			patch := Patch{values(t.net.Inputs), values(t.net.Outputs), values(t.net.Outputs)}
			for i := shard; i < patches; i += shards {
				fill(i, patch)
				l.learn(patch, t.transposed, losses[shard])
			}
		})
	}
	group.Wait()
	t.optimiser.update(patches * side * side)
	mean := make([]float64, t.net.Outputs)
	for _, sums := range losses {
		for k, sum := range sums {
			mean[k] += sum / float64(patches*side*side)
		}
	}
	return mean
}

// patchLearner is a pass that also adds up the gradient of the loss.
type patchLearner struct {
	*pass
	deltas   []*tensor // the loss's derivative by each tensor
	gradient []float32 // laid out like the weights
}

func (l *patchLearner) learn(patch Patch, transposed []float32, losses []float64) {
	l.read = func(y int, row []float32) { copy(row, patch.Input[y*len(row):]) }
	for i, t := range l.tensors {
		t.done = 0
		for _, row := range l.deltas[i].rows {
			clear(row)
		}
	}
	last := len(l.net.filters)
	l.advance(last, l.tensors[last].height)
	l.compare(patch, losses)
	for i := last; i > 0; i-- {
		l.backward(i, transposed)
	}
}

// Exponentials would take a tenth of the time, so the loss is read from tables over the log odds that matter.
const (
	sureOdds  = 10 // past this a chance is 0 or 1, which also keeps slow denormals out of the derivatives
	oddsSteps = 64 // entries for each unit
)

var logistic, softplus = func() (logistic, softplus [2*sureOdds*oddsSteps + 1]float32) {
	for i := 1; i < len(logistic); i++ {
		odds := math.Exp(float64(i)/oddsSteps - sureOdds)
		logistic[i], softplus[i] = float32(odds/(1+odds)), float32(math.Log1p(odds))
	}
	logistic[len(logistic)-1] = 1
	return logistic, softplus
}()

// compare sets the last tensor's derivative, and adds to the losses.
func (l *patchLearner) compare(patch Patch, losses []float64) {
	last, outputs, side := len(l.net.filters), l.net.Outputs, l.tensors[0].width
	for y := range side {
		logOdds, delta := l.tensors[last].row(y/2), l.deltas[last].row(y/2)
		for x := range side {
			for k := range outputs {
				at, folded := (y*side+x)*outputs+k, (x/2*4+y%2*2+x%2)*outputs+k
				entry := min(max(int((logOdds[folded]+sureOdds)*oddsSteps+0.5), 0), len(logistic)-1)
				target, weight := patch.Target[at], patch.Weights[at]
				delta[folded] = weight * (logistic[entry] - target)
				losses[k] += float64(weight * (softplus[entry] - (float32(entry)/oddsSteps-sureOdds)*target))
			}
		}
	}
}

// backward takes the derivative by tensor i through the filter that made it.
func (l *patchLearner) backward(i int, transposed []float32) {
	f, delta := l.net.filters[i-1], l.deltas[i]
	matrices, biases := f.split(l.gradient)
	_, _, columns := f.shape()
	ones := matrix{values: []float32{1}, rows: 1, columns: delta.width}
	for y := range delta.height {
		row := delta.row(y)
		if i < len(l.net.filters) {
			out := l.tensors[i].row(y)
			route(row, row, out, out)
		}
		if f.skip > 0 {
			copy(l.deltas[f.skip].row(y), row)
		}
		mulAdd(biases, ones, row, f.outputs)
		f.eachProduct(l.tensors[i-1], y, func(pixels matrix, start int) { mulAdd(matrices[start:], pixels.transposed(), row, columns) })
	}
	if i == 1 {
		return
	}
	matrices, _ = f.split(transposed)
	for y := range l.deltas[i-1].height {
		f.adjoint().addTo(l.deltas[i-1].row(y), delta, y, matrices)
	}
}

// adjoint returns the filter that carries derivatives back through this one, given the transposed weights.
func (f filter) adjoint() filter {
	opposite := [...]resampling{keeps: keeps, halves: doubles, doubles: halves}
	return filter{resampling: opposite[f.resampling], inputs: f.outputs, outputs: f.inputs}
}

// transpose writes the weights of the filter's adjoint.
func (f filter) transpose(dst, weights []float32) {
	from, _ := f.split(weights)
	to, _ := f.split(dst)
	if f.resampling == keeps {
		turnKernel(to, from, f.inputs, f.outputs)
		return
	}
	_, rows, columns := f.shape()
	for at := 0; at < len(from); at += rows * columns {
		turnKernel(to[at:at+rows*columns], from[at:at+rows*columns], rows, columns)
	}
}
