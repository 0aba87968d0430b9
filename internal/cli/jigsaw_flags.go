package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"puzzler/internal/workspace"
)

// jigsawFlags are the flags that every jigsaw solving command takes.
type jigsawFlags struct {
	options                       workspace.Options
	json, show, terminal, verbose bool
	verifyContours, adjustCorners bool
	saveAll                       bool
	save                          map[workspace.Stage]*bool
	steps                         string
	firstNumber, workOn           int
	turn                          *int // degrees, if given
	zoom                          float64

	solve, guided, dontSolve bool // PuzzleSolver's, which change a command's own mode
	demoName                 string
}

func (f *jigsawFlags) addFlags(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.SortFlags = false
	flags.BoolVar(&o.Mirror, "mirror", false, "draw scanned backs as seen from the front")
	flags.Func("turn", "turn the picture and the build sheet clockwise by `DEGREES`: 0, 90, 180 or 270; it is remembered", f.setTurn)
	flags.StringVar((*string)(&o.Solve.Cut), "cut", "auto", "`KIND` of cut: grid for rows and columns, free for any shapes and clumps, or auto")
	flags.StringVar(&o.Picture, "picture", "", "use the box picture `BOX` as evidence")
	addShowFlag(cmd, &f.show)
	addJSONFlag(cmd, &f.json)
	addStepsFlag(cmd, &f.steps)
	flags.BoolVar(&f.terminal, "terminal", false, "guided: ask in the terminal, not the browser")
	flags.IntVarP(&f.workOn, "work-on", "w", 0, "guided: grow the group of piece `N`")
	flags.BoolVarP(&f.verifyContours, "verify-contours", "r", false, "review the outlines in the browser")
	flags.BoolVarP(&f.adjustCorners, "adjust-corners", "a", false, "edit the corners of warned pieces in the browser")
	flags.Float64VarP(&f.zoom, "scale", "l", 1, "initial zoom `F` of those views")
	flags.StringVarP(&o.Name, "solution-name", "n", "solution", "base `NAME` of the solution files")
	flags.StringVarP(&o.Collect.Order, "order", "o", workspace.Orders[0], "numbering `ORDER` within a scan: "+strings.Join(workspace.Orders, " "))
	flags.IntVarP(&f.firstNumber, "initial-piece-id", "i", 1, "the first piece's number `N`")
	flags.Float64VarP(&o.Collect.Partition, "partition", "p", 1, "factor `F` on the tolerance for \"same row\"")
	flags.IntVarP(&o.Scan.MinSize, "estimated-size", "e", 0, "least width and height of a piece, and least corner spacing, in `PX`")
	flags.IntVarP(&o.Scan.Threshold, "threshold", "t", 0, "grey `LEVEL` that parts piece from background")
	flags.IntVarP(&o.Scan.Median, "median-blur-ksize", "m", 0, "median filter with a window of `N` px")
	flags.BoolVarP(&o.Scan.Morphology, "filter", "f", false, "morphological clean-up in place of the median")
	flags.IntVarP(&o.Scan.CornerWindow, "corners-blocksize", "b", 0, "window in `PX` over which a corner is measured")
	flags.Float64VarP(&o.Collect.SkewLimit, "corners-quality", "c", 0, fmt.Sprintf("warn of corners further than `Q` from a rectangle (default %d, or more for a puzzle cut askew)", workspace.DefaultSkewLimit))
	flags.Float64Var(&o.Solve.ChordLimit, "cscore-limit", 0, "veto a fit whose squared difference in corner-to-corner length is over `V` px")
	flags.Float64Var(&o.Solve.EdgeLimit, "escore-limit", 0, "veto a fit whose summed nearest-point distance is over `V` px")
	flags.BoolVar(&f.saveAll, "save-all", false, "write the pictures of every stage to OUT")
	f.save = map[workspace.Stage]*bool{}
	for _, stage := range workspace.Stages {
		f.save[stage] = flags.Bool("save-"+string(stage), false, "write pictures to OUT/"+string(stage))
	}
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "log each merge")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "estimated-piece-size" {
			name = "estimated-size"
		}
		return pflag.NormalizedName(name)
	})
	_ = cmd.RegisterFlagCompletionFunc("order", cobra.FixedCompletions(workspace.Orders, cobra.ShellCompDirectiveNoFileComp))
}

func (f *jigsawFlags) setTurn(text string) error {
	degrees, err := strconv.Atoi(text)
	if err != nil || degrees%90 != 0 {
		return errors.New("give 0, 90, 180 or 270")
	}
	f.turn = &degrees
	return nil
}

// addModeFlags lets PuzzleSolver's mode flags follow a command's name too.
func (f *jigsawFlags) addModeFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&f.demoName, "demo", "d", "", "take the built-in puzzle `NAME` for IN")
	flags.BoolVarP(&f.solve, "solve", "s", false, "solve after scanning")
	flags.BoolVarP(&f.guided, "guided", "g", false, "solve with a person, one proposed fit at a time")
	flags.BoolVar(&f.dontSolve, "dont-solve", false, "only scan, whatever else is given")
}

// mode returns a command's own mode as the mode flags change it.
func (f *jigsawFlags) mode(own jigsawMode) jigsawMode {
	switch {
	case f.dontSolve:
		return jigsawScan
	case f.guided:
		return jigsawGuide
	case f.solve:
		return max(own, jigsawSolve)
	}
	return own
}

// check refuses wrong flags, and works them into the options.
func (f *jigsawFlags) check(cmd *cobra.Command) error {
	const most = 1e9
	o := &f.options
	for _, flag := range []struct {
		name             string
		value, low, high float64
	}{
		{"threshold", float64(o.Scan.Threshold), 0, 254},
		{"estimated-size", float64(o.Scan.MinSize), 1, most},
		{"median-blur-ksize", float64(o.Scan.Median), 1, 999},
		{"corners-blocksize", float64(o.Scan.CornerWindow), 1, 9999},
		{"initial-piece-id", float64(f.firstNumber), 0, most},
		{"partition", o.Collect.Partition, 0.001, 1000},
		{"scale", f.zoom, 0.01, 100},
		{"corners-quality", o.Collect.SkewLimit, 0, most},
		{"cscore-limit", o.Solve.ChordLimit, 0, most},
		{"escore-limit", o.Solve.EdgeLimit, 0, most},
	} {
		if cmd.Flags().Changed(flag.name) && !(flag.value >= flag.low && flag.value <= flag.high) {
			return usagef("--%s is %v; give a value from %v to %.0f, or leave it out", flag.name, flag.value, flag.low, flag.high)
		}
	}
	// In the options zero means unset, so a limit of zero becomes the least one above it.
	for name, limit := range map[string]*float64{"corners-quality": &o.Collect.SkewLimit, "cscore-limit": &o.Solve.ChordLimit, "escore-limit": &o.Solve.EdgeLimit} {
		if cmd.Flags().Changed(name) {
			*limit = cmp.Or(*limit, math.SmallestNonzeroFloat64)
		}
	}
	o.Scan.Binary = cmd.Flags().Changed("threshold")
	o.Collect.Skip = f.firstNumber - 1
	for _, stage := range workspace.Stages {
		if f.saveAll || *f.save[stage] {
			o.Save = append(o.Save, stage)
		}
	}
	return nil
}
