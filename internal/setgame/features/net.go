// Package features reads a flattened card's number, colour, shading and shape, and says how sure it is.
//
// A feature's value is 0, 1 or 2: one, two or three; red, green or purple; solid, striped or open; diamond, oval or squiggle.
package features

import (
	_ "embed"
	"slices"
	"sync"

	"puzzler/internal/nn"
)

// The features, which are also the net's first heads. Its last head says whether it sees a well-centred card at all.
const (
	Number = iota
	Color
	Shading
	Shape
	Count
)

// Spec describes the net.
func Spec() nn.Spec {
	return nn.Spec{
		Kind:  "set-card",
		Input: nn.Shape{Width: Width, Height: Height, Channels: channels},
		Layers: []nn.Layer{
			{Kernel: 3, Outputs: 16, Pool: true},
			{Kernel: 3, Outputs: 32, Pool: true},
			{Kernel: 3, Outputs: 48, Pool: true},
			{Kernel: 3, Outputs: 32},
			{Outputs: 96},
		},
		Heads: []int{3, 3, 3, 3, 2},
	}
}

//go:embed cards.model
var model []byte

var shipped = sync.OnceValues(func() (*nn.Net, error) { return nn.Decode(model) })

// Odds holds the probability of each value of each feature.
type Odds [Count][3]float64

// Best returns the likeliest value of each feature.
func (o Odds) Best() (values [Count]int) {
	for feature, p := range o {
		for value := range p {
			if p[value] > p[values[feature]] {
				values[feature] = value
			}
		}
	}
	return values
}

// A Reader runs the net. It belongs to one goroutine.
type Reader struct {
	runner *nn.Runner
	input  []float32
}

// NewReader returns a Reader with the shipped net.
func NewReader() (*Reader, error) {
	net, err := shipped()
	if err != nil {
		return nil, err
	}
	return &Reader{net.NewRunner(), make([]float32, net.Input.Len())}, nil
}

// A Prediction is what the net makes of one view of a card.
type Prediction struct {
	Flat   *Flat
	Odds   Odds
	IsCard float64 // the probability that it is a well-centred card
}

// Predict runs the net once.
func (r *Reader) Predict(card *Flat) Prediction { return r.predict(card, 0) }

func (r *Reader) predict(card *Flat, mirror Mirror) Prediction {
	card.Input(r.input, mirror)
	heads := r.runner.Predict(r.input)
	g := Prediction{Flat: card, IsCard: float64(heads[Count][1])}
	for feature := range g.Odds {
		for value, p := range heads[feature] {
			g.Odds[feature][value] = float64(p)
		}
	}
	return g
}

// overMirrors returns the mean odds over a card and, while there is any doubt, its mirror images (test-time augmentation).
func (r *Reader) overMirrors(first Prediction) Odds {
	const plain = 0.98
	odds := first.Odds
	inDoubt := func(p [3]float64) bool { return slices.Max(p[:]) < plain }
	for mirror := Mirror(1); mirror < Mirrors && slices.ContainsFunc(odds[:], inDoubt); mirror++ {
		for feature, p := range r.predict(first.Flat, Mirrors-mirror).Odds {
			for value := range p {
				odds[feature][value] += (p[value] - odds[feature][value]) / float64(mirror+1)
			}
		}
	}
	return odds
}
