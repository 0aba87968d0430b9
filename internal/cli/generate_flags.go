package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"puzzler/cut"
	"puzzler/internal/picture"
)

func (r *generateRequest) addFlags(cmd *cobra.Command) {
	f, p, o := cmd.Flags(), &r.puzzle, &r.files
	f.SortFlags = false
	f.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "-color", "-colour", 1))
	})
	f.StringArrayVarP(&r.outputs, "output", "o", []string{"puzzle.svg"}, "write `FILE`; repeat it for several formats")
	f.IntVar(&p.Pieces, "pieces", 0, "exactly `N` pieces (default: about 25 mm each, or 100)")
	f.StringVar(&r.size, "size", "", "`WxH` in mm, or with a unit: 60x40cm, 24x18in; one length is the longer side")
	f.Uint64Var(&p.Seed, "seed", 0, "the same `NUMBER` and settings give the same puzzle (default: chosen and printed)")
	f.StringVar((*string)(&p.Style), "style", string(cut.Voronoi), "`NAME`: voronoi, grid, hex or organic")
	f.StringVar(&r.grid, "grid", "", "start from `COLSxROWS` cells")
	f.Float64Var(&p.Irregularity, "irregularity", 0.5, "`AMOUNT` from 0, regular, to 1, wild")
	f.IntVar(&p.Subdivide, "subdivide", 0, "`ROUNDS`, up to 3, that make borders wander")
	f.StringVar((*string)(&p.Merge), "merge", string(cut.MergeSmallest), "`WHICH` pieces are merged to reach the count: smallest or random")
	f.Float64Var(&p.MinArea, "min-area", 0, "smallest piece, in `MM2` (default: a quarter of the average)")
	f.Var(lengthFlag(&p.MinWidth, 2), "min-width", "thinnest neck, in `MM`")
	f.Float64Var(&p.MaxAspect, "max-aspect", 3, "greatest `RATIO` of a piece's length to its width")
	f.StringVar(&r.outline, "outline", "rect", "`SHAPE`: rect, ellipse, circle, or an SVG file with a closed path")
	f.Var(lengthFlag(&p.CornerRadius, 0), "corner-radius", "round a rectangle's corners by `MM`")
	f.StringVar(&r.picture, "picture", "", "take the proportions from `FILE`, preview it, and write NAME-print.pdf")
	f.BoolVar(&o.Separate, "separate", false, "draw each piece closed and apart, in place of shared lines")
	f.Var(lengthFlag(&o.Kerf, 0), "kerf", "make separate pieces larger by the cut's width in `MM`")
	f.BoolVar(&o.Mirror, "mirror", false, "flip left and right, to cut face down")
	f.BoolVar(&o.Numbers, "numbers", false, "engrave each piece's number")
	f.BoolVar(&o.Marks, "marks", false, "engrave the print's registration marks")
	f.StringVar(&r.bed, "bed", "", "split into sheets of at most `WxH`")
	f.StringVar(&o.CutColour, "cut-colour", "blue", "`COLOUR` of inner cuts: a name or hex digits")
	f.StringVar(&o.OutlineColour, "outline-colour", "red", "`COLOUR` of the outline")
	f.StringVar(&o.EngraveColour, "engrave-colour", "black", "`COLOUR` of numbers and marks")
	f.Var(lengthFlag(&o.StrokeWidth, 0.025), "stroke-width", "width of lines, in `MM`")
	f.Var(lengthFlag(&o.Thickness, 3), "thickness", "height of STL pieces, in `MM`")
	f.Var(lengthFlag(&o.Clearance, 0.2), "clearance", "play between STL pieces, in `MM`")
	f.IntVar(&o.Pixels, "pixels", 1600, "longer side of a PNG, in `PX`")
	addJSONFlag(cmd, &r.json)
	addShowFlag(cmd, &r.show)
}

