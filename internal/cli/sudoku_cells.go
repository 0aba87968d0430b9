package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/safefile"
	train "puzzler/internal/train/digits"
	"puzzler/sudoku"
)

func sudokuCellsCommand(c *console) *cobra.Command {
	var modelPath, output string
	cmd := &cobra.Command{
		Use:   "cells INPUT... -o DIR",
		Short: "Cut pictures into cells, sorted into a folder per digit",
		Long: `Cut every sudoku in some pictures into cells, and sort them by what was read into
DIR/0 (empty) to DIR/9. Doubtful cells have "doubtful" in their names. Move any
that are misplaced, then use DIR with "sudoku train" or "sudoku eval".`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if output == "" {
				return usagef("name the folder to write with -o")
			}
			model, err := loadSudokuModel(modelPath, sudoku.DecodeModel)
			if err != nil {
				return err
			}
			files := c.expand(args, picture.IsPicture)
			cutter := sudokuCutter{output: output, names: safefile.NewNames(files...), options: sudoku.Options{Model: model}}
			for i, file := range files {
				c.progress("Cutting", i, len(files))
				if err := cutter.cutFile(cmd.Context(), c, file); err != nil {
					return err
				}
			}
			c.endProgress()
			c.printf("%d cells written to %s\n", cutter.written, output)
			return nil
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the cells under `DIR`")
	addSudokuModelFlag(cmd, &modelPath)
	return cmd
}

type sudokuCutter struct {
	output  string
	names   *safefile.Names
	options sudoku.Options
	written int
}

// cutFile reports a bad input and goes on. It returns an error only if the work cannot.
func (s *sudokuCutter) cutFile(ctx context.Context, c *console, file string) error {
	for page, err := range picture.Pages(file) {
		if err != nil {
			c.fail(err)
			continue
		}
		from := pageOf(file, page.Number, page.Count)
		readings, err := sudoku.Read(ctx, page.Image, s.options)
		if errors.Is(err, sudoku.ErrNotFound) {
			c.fail(noAnswer(fmt.Errorf("%s: %s", from, sudokuNotFound)))
		} else if err != nil {
			return err
		}
		for _, reading := range readings {
			for i, cell := range train.CellsOf(page.Image, reading) {
				name := from.stem() + "-" + sudoku.CellName(i)
				if slices.Contains(reading.Doubtful, i) {
					name += "-doubtful"
				}
				path := s.names.Claim(filepath.Join(s.output, strconv.Itoa(cell.Digit), name+".png"))
				if err := picture.Save(path, raster.Image(cell.Cut())); err != nil {
					return err
				}
				s.written++
			}
		}
	}
	return nil
}
