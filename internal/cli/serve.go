package cli

import "github.com/spf13/cobra"

func serveCommand(_ *console) *cobra.Command {
	return &cobra.Command{Use: "serve", Short: "Do it all in the browser"}
}
