package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/cut"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

// generateRequest is the flags of `jigsaw generate`.
type generateRequest struct {
	puzzle                            cut.Options
	files                             cut.FileOptions
	size, bed, grid, outline, picture string
	outputs                           []string
	json, show                        bool
}

func generateCommand(c *console) *cobra.Command {
	var r generateRequest
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Make a new jigsaw to cut",
		Long: `Make a jigsaw with exactly the pieces asked for, and write it at true size.

Every piece is checked before anything is written: none is too small, too long
or too thin, all lock together, and no two are interchangeable. The extension
of each output picks its format: .svg, .dxf, .pdf, .png, .stl or .json.`,
		Example: `  puzzler jigsaw generate --pieces 500 --size 600x400 -o puzzle.svg
  puzzler jigsaw generate --style grid --grid 25x20 --size 24x18in -o cut.dxf -o preview.png
  puzzler jigsaw generate --pieces 120 --size 300 --picture cat.jpg --mirror --numbers -o cat.svg
  puzzler jigsaw generate --pieces 30 --outline heart.svg --size 150 --bed 220x220 -o heart.stl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := r.read(c, cmd)
			if err == nil {
				err = r.run(cmd.Context(), c)
			}
			if limit, ok := errors.AsType[*cut.LimitError](err); ok {
				return fmt.Errorf("%s; try --%s=%s", limit.Reason, limit.Setting, limit.Try)
			}
			return err
		},
	}
	r.addFlags(cmd)
	return cmd
}

func (r *generateRequest) addFlags(cmd *cobra.Command) {
	f, p, o := cmd.Flags(), &r.puzzle, &r.files
	f.SortFlags = false
	f.StringArrayVarP(&r.outputs, "output", "o", []string{"puzzle.svg"}, "write `FILE`; repeat it for several formats")
	f.IntVar(&p.Pieces, "pieces", 0, "exactly `N` pieces (default: about 25 mm each, or 100)")
	f.StringVar(&r.size, "size", "", "`WxH` in mm, or with a unit: 60x40cm, 24x18in; one length is the longer side")
	f.Uint64Var(&p.Seed, "seed", 0, "the same `NUMBER` and settings give the same puzzle (default: chosen and printed)")
	f.StringVar((*string)(&p.Style), "style", string(cut.Voronoi), "`NAME`: voronoi, grid or hex")
	f.StringVar(&r.grid, "grid", "", "start from `COLSxROWS` cells")
	f.Float64Var(&p.Irregularity, "irregularity", 0.5, "`AMOUNT` from 0, regular, to 1, wild")
	f.IntVar(&p.Subdivide, "subdivide", 0, "`ROUNDS`, up to 3, that make borders wander")
	f.StringVar((*string)(&p.Merge), "merge", string(cut.MergeSmallest), "`WHICH` pieces are merged to reach the count: smallest or random")
	f.Float64Var(&p.MinArea, "min-area", 0, "smallest piece, in `MM2` (default: a quarter of the average)")
	f.Float64Var(&p.MinWidth, "min-width", 2, "thinnest neck, in `MM`")
	f.Float64Var(&p.MaxAspect, "max-aspect", 3, "greatest `RATIO` of a piece's length to its width")
	f.StringVar(&r.outline, "outline", "rect", "`SHAPE`: rect, ellipse, or an SVG file with a closed path")
	f.Float64Var(&p.CornerRadius, "corner-radius", 0, "round a rectangle's corners by `MM`")
	f.StringVar(&r.picture, "picture", "", "take the proportions from `FILE`, preview it, and write NAME-print.pdf")
	f.BoolVar(&o.Separate, "separate", false, "draw each piece closed and apart, in place of shared lines")
	f.Float64Var(&o.Kerf, "kerf", 0, "make separate pieces larger by the cut's width in `MM`")
	f.BoolVar(&o.Mirror, "mirror", false, "flip left and right, to cut face down")
	f.BoolVar(&o.Numbers, "numbers", false, "engrave each piece's number")
	f.BoolVar(&o.Marks, "marks", false, "engrave the print's registration marks")
	f.StringVar(&r.bed, "bed", "", "split into sheets of at most `WxH`")
	f.StringVar(&o.CutColour, "cut-colour", "blue", "`COLOUR` of inner cuts: a name or hex digits")
	f.StringVar(&o.OutlineColour, "outline-colour", "red", "`COLOUR` of the outline")
	f.StringVar(&o.EngraveColour, "engrave-colour", "black", "`COLOUR` of numbers and marks")
	f.Float64Var(&o.StrokeWidth, "stroke-width", 0.025, "width of lines, in `MM`")
	f.Float64Var(&o.Thickness, "thickness", 3, "height of STL pieces, in `MM`")
	f.Float64Var(&o.Clearance, "clearance", 0.2, "play between STL pieces, in `MM`")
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
	if !cmd.Flag("seed").Changed {
		r.puzzle.Seed = rand.Uint64N(1_000_000) // short enough to write down
	}
	if r.puzzle.Size, err = generateSize(cmd, "size"); err != nil {
		return err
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

func (r *generateRequest) run(ctx context.Context, c *console) error {
	puzzle, err := cut.Generate(ctx, r.puzzle)
	if err != nil {
		return err
	}
	files, err := r.plan(puzzle)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := safefile.Write(file.Name, file.Write); err != nil {
			return err
		}
	}
	r.report(c, puzzle.Summary, files)
	if r.show {
		c.show(generateViewable(files))
	}
	return nil
}

// plan returns every file to write, once, or the reason why one of them cannot be.
func (r *generateRequest) plan(puzzle *cut.Puzzle) ([]cut.File, error) {
	var all []cut.File
	planned := map[string]cut.File{}
	for _, name := range r.outputs {
		files, err := puzzle.Files(name, r.files)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := safefile.CheckNotInput(file.Name, r.outline, r.picture); err != nil {
				return nil, err
			}
			key := strings.ToLower(filepath.Clean(file.Name))
			if earlier, taken := planned[key]; !taken {
				all, planned[key] = append(all, file), file
			} else if earlier.Pieces > 0 || file.Pieces > 0 { // outputs with one stem share one print
				return nil, usagef("%s would be written twice; give the outputs different names", file.Name)
			}
		}
	}
	return all, nil
}

func (r *generateRequest) report(c *console, s cut.Summary, files []cut.File) {
	if s.Irregularity < r.puzzle.Irregularity {
		c.warnf("the limits left room for an irregularity of only %.2f; larger pieces allow more", s.Irregularity)
	}
	if r.puzzle.Picture != nil {
		const sharp = 100 // dots an inch
		pixels := r.puzzle.Picture.Bounds().Size()
		if dpi := 25.4 * min(float64(pixels.X)/s.Size.Width, float64(pixels.Y)/s.Size.Height); dpi < sharp {
			c.warnf("%s will print at only %.0f dpi; use a larger picture or a smaller --size", r.picture, dpi)
		}
	}
	if r.json {
		names := make([]string, len(files))
		for i, file := range files {
			names[i] = file.Name
		}
		c.printJSON(struct {
			cut.Summary
			Files []string `json:"files"`
		}{s, names})
		return
	}
	c.printf("size            %s mm\npieces          %d\nsmallest piece  %.0f mm²\nthinnest neck   %.2f mm\ncut length      %.2f m\nseed            %d\n",
		s.Size, s.Pieces, s.SmallestPiece, s.ThinnestNeck, s.CutLength/1000, s.Seed)
	for _, file := range files {
		holds := "the print"
		if file.Pieces == 1 {
			holds = "1 piece"
		} else if file.Pieces > 1 {
			holds = fmt.Sprintf("%d pieces", file.Pieces)
		}
		c.printf("wrote           %s (%s mm, %s)\n", file.Name, file.Size, holds)
	}
}

// generateViewable returns the file that is best to look at.
func generateViewable(files []cut.File) string {
	for _, file := range files {
		if strings.EqualFold(filepath.Ext(file.Name), ".png") {
			return file.Name
		}
	}
	return files[0].Name
}
