package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzler/internal/safefile"
	"puzzler/internal/train/pieces"
)

func jigsawTrainCommand(c *console) *cobra.Command {
	options := pieces.Shipped()
	cmd := &cobra.Command{
		Use:    "train FILE",
		Short:  "Train the piece finder on simulated tables",
		Long:   "Train the piece finder on simulated tables. To ship it, write it to\ninternal/jigsaw/spot/pieces.model and build again.",
		Hidden: true, // for maintainers: the binary reads only its own model
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Scenes < 1 || options.Steps < 1 {
				return usagef("--scenes and --batches must be at least 1")
			}
			if err := safefile.MkdirAll(filepath.Dir(args[0])); err != nil {
				return err
			}
			c.notef("Rendering %d scenes", options.Scenes)
			options.Progress = func(step int, _ []float64) { c.progress("Training", step+1, options.Steps) }
			net, err := pieces.Train(cmd.Context(), options)
			if err != nil {
				return err
			}
			return safefile.WriteBytes(args[0], net.Encode())
		},
	}
	cmd.Flags().IntVar(&options.Scenes, "scenes", options.Scenes, "how many scenes to render, at 230 KB of memory each")
	cmd.Flags().IntVar(&options.Steps, "batches", options.Steps, "how many batches of 8 to learn from")
	cmd.Flags().Uint64Var(&options.Seed, "seed", options.Seed, "seed of the rendering and the first weights")
	return cmd
}
