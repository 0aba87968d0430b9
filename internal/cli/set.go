package cli

import "github.com/spf13/cobra"

func setCommand(_ *console) *cobra.Command {
	return &cobra.Command{Use: "set", Short: "Read SET cards and find every SET"}
}
