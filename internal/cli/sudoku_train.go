package cli

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	train "puzzler/internal/train/digits"
)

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
			if err := checkModelPath(output, options.Fonts...); err != nil {
				return err
			}
			options.Cells, err = sudokuLabelledCells(cmd.Context(), c, cells, pictures)
			if err != nil {
				return err
			}
			return sudokuTrain(cmd.Context(), c, options, output)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&output, "output", "o", "", "write the model to `FILE`")
	flags.StringArrayVar(&options.Fonts, "fonts", nil, "a font, or a `DIR` of them (repeatable)")
	flags.StringVar(&options.MNIST, "mnist", "", "the `DIR` of MNIST's IDX files")
	flags.StringArrayVar(&cells, "cells", nil, "a `DIR` of cells, as \"sudoku cells\" writes (repeatable)")
	flags.StringArrayVar(&pictures, "pictures", nil, "a `DIR` of whole pictures with a labels.tsv (repeatable)")
	flags.IntVar(&options.Examples, "examples", train.DefaultExamples, "learn from `N` cells")
	flags.Uint64Var(&options.Seed, "seed", 1, "the same `N` gives the same model")
	return cmd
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
	err = errors.Join(safefile.WriteBytes(output, net.Encode()), picture.Save(loss, train.LossPlot(history)), picture.Save(accuracy, train.AccuracyPlot(history)))
	if err != nil {
		return err
	}
	c.printf("Model: %s\nPlots: %s, %s\n", output, loss, accuracy)
	return nil
}
