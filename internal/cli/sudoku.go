package cli

import "github.com/spf13/cobra"

func sudokuCommand(_ *console) *cobra.Command {
	return &cobra.Command{Use: "sudoku", Short: "Read and solve sudokus"}
}
