package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"puzzler/internal/design"
	"puzzler/internal/simulate/scans"
)

func simulateCommand(c *console) *cobra.Command {
	options := scans.Options{Noise: new(scans.DefaultNoise())}
	var grid string
	cmd := &cobra.Command{
		Use:   "simulate DIR",
		Short: "Render scans of a simulated jigsaw, with the answer",
		Long: `Render scans or photos of a simulated jigsaw's loose pieces into DIR/scans, and write
where each piece belongs to DIR/truth.json. Lengths are fractions of a piece's size.`,
		Example: `  puzzler jigsaw simulate big --pieces 2000 --missing 0.01
  puzzler jigsaw simulate phone --face front --photo --any-angle
  puzzler jigsaw simulate wooden --style organic --clumps 0.2`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if grid != "" {
				var err error
				options.Cols, options.Rows, err = design.Grid(grid)
				if err != nil {
					return usagef("--grid: %v", err)
				}
			}
			puzzle, err := scans.New(cmd.Context(), options)
			if err != nil {
				return usageError{err}
			}
			err = puzzle.Write(cmd.Context(), args[0], func(done, total int) { c.progress("Rendering", done, total) })
			if err != nil {
				return err
			}
			truth := puzzle.Truth()
			c.printf("Pieces: %d of %d x %d\nPages:  %d in %s\nAnswer: %s\n", len(truth.Pieces), truth.Cols, truth.Rows,
				puzzle.Count(), filepath.Join(args[0], "scans"), filepath.Join(args[0], "truth.json"))
			return nil
		},
	}
	f := cmd.Flags()
	f.SortFlags = false
	f.IntVar(&options.Pieces, "pieces", 48, "about `N` pieces")
	f.StringVar(&grid, "grid", "", "exactly `COLSxROWS` pieces")
	f.Float64Var(&options.PieceSize, "piece-size", 0, "size of a piece in `PX` (default 264, which is 22 mm at 300 dpi; with --finished, what fills 12 MP)")
	f.Uint64Var(&options.Seed, "seed", 0, "the same `N` gives the same puzzle")
	f.StringVar((*string)(&options.Style), "style", "grid", "`STYLE` of the cut, as for generate: grid, voronoi, hex or organic")
	f.IntVar(&options.Subdivide, "subdivide", 0, "`ROUNDS` that make its lines wander")
	f.IntVar(&options.Figures, "figures", 0, "`N` of the pieces are figures, in any style but grid")
	f.StringVar((*string)(&options.Face), "face", string(scans.Backs), "pictured `SIDE`: back or front")
	f.StringVar((*string)(&options.Background), "background", "", "`KIND`: black, grey, white or paper (default black; paper for photos)")
	f.BoolVar(&options.AnyAngle, "any-angle", false, "lay pieces at any angle, not nearly upright")
	f.BoolVar(&options.Photo, "photo", false, "take phone photos of a sheet on a table")
	f.BoolVar(&options.Twins, "twins", false, "cut both halves with one die")
	f.Float64Var(&options.Missing, "missing", 0, "`SHARE` of the pieces that are lost")
	f.Float64Var(&options.Touching, "touching", 0, "`SHARE` of the pieces that touch a neighbour")
	f.Float64Var(&options.Clumps, "clumps", 0, "`SHARE` of the pieces that are joined in small clumps")
	f.Float64Var(&options.Finished, "finished", 0, "`SHARE` of the pieces that are joined in one part, pictured together with the rest")
	addNoiseFlags(cmd, options.Noise)
	cmd.MarkFlagsMutuallyExclusive("pieces", "grid")
	return cmd
}

func addNoiseFlags(cmd *cobra.Command, noise *scans.Noise) {
	add := func(value *float64, name, usage string) { cmd.Flags().Float64Var(value, name, *value, usage) }
	add(&noise.Gap, "gap", "`LENGTH` by which mating outlines stand apart")
	add(&noise.Fuzz, "fuzz", "`LENGTH` by which outlines waver")
	add(&noise.Flex, "flex", "`SHARE` by which each piece is bent out of shape")
	add(&noise.Bruise, "bruise", "`LENGTH` worn off each corner")
	add(&noise.Dust, "dust", "`N` specks to a piece's area")
	add(&noise.Hairs, "hairs", "`N` hairs to a piece's area")
	add(&noise.Grain, "grain", "sensor noise in grey `LEVELS`")
	add(&noise.Shadow, "shadow", "`LENGTH` of shadows")
	add(&noise.UnevenLight, "uneven-light", "`SHARE` of the light lost in the dimmest corner")
	add(&noise.Stretch, "stretch", "`SHARE` by which scans are too long")
}
