package cli

import (
	"path/filepath"
	"regexp"
	"runtime"

	"github.com/spf13/cobra"

	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/simulate/pages"
	"puzzler/sudoku"
)

func sudokuCommand(c *console) *cobra.Command {
	cmd := &cobra.Command{Use: "sudoku", Short: "Read and solve sudokus"}
	cmd.AddCommand(sudokuSolveCommand(c), sudokuWatchCommand(c), sudokuDemoCommand(c), sudokuCellsCommand(c), sudokuTrainCommand(c), sudokuEvalCommand(c))
	return cmd
}

type sudokuFlags struct {
	output, steps, model      string
	json, show, hint, explain bool
	path                      bool
	cell, kind                string
	jobs                      int
}

func (f *sudokuFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "draw each solution into its picture, in `DIR`")
	cmd.Flags().BoolVar(&f.hint, "hint", false, "reveal the easiest cell only, with the steps that lead to it")
	cmd.Flags().StringVar(&f.cell, "cell", "", "reveal one `CELL` only, such as r4c7, with the steps that lead to it")
	cmd.Flags().BoolVar(&f.path, "path", false, "show every step to the solution, and the difficulty")
	cmd.Flags().StringVar(&f.kind, "kind", "", "take each puzzle for this `KIND`: classic, regions or diagonal")
	cmd.Flags().BoolVar(&f.explain, "explain", false, "show the board before and after, with the guesses that plain backtracking makes")
	addSudokuModelFlag(cmd, &f.model)
	addJSONFlag(cmd, &f.json)
	addShowFlag(cmd, &f.show)
	addStepsFlag(cmd, &f.steps)
}

func sudokuSolveCommand(c *console) *cobra.Command {
	var flags sudokuFlags
	cmd := &cobra.Command{
		Use:   "solve INPUT...",
		Short: "Solve sudokus in pictures, videos or text",
		Long: `Solve every sudoku in each INPUT: a picture, a video, a text or CSV file, a folder
of those, a grid with a character a cell, a link that holds one, or - for standard input.`,
		Example: `  puzzler sudoku solve photo.jpg -o solved
  puzzler sudoku solve --hint screenshot.png
  puzzler sudoku solve --path --kind diagonal puzzle.txt
  puzzler sudoku solve puzzles.txt > solutions.txt`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("name a picture, video or text file, or - for standard input")
			}
			if flags.jobs < 0 {
				return usagef("--jobs must not be negative")
			}
			inputs := sudokuInputs(c, args)
			run, err := newSudokuRun(c, flags, inputs)
			if err != nil {
				return err
			}
			defer c.closeReport(run.report)
			return run.all(cmd.Context(), inputs)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().IntVar(&flags.jobs, "jobs", 0, "work on `N` threads (default: all cores)")
	return cmd
}

func sudokuDemoCommand(c *console) *cobra.Command {
	var flags sudokuFlags
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Read and solve a rendered newspaper page",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			flags.show = flags.show || c.watched() && !flags.json
			if flags.output == "" {
				flags.output, err = scratchFolder()
				if err != nil {
					return err
				}
			}
			page := filepath.Join(flags.output, "sudoku-demo.jpg")
			if err := picture.Save(page, pages.Example()); err != nil {
				return err
			}
			run, err := newSudokuRun(c, flags, []string{page})
			if err != nil {
				return err
			}
			defer c.closeReport(run.report)
			return run.all(cmd.Context(), []string{page})
		},
	}
	flags.addTo(cmd)
	return cmd
}

// sudokuRun is one use of solve: its settings, and what has come of it so far.
type sudokuRun struct {
	*console
	sudokuFlags
	digitModel *sudoku.Model
	report     *render.Report
	drawings   *drawings

	statuses map[string]int
	doubtful int
}

var sudokuCellPattern = regexp.MustCompile(`^[rR][1-9][cC][1-9]$`)

func (r *sudokuRun) options(steps render.StepFunc) sudoku.Options {
	return sudoku.Options{Model: r.digitModel, Steps: steps, AllKinds: true, Kind: sudoku.Kind(r.kind)}
}

func newSudokuRun(c *console, flags sudokuFlags, inputs []string) (run *sudokuRun, err error) {
	run = &sudokuRun{console: c, sudokuFlags: flags, statuses: map[string]int{}}
	if flags.cell != "" && !sudokuCellPattern.MatchString(flags.cell) {
		return nil, usagef("--cell takes a row and a column, as in r4c7, not %q", flags.cell)
	}
	if sudoku.Kind(flags.kind).Validate() != nil {
		return nil, usagef("--kind takes classic, regions or diagonal, not %q", flags.kind)
	}
	run.hint = flags.hint || flags.cell != ""
	if run.jobs == 0 {
		run.jobs = runtime.GOMAXPROCS(0)
	}
	run.jobs = min(run.jobs, 4*runtime.NumCPU()) // more would only hold more pictures in memory
	run.digitModel, err = loadSudokuModel(flags.model, sudoku.DecodeModel)
	if err != nil {
		return nil, err
	}
	run.drawings, err = newDrawings(flags.output, flags.show, inputs)
	run.report = render.NewReport(flags.steps, "Sudoku")
	return run, err
}
