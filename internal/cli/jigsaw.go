package cli

import "github.com/spf13/cobra"

func jigsawCommand(c *console) *cobra.Command {
	cmd := &cobra.Command{Use: "jigsaw", Short: "Solve scanned jigsaws, and make new ones to cut"}
	cmd.AddCommand(generateCommand(c), simulateCommand(c))
	return cmd
}
