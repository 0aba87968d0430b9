package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/render"
	"puzzler/internal/workspace"
	"puzzler/jigsaw"
)

type jigsawMode int

const (
	jigsawScan jigsawMode = iota
	jigsawSolve
	jigsawGuide
)

// jigsawJob is one run of a jigsaw command.
type jigsawJob struct {
	*console
	jigsawFlags
}

// openFolder opens OUT for IN, the first two arguments. The caller must call the returned function when done.
func (j *jigsawJob) openFolder(cmd *cobra.Command, args []string, warn func(string)) (*workspace.Workspace, func(), error) {
	if err := j.check(cmd); err != nil {
		return nil, nil, err
	}
	o := j.options
	o.Steps, o.Progress, o.Fail = render.NewReport(j.steps, "Jigsaw"), j.progress, j.fail
	o.Warn = warn
	if j.verbose {
		o.Log = func(text string) { j.notef("%s", text) }
	}
	w, err := workspace.Open(args[0], append(args, "")[1], o)
	if err != nil {
		return nil, nil, err
	}
	finish := func() {
		j.closeReport(o.Steps)
		if err := w.Close(); err != nil {
			j.fail(err)
		}
	}
	return w, finish, nil
}

// open is openFolder, and then scans.
func (j *jigsawJob) open(cmd *cobra.Command, args []string) (*workspace.Workspace, func(), error) {
	w, finish, err := j.openFolder(cmd, args, func(text string) { j.warnf("%s", text) })
	if err != nil {
		return nil, nil, err
	}
	if _, err := w.Scan(cmd.Context()); err != nil {
		finish()
		if errors.Is(err, workspace.ErrNoPieces) {
			err = noAnswer(err)
		}
		return nil, nil, err
	}
	return w, finish, nil
}

// run does a command's work on the scans that the arguments name or, with --demo, on simulated ones.
func (j *jigsawJob) run(cmd *cobra.Command, mode jigsawMode, args []string) error {
	if cmd.Flags().Changed("demo") {
		return j.demo(cmd, mode, j.demoName, args[max(len(args)-1, 0):])
	}
	return j.runOn(cmd, mode, args)
}

func (j *jigsawJob) runOn(cmd *cobra.Command, mode jigsawMode, args []string) error {
	ctx := cmd.Context()
	mode = j.mode(mode)
	if mode != jigsawGuide && (j.terminal || cmd.Flags().Changed("work-on")) {
		return usagef(`--terminal and --work-on are for guided mode; add --guided, or run "jigsaw guide"`)
	}
	j.options.WillSolve = mode != jigsawScan
	w, finish, err := j.open(cmd, args)
	if err != nil {
		return err
	}
	defer finish()
	if !j.json {
		j.printCounts(w.Puzzle(), mode == jigsawScan)
	}
	if j.verifyContours || j.adjustCorners {
		if err := j.reviewInBrowser(ctx, w); err != nil {
			return err
		}
	}
	switch mode {
	case jigsawGuide:
		return j.guide(ctx, w, cmd.Flags().Changed("work-on"))
	case jigsawSolve:
		return j.assemble(ctx, w)
	}
	if j.json {
		j.printJSON(w.PiecesReport())
	} else {
		j.printf("Pieces:   %s\nOutlines: %s\n", w.PiecesPath(), filepath.Dir(w.NumberedPath(0)))
	}
	if j.jigsawFlags.show {
		j.console.show(w.NumberedPath(0))
	}
	return nil
}

func (j *jigsawJob) printCounts(z *jigsaw.Puzzle, everyScan bool) {
	const fewScans = 12 // that are listed even on the way to a solution
	counts := make([]int, len(z.Pages))
	for _, p := range z.Pieces {
		counts[p.Page]++
		for _, s := range p.Also {
			counts[s.Page]++
		}
	}
	for i, page := range z.Pages {
		if everyScan || len(z.Pages) <= fewScans {
			j.printf("%s: %s\n", describe.Source(page), report.Count(counts[i], "piece"))
		}
	}
	j.printf("%s\n", z.Summary())
}

func (j *jigsawJob) assemble(ctx context.Context, w *workspace.Workspace) error {
	s, err := w.Solve(ctx)
	if err == nil {
		err = j.keepTurn(w, s)
	}
	if err == nil {
		err = w.WriteSolution(ctx, s)
	}
	if err != nil {
		return err
	}
	if j.json {
		j.printJSON(w.SolutionReport(s))
	} else {
		upright := w.Upright(s)
		j.printf("%s%s\nPicture:     %s\nBuild sheet: %s\n", upright.Summary(), j.smallGrids(upright), w.SolutionPath(".png"), w.SolutionPath(".pdf"))
	}
	if j.jigsawFlags.show {
		j.console.show(w.SolutionPath(".png"))
	}
	if len(s.Groups) == 0 && s.Puzzle().Irregular {
		return noAnswer(fmt.Errorf("%s: these are not four-sided pieces, and no two of them fit together; is this a picture of a jigsaw?", w.In))
	}
	return nil
}

// keepTurn records --turn, if it was given.
func (j *jigsawJob) keepTurn(w *workspace.Workspace, s *jigsaw.Solution) error {
	if j.turn == nil {
		return nil
	}
	return w.SetTurn(s, *j.turn)
}

// smallGrids returns the groups' grids of numbers, if they are small enough to read in a terminal.
func (j *jigsawJob) smallGrids(s *jigsaw.Solution) string {
	const mostCols, mostRows = 20, 32
	rows := 0
	for _, g := range s.Groups {
		rows += g.Rows + 1
		if s.Cut() != jigsaw.GridCut || g.Cols > mostCols || rows > mostRows {
			return ""
		}
	}
	return strings.Join(append([]string{""}, describe.Grids(s, j.options.Mirror)...), "\n")
}
