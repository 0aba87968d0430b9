// Package pieces trains the net that spots jigsaw pieces. It sees simulated tables only.
package pieces

import (
	"context"

	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/nn"
	"puzzler/internal/simulate/paint"
)

// Options sizes a training run.
type Options struct {
	Scenes   int // to render; each takes 230 KB of memory
	Steps    int // batches to learn from
	Seed     uint64
	Progress func(step int, losses []float64) // called after each step; may be nil
}

// Shipped returns the options that made the shipped model.
func Shipped() Options { return Options{Scenes: 12_000, Steps: 16_000, Seed: 1} }

const batchSize = 8

// Train renders scenes and fits a new net to patches of them.
func Train(ctx context.Context, o Options) (*nn.UNet, error) {
	net, err := nn.NewUNet(spot.Spec(), o.Seed)
	if err != nil {
		return nil, err
	}
	scenes, err := renderScenes(ctx, o)
	if err != nil {
		return nil, err
	}
	trainer := nn.NewUNetTrainer(net, patchSide, nn.Schedule{Steps: o.Steps, Rate: 0.008, WeightDecay: 0.05})
	for step := range o.Steps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		losses := trainer.Step(batchSize, func(i int, patch nn.Patch) {
			d := paint.NewDice(o.Seed, uint64(step*batchSize+i))
			paint.Pick(d, scenes...).cut(d, patch)
		})
		if o.Progress != nil {
			o.Progress(step, losses)
		}
	}
	return net, nil
}
