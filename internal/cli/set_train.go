package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzler/internal/nn"
	"puzzler/internal/safefile"
	"puzzler/internal/train/cards"
)

func setTrainCommand(c *console) *cobra.Command {
	options := cards.Shipped()
	cmd := &cobra.Command{
		Use:    "train FILE",
		Short:  "Train the card model on rendered cards",
		Long:   "Train the card model on rendered cards. To ship it, write it to\ninternal/setgame/features/cards.model and build again.",
		Hidden: true, // for maintainers: the binary reads only its own model
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Cards < 1 || options.Steps < 1 || options.Tables < 0 {
				return usagef("--cards and --batches must be at least 1, and --tables at least 0")
			}
			if err := safefile.MkdirAll(filepath.Dir(args[0])); err != nil {
				return err
			}
			c.notef("Rendering %d cards and %d tables", options.Cards, options.Tables)
			options.Progress = func(step int, _ nn.Score) { c.progress("Training", step+1, options.Steps) }
			net, err := cards.Train(cmd.Context(), options)
			if err != nil {
				return err
			}
			return safefile.WriteBytes(args[0], net.Encode())
		},
	}
	cmd.Flags().IntVar(&options.Cards, "cards", options.Cards, "how many cards to render, at 10 KB of memory each")
	cmd.Flags().IntVar(&options.Tables, "tables", options.Tables, "how many whole tables to render")
	cmd.Flags().IntVar(&options.Steps, "batches", options.Steps, "how many batches of 64 to learn from")
	cmd.Flags().Uint64Var(&options.Seed, "seed", options.Seed, "seed of the rendering and the first weights")
	return cmd
}
