package cli

import "github.com/spf13/cobra"

func generateCommand(_ *console) *cobra.Command {
	return &cobra.Command{Use: "generate", Short: "Make a new jigsaw to cut"}
}
