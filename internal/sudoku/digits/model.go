package digits

import (
	_ "embed" // the shipped model
	"errors"
	"slices"
	"sync"

	"puzzler/internal/nn"
	"puzzler/internal/raster"
)

// The net's heads.
const (
	DigitHead   = iota // 0 for an empty cell, or the digit
	ContentHead        // Blank, Upright or Other
	WrittenHead        // 1 for handwriting, 0 for print
)

// The classes of ContentHead.
const (
	Blank   = iota // nothing, or only pencil marks
	Upright        // a digit, the right way up
	Other          // a turned digit, or a letter
)

// Spec returns the design of the net: about 4 million multiplications a cell.
func Spec() nn.Spec {
	return nn.Spec{
		Kind:  "sudoku digits",
		Input: nn.Shape{Width: Side, Height: Side, Channels: 1},
		Layers: []nn.Layer{
			{Kernel: 3, Outputs: 16, Pool: true},
			{Kernel: 3, Outputs: 32, Pool: true},
			{Kernel: 3, Outputs: 48},
			{Kernel: 3, Outputs: 64, Pool: true},
			{Kernel: 3, Outputs: 64, Pool: true},
			{Outputs: 128},
		},
		Heads: []int{DigitHead: 10, ContentHead: 3, WrittenHead: 2},
	}
}

//go:embed digits.model
var shippedFile []byte

// Model reads cells. It is safe for concurrent use.
type Model struct{ readers sync.Pool }

type reader struct {
	*nn.Runner
	input []float32
}

// Shipped returns the model that is built into the program.
var Shipped = sync.OnceValue(func() *Model {
	model, err := Decode(shippedFile)
	if err != nil {
		panic(err) // the file is part of the program
	}
	return model
})

// Decode reads a model file.
func Decode(data []byte) (*Model, error) {
	net, err := nn.Decode(data)
	if err != nil {
		return nil, err
	}
	if want := Spec(); net.Kind != want.Kind || net.Input != want.Input || !slices.Equal(net.Heads, want.Heads) {
		return nil, errors.New("not a model of sudoku digits; make one with `puzzler sudoku train`")
	}
	return NewModel(net), nil
}

// NewModel wraps a net with the input and heads of Spec.
func NewModel(net *nn.Net) *Model {
	return &Model{sync.Pool{New: func() any { return &reader{net.NewRunner(), make([]float32, Side*Side)} }}}
}

// Guess is what the net makes of a cell, as probabilities.
type Guess struct {
	Digit   [10]float32
	Content [3]float32
	Written float32
}

// Best returns the likeliest digit, or 0 for an empty cell.
func (g *Guess) Best() int { return nn.Best(g.Digit[:]) }

// Read looks at a picture from Cut.
func (m *Model) Read(cell *raster.Gray) Guess {
	r := m.readers.Get().(*reader)
	defer m.readers.Put(r)
	Normalise(r.input, cell)
	heads := r.Predict(r.input)
	return Guess{[10]float32(heads[DigitHead]), [3]float32(heads[ContentHead]), heads[WrittenHead][1]}
}
