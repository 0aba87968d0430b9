package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"puzzler/internal/describe"
)

func jigsawFindCommand(c *console) *cobra.Command {
	const mostCandidates = 5
	job := &jigsawJob{console: c}
	cmd := &cobra.Command{
		Use:     "find IN OUT N",
		Short:   "Rank the candidates for each side of piece N",
		Long:    "List the likeliest mates for each side of piece N, with how to turn each and where it lies in\nits scan. Each chance is from that side alone, while the solution weighs all neighbours.\nGive the same numbering flags as when you scanned.",
		Example: "  puzzler jigsaw find scans/ out/ 117",
		Args:    cobra.ExactArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			number, err := strconv.Atoi(args[2])
			if err != nil {
				return usagef("%q is not a piece's number; the numbers are on the pictures in OUT/numbered", args[2])
			}
			job.options.WillSolve = true
			w, finish, err := job.open(cmd, args[:2:2])
			if err != nil {
				return err
			}
			defer finish()
			index, err := w.Puzzle().Index(number)
			if err != nil {
				return err
			}
			s, err := w.Solve(cmd.Context())
			if err != nil {
				return err
			}
			edges, err := s.Edges(cmd.Context(), index, mostCandidates)
			if err != nil {
				return err
			}
			sides := describe.Sides(w.Puzzle(), edges)
			if job.json {
				c.printJSON(struct {
					describe.Position
					Sides []describe.Side `json:"sides"`
				}{describe.PositionOf(w.Puzzle(), index), sides})
				return nil
			}
			c.printf("Piece %d: %s\n", number, describe.Where(w.Puzzle(), index))
			if len(sides) == 0 {
				c.printf("\nNothing is likely to fit it; its neighbours may be missing.\n")
			}
			for _, side := range sides {
				printCandidates(c, side, s.Pieces[index].Clump)
			}
			return nil
		},
	}
	job.addFlags(cmd)
	for _, name := range []string{"mirror", "turn", "show", "terminal", "work-on", "verify-contours", "adjust-corners", "scale", "solution-name"} {
		_ = cmd.Flags().MarkHidden(name) // accepted, so that a solve's flags can be reused, but of no effect here
	}
	return cmd
}

func printCandidates(c *console, side describe.Side, long bool) {
	where := ""
	if long {
		where = fmt.Sprintf(" at x %.0f, y %.0f", side.At[0], side.At[1])
	}
	c.printf("\n%s side (%s)%s\n", side.Facing, side.Kind, where)
	const unlikely = 0.1
	switch {
	case slices.ContainsFunc(side.Candidates, func(c describe.Candidate) bool { return c.Placed || c.Chance > unlikely }):
	case side.Kind == "flat" && len(side.Candidates) == 0:
		c.printf("  on the border\n")
	case side.Kind == "flat":
		c.printf("  no likely fit; it may be on the border\n")
	default:
		c.printf("  no likely fit; its mate may be missing\n")
	}
	for _, candidate := range side.Candidates {
		note := ""
		if candidate.Placed {
			note = "  <- in the solution"
		}
		chance := fmt.Sprintf("%.0f%%", 100*candidate.Chance)
		if chance == "0%" {
			chance = "<1%"
		}
		c.printf("  %5d  %4s  %-26s  %s%s\n", candidate.Number, chance, describe.TurnOf(candidate.Angle), candidate.Where, note)
	}
}
