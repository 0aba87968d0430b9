package nn

import (
	"errors"
	"math"
	"math/rand/v2"
)

// Level is one resolution of a UNet. It runs fastest when Width is a multiple of 16.
type Level struct {
	Width        int // channels
	Convolutions int // of 3x3, on the way down
}

// UNetSpec describes a UNet. The first level has half the picture's resolution, and each later one half again.
type UNetSpec struct {
	Kind            string
	Inputs, Outputs int // values for each pixel
	Levels          []Level
}

// UNet gives log odds for every pixel of a picture of any size (Ronneberger and others, 2015).
// It is read-only outside training and may be shared.
type UNet struct {
	UNetSpec
	filters []filter // filter i turns tensor i into tensor i+1; tensor 0 is the picture
	weights []float32
}

// resampling is what a filter does to the resolution.
type resampling int

const (
	keeps   resampling = iota // a 3x3 convolution
	halves                    // 2x2 pixels to one
	doubles                   // one pixel to 2x2
)

// filter is a linear step. Its weights are a matrix for each row of its kernel, and then the biases.
type filter struct {
	resampling
	inputs, outputs int // channels
	halvings        int // from the picture to its output
	skip            int // the tensor that is added to its output, or 0 for none
	offset          int // of its weights
}

// shape returns the number and size of the filter's matrices.
func (f filter) shape() (count, rows, columns int) {
	switch f.resampling {
	case halves:
		return 2, 2 * f.inputs, f.outputs
	case doubles:
		return 2, f.inputs, 2 * f.outputs
	default:
		return 3, 3 * f.inputs, f.outputs
	}
}

func (f filter) end() int {
	count, rows, columns := f.shape()
	return f.offset + count*rows*columns + f.outputs
}

// split picks this filter's part out of a slice laid out like the net's weights.
func (f filter) split(all []float32) (matrices, biases []float32) {
	middle := f.end() - f.outputs
	return all[f.offset:middle], all[middle:f.end()]
}

// NewUNet returns a net with random weights drawn from seed.
func NewUNet(spec UNetSpec, seed uint64) (*UNet, error) {
	filters, err := spec.plan()
	if err != nil {
		return nil, err
	}
	net := &UNet{spec, filters, make([]float32, filters[len(filters)-1].end())}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, f := range filters[:len(filters)-1] {
		matrices, _ := f.split(net.weights)
		spread := math.Sqrt(2 * float64(f.outputs) / float64(len(matrices))) // keeps the signal's variance through a ReLU
		if f.resampling != halves {
			spread /= 4 // The net starts shallow: these filters change little of what passes through or by them.
		}
		for i := range matrices {
			matrices[i] = float32(random.NormFloat64() * spread)
		}
		for c := 0; f.resampling == keeps && c < f.inputs; c++ {
			const centre = 4 // of a kernel's taps
			matrices[(centre*f.inputs+c)*f.outputs+c]++
		}
	}
	const rare = -2 // log odds: most pixels are none of the things that are looked for
	_, biases := filters[len(filters)-1].split(net.weights)
	repeat(biases, []float32{rare})
	return net, nil
}

func (spec UNetSpec) plan() ([]filter, error) {
	const maxLevels, maxWidth = 6, 256
	usable := within(spec.Inputs, maxWidth) && within(spec.Outputs, maxWidth) && within(len(spec.Levels), maxLevels)
	for _, level := range spec.Levels {
		usable = usable && within(level.Width, maxWidth) && within(level.Convolutions, maxLevels)
	}
	if !usable {
		return nil, errors.New("the net's levels or channels are out of range")
	}
	var filters []filter
	inputs, offset := spec.Inputs, 0
	add := func(f filter) {
		f.inputs, f.offset = inputs, offset
		filters, inputs, offset = append(filters, f), f.outputs, f.end()
	}
	skips := make([]int, len(spec.Levels))
	for i, level := range spec.Levels {
		add(filter{resampling: halves, outputs: level.Width, halvings: i + 1})
		for range level.Convolutions {
			add(filter{outputs: level.Width, halvings: i + 1})
		}
		skips[i] = len(filters)
	}
	for i := len(spec.Levels) - 2; i >= 0; i-- {
		add(filter{resampling: doubles, outputs: spec.Levels[i].Width, halvings: i + 1, skip: skips[i]})
		add(filter{outputs: spec.Levels[i].Width, halvings: i + 1})
	}
	// The last filter answers for 2x2 pixels at once, so nothing is computed at full resolution.
	add(filter{outputs: 4 * spec.Outputs, halvings: 1})
	return filters, nil
}

// Stride is what a picture's width and height are rounded up to a multiple of.
func (spec UNetSpec) Stride() int { return 1 << len(spec.Levels) }

// Encode returns the net as a model file.
func (n *UNet) Encode() []byte { return encode(n.UNetSpec, n.weights) }

// DecodeUNet reads a model file.
func DecodeUNet(data []byte) (*UNet, error) {
	net := &UNet{}
	var err error
	net.weights, err = decode(data, &net.UNetSpec)
	if err != nil {
		return nil, err
	}
	net.filters, err = net.plan()
	if err != nil {
		return nil, unusable(err)
	}
	if len(net.weights) != net.filters[len(net.filters)-1].end() {
		return nil, errDamaged
	}
	return net, nil
}
