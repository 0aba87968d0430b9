// Package nn runs and trains small convolutional nets: a Net classifies a picture, and a UNet each of its pixels.
//
// Tensors are flat float32 slices in row, column, channel order: the value at
// (x, y, c) is t[(y*Width+x)*Channels+c]. Every layer but the last is followed
// by a ReLU. The last feeds one softmax for each head.
//
// A Net is read-only outside training and may be shared. A Runner holds scratch
// memory and belongs to one goroutine. Slices of the wrong length panic, being
// programmer mistakes.
package nn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
)

// Limits on a Spec, which keep a damaged model file from claiming much memory.
const (
	maxSide     = 512
	maxChannels = 4096
	maxKernel   = 7
	maxLayers   = 32
	maxHeads    = 16
	maxValues   = 1 << 24 // in the weights, and in a Runner's buffers
)

// Shape is the size of a tensor.
type Shape struct{ Width, Height, Channels int }

// Len is the number of values in a tensor of this shape.
func (s Shape) Len() int { return s.Width * s.Height * s.Channels }

// Layer is a hidden layer. It runs fastest when Outputs is a multiple of 16.
type Layer struct {
	Kernel  int  // odd side of a zero-padded convolution, or 0 for a dense layer
	Outputs int  // channels
	Pool    bool // halve the width and height by 2x2 max pooling
}

// Spec describes a net. A dense layer from the last of Layers to Heads is implied.
type Spec struct {
	Kind   string // what the net reads, so that a loader can refuse another puzzle's model
	Input  Shape
	Layers []Layer
	Heads  []int // number of classes in each independent answer
}

// Net is a Spec with weights.
type Net struct {
	Spec
	stages  []stage
	weights []float32
}

// stage is a layer with its sizes worked out. A dense layer is a 1x1
// convolution of its input seen as a single pixel.
type stage struct {
	in              Shape
	kernel, outputs int
	pool            bool
	offset          int // of its weights, a taps x outputs matrix followed by the biases
}

func (s stage) pixels() int { return s.in.Width * s.in.Height }
func (s stage) taps() int   { return s.kernel * s.kernel * s.in.Channels }
func (s stage) end() int    { return s.offset + (s.taps()+1)*s.outputs }

func (s stage) out() Shape {
	if s.pool {
		return Shape{s.in.Width / 2, s.in.Height / 2, s.outputs}
	}
	return Shape{s.in.Width, s.in.Height, s.outputs}
}

// split picks this stage's part out of a slice laid out like the net's weights.
func (s stage) split(all []float32) (matrix, biases []float32) {
	middle := s.end() - s.outputs
	return all[s.offset:middle], all[middle:s.end()]
}

// New returns a net with random weights drawn from seed.
func New(spec Spec, seed uint64) (*Net, error) {
	stages, err := spec.plan()
	if err != nil {
		return nil, err
	}
	net := &Net{Spec: spec, stages: stages, weights: make([]float32, stages[len(stages)-1].end())}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, s := range stages {
		matrix, _ := s.split(net.weights)
		spread := math.Sqrt(2 / float64(s.taps())) // keeps the signal's variance through a ReLU
		for i := range matrix {
			matrix[i] = float32(random.NormFloat64() * spread)
		}
	}
	return net, nil
}

func within(n, limit int) bool { return n >= 1 && n <= limit }

func (spec Spec) plan() ([]stage, error) {
	shape := spec.Input
	if !within(shape.Width, maxSide) || !within(shape.Height, maxSide) || !within(shape.Channels, maxChannels) {
		return nil, fmt.Errorf("input size %v is out of range", shape)
	}
	if len(spec.Layers) > maxLayers || !within(len(spec.Heads), maxHeads) {
		return nil, fmt.Errorf("a net has at most %d layers and 1 to %d heads", maxLayers, maxHeads)
	}
	last := Layer{}
	for _, classes := range spec.Heads {
		if !within(classes, maxChannels) {
			return nil, fmt.Errorf("a head of %d classes is out of range", classes)
		}
		last.Outputs += classes
	}
	var stages []stage
	offset, scratch := 0, 0
	for i, layer := range append(spec.Layers[:len(spec.Layers):len(spec.Layers)], last) {
		s := stage{in: shape, kernel: layer.Kernel, outputs: layer.Outputs, pool: layer.Pool, offset: offset}
		if layer.Kernel == 0 {
			s.in, s.kernel = Shape{1, 1, shape.Len()}, 1
		}
		if !within(s.kernel, maxKernel) || s.kernel%2 == 0 || !within(s.outputs, maxChannels) {
			return nil, fmt.Errorf("layer %d has an unusable kernel or width", i+1)
		}
		if s.pool && (s.in.Width%2 != 0 || s.in.Height%2 != 0) {
			return nil, fmt.Errorf("layer %d pools an odd size", i+1)
		}
		shape, offset = s.out(), s.end()
		scratch += s.pixels() * (s.taps() + s.outputs)
		if offset > maxValues || scratch > maxValues {
			return nil, errors.New("the net is too large")
		}
		stages = append(stages, s)
	}
	return stages, nil
}