// read turns the flags into options, loading the files that they name.
func (r *generateRequest) read(c *console, cmd *cobra.Command) (err error) {
	// The library takes zero to mean unset, which is not what a user who types it means.
	for _, name := range []string{"pieces", "min-width", "max-aspect", "stroke-width", "thickness", "pixels"} {
		if flag := cmd.Flag(name); flag.Changed && strings.TrimPrefix(flag.Value.String(), "-") == "0" {
			return usagef("--%s must be more than 0; try --%s=%s", name, name, cmp.Or(map[string]string{"pieces": "100"}[name], flag.DefValue))
		}
	}
	r.puzzle.Style, r.puzzle.Merge = cut.Style(strings.ToLower(string(r.puzzle.Style))), cut.Merge(strings.ToLower(string(r.puzzle.Merge)))
	if !cmd.Flag("seed").Changed {
		r.puzzle.Seed = rand.Uint64N(1_000_000) // short enough to write down
	}
	if r.puzzle.Size, err = generateSize(cmd, "size"); err != nil {
		return err
	}
	if size := &r.puzzle.Size; strings.EqualFold(r.outline, "circle") && size.Height > 0 {
		size.Width = min(size.Width, size.Height)
		size.Height = size.Width
	}
	if r.files.Bed, err = generateSize(cmd, "bed"); err != nil {
		return err
	}
	if cmd.Flag("grid").Changed {
		if r.puzzle.Columns, r.puzzle.Rows, err = generateGrid(r.grid); err != nil {
			return err
		}
	}
	for _, name := range r.outputs {
		if err := r.files.Check(name); err != nil {
			return err
		}
	}
	if r.puzzle.Outline, err = generateOutline(c, r.outline); err != nil {
		return err
	}
	if r.picture != "" {
		r.puzzle.Picture, err = picture.Load(r.picture)
	}
	return err
}

// millimetres is a flag for a length as people write it: 0.2, 0,2 or 0.125in.
type millimetres float64

func lengthFlag(target *float64, value float64) *millimetres {
	*target = value
	return (*millimetres)(target)
}

func (m *millimetres) Type() string   { return "length" }
func (m *millimetres) String() string { return strconv.FormatFloat(float64(*m), 'g', -1, 64) }

func (m *millimetres) Set(text string) error {
	// Zero and less are no size, but each setting has its own range and message.
	if value, err := strconv.ParseFloat(text, 64); err == nil {
		*m = millimetres(value)
		return nil
	}
	size, err := cut.ParseSize(text)
	if err != nil || size.Height != 0 {
		return errors.New("write a length like 0.2, 3mm or 0.125in")
	}
	*m = millimetres(size.Width)
	return nil
}

func generateSize(cmd *cobra.Command, name string) (cut.Size, error) {
	if !cmd.Flag(name).Changed {
		return cut.Size{}, nil
	}
	size, err := cut.ParseSize(cmd.Flag(name).Value.String())
	if err != nil {
		return size, usagef("--%s: %v", name, err)
	}
	return size, nil
}

func generateGrid(text string) (columns, rows int, err error) {
	across, down, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", "*", "x").Replace(text), "x")
	columns, errAcross := strconv.Atoi(strings.TrimSpace(across))
	rows, errDown := strconv.Atoi(strings.TrimSpace(down))
	if errAcross != nil || errDown != nil || columns < 1 || rows < 1 {
		return 0, 0, usagef("--grid: %q is not a count of columns and rows; write it like 25x20", text)
	}
	return columns, rows, nil
}

func generateOutline(c *console, name string) (cut.Outline, error) {
	switch strings.ToLower(name) {
	case "rect", "rectangle":
		return cut.Outline{}, nil
	case "ellipse", "circle":
		return cut.Ellipse(), nil
	}
	file, err := os.Open(name)
	if err != nil {
		return cut.Outline{}, fmt.Errorf("%s: %w; --outline takes rect, ellipse or an SVG file", name, errors.Unwrap(err))
	}
	defer file.Close()
	outline, err := cut.ReadOutline(file)
	if err != nil {
		return outline, fmt.Errorf("%s: %w", name, err)
	}
	if outline.Ignored() > 0 {
		c.warnf("%s: using the largest closed shape of %d", name, outline.Ignored()+1)
	}
	return outline, nil
}
