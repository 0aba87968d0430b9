package cli

import (
	"github.com/spf13/cobra"

	"puzzler/internal/safefile"
)

// jigsawCommand also takes PuzzleSolver's form, in which flags choose the mode.
func jigsawCommand(c *console) *cobra.Command {
	job := &jigsawJob{console: c}
	cmd := &cobra.Command{
		Use:   "jigsaw",
		Short: "Solve scanned jigsaws, and make new ones to cut",
		Long: `Solve a jigsaw from scans or photos of its loose pieces, or make a new one to cut.

Commands written for PuzzleSolver work too: "puzzler jigsaw IN OUT [flags]" scans and
stops, unless --solve, --guided or --demo is given. It takes files in plain byte order.`,
		Example: "  puzzler jigsaw demo\n  puzzler jigsaw solve scans/ out/\n  puzzler jigsaw guide scans/ out/",
		Args:    cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			job.options.ByteOrder = true
			switch {
			case cmd.Flags().Changed("demo"):
				return job.run(cmd, jigsawSolve, args)
			case len(args) == 0:
				return cmd.Help()
			case len(args) == 1 && !safefile.Exists(args[0]) && len(cmd.SuggestionsFor(args[0])) > 0:
				return usagef("unknown command %q; did you mean %q?", args[0], cmd.SuggestionsFor(args[0])[0])
			}
			return job.run(cmd, jigsawScan, args)
		},
		SuggestionsMinimumDistance: 2,
	}
	job.addModeFlags(cmd)
	job.addFlags(cmd)
	cmd.AddCommand(
		jigsawSubcommand(c, jigsawScan, "scan IN [OUT]", "Find, number and classify the pieces, then stop",
			"Find the pieces in a folder of scans, or in one file. Writes OUT/pieces.json, and each\nscan with its numbered outlines to OUT/numbered."),
		jigsawSubcommand(c, jigsawSolve, "solve IN [OUT]", "Scan and assemble",
			"Find the pieces and put them together. Writes the assembled picture to OUT/solution.png,\neach piece's place to solution.json and solution.csv, and a build sheet to solution.pdf."),
		jigsawSubcommand(c, jigsawGuide, "guide IN [OUT]", "Assemble with a person, one proposed fit at a time",
			"Propose one fit at a time, in the browser, in the terminal (--terminal) or as JSON lines\n(--json). Every answer is saved in OUT at once, so stop whenever you like."),
		jigsawFindCommand(c), jigsawCorrectCommand(c), jigsawTrainCommand(c), jigsawWhereCommand(c), jigsawDemoCommand(c), generateCommand(c), simulateCommand(c))
	return cmd
}

func jigsawSubcommand(c *console, mode jigsawMode, use, short, long string) *cobra.Command {
	job := &jigsawJob{console: c}
	cmd := &cobra.Command{
		Use: use, Short: short,
		Long: long + "\n\nOUT is NAME-solved beside IN unless given. No flag is needed: every tuning value is measured.",
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("demo") {
				return cobra.MaximumNArgs(2)(cmd, args)
			}
			return cobra.RangeArgs(1, 2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return job.run(cmd, mode, args) },
	}
	cmd.Example = "  puzzler jigsaw " + cmd.Name() + " scans/ out/"
	job.addFlags(cmd)
	job.addModeFlags(cmd)
	return cmd
}
