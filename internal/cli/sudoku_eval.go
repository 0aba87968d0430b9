package cli

import (
	"github.com/spf13/cobra"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/internal/sudoku/digits"
	train "puzzler/internal/train/digits"
)

func sudokuEvalCommand(c *console) *cobra.Command {
	var (
		modelPath, output string
		asJSON, show      bool
	)
	cmd := &cobra.Command{
		Use:   "eval FOLDER...",
		Short: "Measure a digit model on labelled cells",
		Long: `Read the cells in FOLDER/0 (empty) to FOLDER/9 with the net alone, and give its
accuracy and confusion matrix, as text and as a picture.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, folders []string) error {
			model, err := loadSudokuModel(modelPath, digits.Decode)
			if err != nil {
				return err
			}
			if model == nil {
				model = digits.Shipped()
			}
			cells, err := sudokuLabelledCells(cmd.Context(), c, folders, nil)
			if err != nil {
				return err
			}
			matrix, err := train.Evaluate(cmd.Context(), model, cells)
			if err != nil {
				return err
			}
			right, total := matrix.Counts()
			if asJSON {
				c.printJSON(map[string]any{"cells": total, "right": right, "accuracy": float64(right) / float64(total), "confusion": matrix})
			} else {
				c.printf("%s", &matrix)
			}
			inputs := []string{modelPath}
			for _, cell := range cells {
				inputs = append(inputs, cell.Path)
			}
			if err := safefile.CheckNotInput(output, inputs...); err != nil {
				return err
			}
			if err := picture.Save(output, matrix.Picture()); err != nil {
				return err
			}
			if !asJSON {
				c.printf("Picture: %s\n", output)
			}
			if show {
				c.show(output)
			}
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "confusion.png", "draw the matrix in `FILE`")
	addSudokuModelFlag(cmd, &modelPath)
	addJSONFlag(cmd, &asJSON)
	addShowFlag(cmd, &show)
	return cmd
}
