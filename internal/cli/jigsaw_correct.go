package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/internal/describe"
	"puzzler/internal/safefile"
	"puzzler/internal/workspace"
	"puzzler/jigsaw"
)

// correctFlags are what a person says is wrong with the pieces that were found.
type correctFlags struct {
	notPieces, undo []int
	missed, areas   []string
}

func jigsawCorrectCommand(c *console) *cobra.Command {
	job, said := &jigsawJob{console: c}, correctFlags{}
	cmd := &cobra.Command{
		Use:   "correct IN [OUT]",
		Short: "Say what is not a piece, point at a missed one, or keep to an area",
		Long: `Correct what was found in the scans. Corrections are kept in OUT, and hold for every later command.
With no flag, list them. Positions are pixels from a picture's top left corner. FILE: may be left
out if there is one scan, and FILE:PAGE: names a page. Later pieces are renumbered.`,
		Example: "  puzzler jigsaw correct table.jpg --not-a-piece 7,12\n  puzzler jigsaw correct scans/ --missed 2.jpg:830,410 --area 1.jpg:0,0,2000,1500",
		Args:    cobra.RangeArgs(1, 2),
		RunE:    func(cmd *cobra.Command, args []string) error { return job.correct(cmd, args, said) },
	}
	cmd.Flags().IntSliceVar(&said.notPieces, "not-a-piece", nil, "what has these `NUMBERS` is no piece")
	cmd.Flags().StringArrayVar(&said.missed, "missed", nil, "a piece has its middle at `[FILE:]X,Y`")
	cmd.Flags().StringArrayVar(&said.areas, "area", nil, "look only within `[FILE:]LEFT,TOP,RIGHT,BOTTOM`")
	cmd.Flags().IntSliceVar(&said.undo, "undo", nil, "take back the listed corrections with these `IDS`")
	job.addFlags(cmd)
	return cmd
}

func (j *jigsawJob) correct(cmd *cobra.Command, args []string, said correctFlags) error {
	var warnings []string
	w, finish, err := j.openFolder(cmd, args, func(text string) { warnings = append(warnings, text) })
	if err != nil {
		return err
	}
	defer finish()
	if _, err := w.Scan(cmd.Context()); err != nil && !errors.Is(err, workspace.ErrNoPieces) {
		return err
	}
	if err := said.apply(cmd.Context(), w, func() { warnings = nil }); err != nil {
		return err
	}
	if len(said.notPieces)+len(said.undo)+len(said.missed)+len(said.areas) > 0 && safefile.Exists(w.SolutionPath(".json")) {
		warnings = append(warnings, "the solution and its build sheet have the old numbers; solve again")
	}
	for _, text := range warnings {
		j.warnf("%s", text)
	}
	if j.json {
		j.printJSON(map[string]any{"corrections": w.Corrections(), "pieces": w.PiecesReport().Pieces})
		return nil
	}
	for _, c := range w.Corrections() {
		j.printf("Correction %d: %s: %s\n", c.ID, describe.Source(w.Puzzle().Pages[c.Scan]), describeCorrection(c))
	}
	j.printCounts(w.Puzzle(), false)
	j.printf("Outlines: %s\n", filepath.Dir(w.NumberedPath(0)))
	return nil
}

// apply makes the changes, and calls rescanning before each, since only the last scan's warnings are true.
func (f correctFlags) apply(ctx context.Context, w *workspace.Workspace, rescanning func()) error {
	corrections, err := f.corrections(w.Puzzle())
	if err == nil && len(f.undo) > 0 {
		rescanning()
		err = w.TakeBack(ctx, f.undo...)
	}
	if err == nil && len(corrections) > 0 {
		rescanning()
		err = w.Correct(ctx, corrections...)
	}
	return err
}

func (f correctFlags) corrections(z *jigsaw.Puzzle) (all []workspace.Correction, err error) {
	for _, number := range f.notPieces {
		index, err := z.Index(number)
		if err != nil {
			return nil, err
		}
		all = append(all, workspace.Correction{Say: workspace.NotAPiece, Scan: z.Pieces[index].Page, Points: [][2]float64{describe.Pair(z.Pieces[index].Center)}})
	}
	for _, flag := range []struct {
		say, form string
		values    []string
	}{{workspace.Area, "LEFT,TOP,RIGHT,BOTTOM", f.areas}, {workspace.Missed, "X,Y", f.missed}} {
		for _, value := range flag.values {
			c := workspace.Correction{Say: flag.say}
			c.Scan, c.Points, err = parsePlace(z, value, flag.form)
			if err != nil {
				return nil, usagef("--%s %s: %v", flag.say, value, err)
			}
			all = append(all, c)
		}
	}
	return all, nil
}

// parsePlace reads a scan's name, which may be left out if there is one scan, and then as many numbers as a form has.
func parsePlace(z *jigsaw.Puzzle, value, form string) (scan int, points [][2]float64, err error) {
	split := strings.LastIndex(value, ":")
	name, fields := value[:max(split, 0)], strings.Split(value[split+1:], ",")
	if name != "" || len(z.Pages) > 1 {
		scan = slices.IndexFunc(z.Pages, func(page *jigsaw.Page) bool {
			s := describe.Source(page)
			return filepath.Base(name) == s.File && s.Page == 0 || filepath.Base(name) == fmt.Sprint(s.File, ":", s.Page)
		})
	}
	if scan < 0 {
		return 0, nil, fmt.Errorf("start with the name of one of the scans, as in %s:%s", strings.Replace(describe.Source(z.Pages[0]).String(), ", page ", ":", 1), form)
	}
	points = make([][2]float64, (strings.Count(form, ",")+1)/2)
	for i, field := range fields {
		v, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || math.IsNaN(v-v) || len(fields) != 2*len(points) {
			return 0, nil, fmt.Errorf("give %s in pixels", form)
		}
		points[i/2][i%2] = v
	}
	return scan, points, nil
}

func describeCorrection(c workspace.Correction) string {
	switch {
	case c.Say == workspace.NotAPiece:
		return fmt.Sprintf("no piece at %.0f, %.0f", c.Points[0][0], c.Points[0][1])
	case c.Say == workspace.Missed:
		return fmt.Sprintf("a piece at %.0f, %.0f", c.Points[0][0], c.Points[0][1])
	case len(c.Points) == 2:
		return fmt.Sprintf("only from %.0f, %.0f to %.0f, %.0f", c.Points[0][0], c.Points[0][1], c.Points[1][0], c.Points[1][1])
	default:
		return "the whole picture"
	}
}
