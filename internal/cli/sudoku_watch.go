package cli

import (
	"errors"
	"sync"

	"github.com/spf13/cobra"

	"puzzler/internal/web"
	"puzzler/sudoku"
)

func sudokuWatchCommand(c *console) *cobra.Command {
	var flags sudokuFlags
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Solve a sudoku held up to the webcam",
		Long: `Open the camera in the browser. It stops once a valid board is steady, draws the
solution on it, and prints it here. Correct cells or scan another puzzle there, then press Finish.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			run, err := newSudokuRun(c, flags, nil)
			if err != nil {
				return err
			}
			var mu sync.Mutex
			session := &web.Session{Pages: []string{"camera"}, Zoom: 1, Hint: flags.hint, Sudoku: run.options(nil)}
			session.Solved = func(reading sudoku.Reading) {
				mu.Lock()
				defer mu.Unlock()
				run.present(sudokuAnswer{source: source{File: "camera"}}, nil, []sudoku.Reading{reading})()
			}
			if err := c.attend(cmd.Context(), session, flags.json); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if len(run.statuses) == 0 {
				return noAnswer(errors.New("the camera saw no steady sudoku"))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&flags.hint, "hint", false, "reveal one cell only")
	addSudokuModelFlag(cmd, &flags.model)
	addJSONFlag(cmd, &flags.json)
	return cmd
}
