package cli

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"puzzler/internal/nn"
	"puzzler/internal/safefile"
	"puzzler/internal/train/cards"
	"puzzler/internal/train/pieces"
)

// A trainedNet can be written as a model file.
type trainedNet interface{ Encode() []byte }

// retrainCommand is for maintainers, and hidden: the binary reads only the model that it was built with.
func retrainCommand(short, shippedAt string, train func(context.Context) (trainedNet, error)) *cobra.Command {
	return &cobra.Command{
		Use:    "train FILE",
		Short:  short,
		Long:   short + ". To ship it, write it to\n" + shippedAt + " and build again.",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkModelPath(args[0]); err != nil {
				return err
			}
			net, err := train(cmd.Context())
			if err != nil {
				return err
			}
			return safefile.WriteBytes(args[0], net.Encode())
		},
	}
}

// checkModelPath finds out now, and not after half an hour of training, that a model cannot be written.
func checkModelPath(path string, inputs ...string) error {
	if err := safefile.CheckNotInput(path, inputs...); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return usagef("%s is a folder; name a file", path)
	}
	trial := errors.New("only a trial")
	if err := safefile.Write(path, func(io.Writer) error { return trial }); !errors.Is(err, trial) {
		return err
	}
	return nil
}

func setTrainCommand(c *console) *cobra.Command {
	options := cards.Shipped()
	options.Progress = func(step int, _ nn.Score) { c.progress("Training", step+1, options.Steps) }
	cmd := retrainCommand("Train the card model on rendered cards", "internal/setgame/features/cards.model", func(ctx context.Context) (trainedNet, error) {
		if options.Cards < 1 || options.Steps < 1 || options.Tables < 0 {
			return nil, usagef("--cards and --batches must be at least 1, and --tables at least 0")
		}
		c.notef("Rendering %d cards and %d tables", options.Cards, options.Tables)
		return cards.Train(ctx, options)
	})
	cmd.Flags().IntVar(&options.Cards, "cards", options.Cards, "how many cards to render, at 10 KB of memory each")
	cmd.Flags().IntVar(&options.Tables, "tables", options.Tables, "how many whole tables to render")
	cmd.Flags().IntVar(&options.Steps, "batches", options.Steps, "how many batches of 64 to learn from")
	cmd.Flags().Uint64Var(&options.Seed, "seed", options.Seed, "seed of the rendering and the first weights")
	return cmd
}

func jigsawTrainCommand(c *console) *cobra.Command {
	options := pieces.Shipped()
	options.Progress = func(step int, _ []float64) { c.progress("Training", step+1, options.Steps) }
	cmd := retrainCommand("Train the piece finder on simulated tables", "internal/jigsaw/spot/pieces.model", func(ctx context.Context) (trainedNet, error) {
		if options.Scenes < 1 || options.Steps < 1 {
			return nil, usagef("--scenes and --batches must be at least 1")
		}
		c.notef("Rendering %d scenes", options.Scenes)
		return pieces.Train(ctx, options)
	})
	cmd.Flags().IntVar(&options.Scenes, "scenes", options.Scenes, "how many scenes to render, at 230 KB of memory each")
	cmd.Flags().IntVar(&options.Steps, "batches", options.Steps, "how many batches of 8 to learn from")
	cmd.Flags().Uint64Var(&options.Seed, "seed", options.Seed, "seed of the rendering and the first weights")
	return cmd
}
