// Package digits trains and evaluates the net that reads sudoku cells.
package digits

import (
	"context"
	"fmt"
	"math/rand/v2"

	"puzzler/internal/nn"
	"puzzler/internal/sudoku/digits"
)

const (
	// DefaultExamples is the length of the run that made the shipped model.
	DefaultExamples = 2_500_000

	batchSize = 64
	// A round's examples are made together and shuffled. There must be enough of
	// them that the cells of one sheet seldom share a batch.
	roundSize   = 512 * batchSize
	leastRounds = 10   // so that a short run still has a curve to plot
	checkSize   = 4000 // examples that are set aside
)

// Options says what to train on. With none of the sources, the net learns from
// pages in the Go font and built-in pen strokes.
type Options struct {
	Fonts    []string // font files, or folders of them
	MNIST    string   // folder of the IDX files
	Cells    []Cell
	Examples int // zero means DefaultExamples
	Seed     uint64
	Log      func(message string) // optional
	Progress func(Round)          // optional
}

// Round is the state of a run after some examples.
type Round struct {
	Examples int
	Training nn.Score
	// Check is the share of digits read right among examples that are never
	// trained on. They come from the same fonts, writers and real cells.
	Check float64
}

// Train returns a new net and its history. The same options give the same net
// on any number of cores.
func Train(ctx context.Context, options Options) (*nn.Net, []Round, error) {
	m, err := options.material()
	if err != nil {
		return nil, nil, err
	}
	net, err := nn.New(digits.Spec(), options.Seed)
	if err != nil {
		return nil, nil, err
	}
	total := options.Examples
	if total <= 0 {
		total = DefaultExamples
	}
	random := rand.New(rand.NewPCG(options.Seed, 1))
	check, err := m.examples(ctx, random, min(checkSize, total/leastRounds+81))
	if err != nil {
		return nil, nil, err
	}
	steps := (total + batchSize - 1) / batchSize
	trainer := nn.NewTrainer(net, nn.Schedule{Steps: steps, Rate: 0.002, WeightDecay: 0.05, Smoothing: 0.002})
	perRound := min(roundSize, (steps/leastRounds+1)*batchSize)
	var history []Round
	for done := 0; done < total; {
		examples, err := m.examples(ctx, random, min(perRound, total-done))
		if err != nil {
			return nil, nil, err
		}
		score, err := learn(ctx, trainer, examples)
		if err != nil {
			return nil, nil, err
		}
		done += len(examples)
		history = append(history, Round{done, score, accuracy(digits.NewModel(net), check)})
		if options.Progress != nil {
			options.Progress(history[len(history)-1])
		}
	}
	return net, history, nil
}

func (o Options) material() (*material, error) {
	m := &material{}
	fonts, written := 0, 0
	for _, path := range o.Fonts {
		added, err := addFonts(&m.kit, path)
		if err != nil {
			return nil, err
		}
		fonts += added
	}
	if o.MNIST != "" {
		var err error
		written, err = addMNIST(&m.kit, o.MNIST)
		if err != nil {
			return nil, err
		}
	}
	for _, cell := range o.Cells {
		m.real[cell.Digit] = append(m.real[cell.Digit], cell)
	}
	if o.Log != nil {
		o.Log(fmt.Sprintf("Fonts: %d; MNIST digits: %d; labelled cells: %d", max(fonts, 1), written, len(o.Cells)))
	}
	return m, nil
}

// learn goes through the examples once, and returns the mean score.
func learn(ctx context.Context, trainer *nn.Trainer, examples []example) (nn.Score, error) {
	batch := make([]nn.Example, batchSize)
	for i := range batch {
		batch[i].Input = make([]float32, digits.Side*digits.Side)
	}
	var mean nn.Score
	for start := 0; start < len(examples) && ctx.Err() == nil; start += batchSize {
		batch = batch[:min(batchSize, len(examples)-start)]
		for i := range batch {
			digits.Normalise(batch[i].Input, examples[start+i].picture)
			batch[i].Labels = examples[start+i].labels[:]
		}
		score, share := trainer.Step(batch), float64(len(batch))/float64(len(examples))
		mean.Loss += score.Loss * share
		mean.Accuracy += score.Accuracy * share
	}
	return mean, ctx.Err()
}

func accuracy(model *digits.Model, examples []example) float64 {
	right, labelled := 0, 0
	for _, e := range examples {
		if digit := e.labels[digits.DigitHead]; digit != nn.Unlabelled {
			labelled++
			if guess := model.Read(e.picture); guess.Best() == digit {
				right++
			}
		}
	}
	return float64(right) / float64(max(labelled, 1))
}
