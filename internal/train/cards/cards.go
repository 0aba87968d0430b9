// Package cards trains the net that reads SET cards. It sees rendered cards only.
package cards

import (
	"context"
	"math/rand/v2"

	"puzzler/internal/nn"
	"puzzler/internal/setgame/features"
)

// Options sizes a training run.
type Options struct {
	Cards    int // close-ups to render; each takes 10 KB of memory
	Tables   int // whole tables to render, for the guesses that the card finder really makes
	Steps    int // batches to learn from
	Seed     uint64
	Progress func(step int, score nn.Score) // called after each step; may be nil
}

// Shipped returns the options that made the shipped model.
func Shipped() Options { return Options{Cards: 200_000, Tables: 1_200, Steps: 20_000, Seed: 1} }

const batchSize = 64

// Train renders close-ups and fits a new net to them.
func Train(ctx context.Context, o Options) (*nn.Net, error) {
	net, err := nn.New(features.Spec(), o.Seed)
	if err != nil {
		return nil, err
	}
	samples, err := renderSamples(ctx, o)
	if err != nil {
		return nil, err
	}
	trainer := nn.NewTrainer(net, nn.Schedule{Steps: o.Steps, Rate: 0.002, WeightDecay: 0.05, Smoothing: 0.004})
	random := rand.New(rand.NewPCG(o.Seed, 0))
	batch := make([]nn.Example, batchSize)
	for i := range batch {
		batch[i].Input = make([]float32, net.Input.Len())
	}
	for step := range o.Steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for i := range batch {
			s := samples[random.IntN(len(samples))]
			s.card.Input(batch[i].Input, features.Mirror(random.IntN(features.Mirrors)))
			batch[i].Labels = s.labels
		}
		score := trainer.Step(batch)
		if o.Progress != nil {
			o.Progress(step, score)
		}
	}
	return net, nil
}
