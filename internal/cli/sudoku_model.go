package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/internal/nn"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/safefile"
	"puzzler/internal/sudoku/digits"
	train "puzzler/internal/train/digits"
	"puzzler/sudoku"
)

func addSudokuModelFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "model", "", "read digits with the model in `FILE`, from \"sudoku train\"")
}

// loadSudokuModel returns nil, which stands for the built-in model, if there is no path.
func loadSudokuModel[Model any](path string, decode func([]byte) (*Model, error)) (model *Model, err error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, sudokuFileError(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(nn.MaxFileSize)))
	if err != nil {
		return nil, sudokuFileError(path, err)
	}
	if model, err = decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

func sudokuFileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w; check the name and its permissions", path, err)
}

func sudokuTrainCommand(c *console) *cobra.Command {
	var (
		options         train.Options
		cells, pictures []string
		output          string
	)
	cmd := &cobra.Command{
		Use:   "train -o FILE",
		Short: "Train a digit model",
		Long: `Train the net that reads cells. It learns from pages rendered with the fonts and
MNIST digits that you name, and from your own labelled cells. Plots of loss and
accuracy are written beside the model.`,
		Example: "  puzzler sudoku train --fonts /usr/share/fonts --mnist mnist --cells my-cells -o my.model",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if output == "" {
				return usagef("name the model file to write with -o")
			}
			if options.Examples < 1 {
				return usagef("--examples must be at least 1")
			}
			if err := sudokuCheckOutput(output, options.Fonts); err != nil {
				return err
			}
			if options.Cells, err = sudokuLabelledCells(cmd.Context(), c, cells, pictures); err != nil {
				return err
			}
			return sudokuTrain(cmd.Context(), c, options, output)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&output, "output", "o", "", "write the model to `FILE`")
	flags.StringArrayVar(&options.Fonts, "fonts", nil, "a font, or a `FOLDER` of them (repeatable)")
	flags.StringVar(&options.MNIST, "mnist", "", "the `FOLDER` of MNIST's IDX files")
	flags.StringArrayVar(&cells, "cells", nil, "a `FOLDER` of cells, as \"sudoku cells\" writes (repeatable)")
	flags.StringArrayVar(&pictures, "pictures", nil, "a `FOLDER` of whole pictures with a labels.tsv (repeatable)")
	flags.IntVar(&options.Examples, "examples", train.DefaultExamples, "length of the run, in cells")
	flags.Uint64Var(&options.Seed, "seed", 1, "the same seed gives the same model")
	return cmd
}

// sudokuCheckOutput finds out now, and not after half an hour, that a model cannot be written.
func sudokuCheckOutput(path string, inputs []string) error {
	if err := safefile.CheckNotInput(path, inputs...); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return usagef("%s is a folder; name a file with -o", path)
	}
	trial := errors.New("only a trial")
	if err := safefile.Write(path, func(io.Writer) error { return trial }); !errors.Is(err, trial) {
		return err
	}
	return nil
}

func sudokuLabelledCells(ctx context.Context, c *console, cellFolders, pictureFolders []string) (all []train.Cell, err error) {
	for _, folder := range cellFolders {
		cells, err := train.LoadCells(ctx, folder)
		if err != nil {
			return nil, err
		}
		all = append(all, cells...)
	}
	for _, folder := range pictureFolders {
		cells, missed, err := train.LoadPictures(ctx, folder)
		if err != nil {
			return nil, err
		}
		for _, path := range missed {
			c.warnf("%s: left out, because its labelled grid was not found", path)
		}
		all = append(all, cells...)
	}
	return all, nil
}

func sudokuTrain(ctx context.Context, c *console, options train.Options, output string) error {
	const reports = 20
	reported := 0
	options.Log = func(message string) { c.notef("%s", message) }
	options.Progress = func(r train.Round) {
		if due := reports * r.Examples / options.Examples; due > reported {
			reported = due
			c.notef("%9d examples  loss %.3f  digits right %.2f%%", r.Examples, r.Training.Loss, 100*r.Check)
		}
		c.progress("Training", r.Examples, options.Examples)
	}
	net, history, err := train.Train(ctx, options)
	if err != nil {
		return err
	}
	stem := strings.TrimSuffix(output, filepath.Ext(output))
	loss, accuracy := stem+"-loss.png", stem+"-accuracy.png"
	if err := errors.Join(
		safefile.WriteBytes(output, net.Encode()),
		picture.Save(loss, train.LossPlot(history)),
		picture.Save(accuracy, train.AccuracyPlot(history)),
	); err != nil {
		return err
	}
	c.printf("Model: %s\nPlots: %s, %s\n", output, loss, accuracy)
	return nil
}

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
			if right, total := matrix.Counts(); asJSON {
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
			if c.notef("Picture: %s", output); show {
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
		readings, err := sudoku.Read(ctx, page.Image, s.options)
		if errors.Is(err, sudoku.ErrNotFound) {
			c.fail(noAnswer(fmt.Errorf("%s: %s", file, sudokuNotFound)))
		} else if err != nil {
			return err
		}
		for _, reading := range readings {
			for i, cell := range train.CellsOf(page.Image, reading) {
				name := sudokuStem(file) + "-" + sudoku.CellName(i)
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
