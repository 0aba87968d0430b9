package cli

import "github.com/spf13/cobra"

func simulateCommand(_ *console) *cobra.Command {
	return &cobra.Command{Use: "simulate", Short: "Render scans of a simulated jigsaw, with the answer"}
}
