package cli

import (
	"github.com/spf13/cobra"

	"puzzler/internal/render"
)

// Flags that mean the same in every command.

func addJSONFlag(cmd *cobra.Command, on *bool) {
	cmd.Flags().BoolVar(on, "json", false, "print one JSON object a line")
}

func addShowFlag(cmd *cobra.Command, on *bool) {
	cmd.Flags().BoolVar(on, "show", false, "open the resulting picture in the system's viewer")
}

// addStepsFlag adds --steps, whose value is for render.NewReport.
func addStepsFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "steps", "", "write `DIR`/index.html, a picture of every stage")
	_ = cmd.MarkFlagDirname("steps")
}

// closeReport writes the --steps report, if one was asked for, and says where it is.
func (c *console) closeReport(report *render.Report) {
	if err := report.Close(); err != nil {
		c.fail(err)
	} else if report != nil {
		c.notef("Steps: %s", report.Path())
	}
}
