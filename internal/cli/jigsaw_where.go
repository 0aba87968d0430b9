package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/phone"
	"puzzler/jigsaw"
)

// whereRun is one run of "jigsaw where".
type whereRun struct {
	jigsawJob
	box, scans, out string
	pieces          int
	output          string
	hint            bool

	locator  *jigsaw.Locator
	solution *jigsaw.Solution // nil on a box
	drawings *drawings
}

const whereDemoName = "where"

// whereDemo photographs a simulated lid and some of its pieces into a folder, and locates them.
func whereDemo(cmd *cobra.Command, j *jigsawJob, folder string) error {
	example, err := phone.NewExample(cmd.Context())
	if err != nil {
		return err
	}
	r, photo := &whereRun{jigsawJob: *j, box: filepath.Join(folder, "demo-lid.jpg"), output: folder}, filepath.Join(folder, "demo-pieces.jpg")
	if err := cmp.Or(picture.Save(r.box, example.Lid()), picture.Save(photo, example.Pieces())); err != nil {
		return err
	}
	j.notef("Simulated photos. The command is:\n  puzzler jigsaw where %s --picture %s", photo, r.box)
	return r.run(cmd, []string{photo})
}

// whereJSON is a line of --json.
type whereJSON struct {
	source
	Status  string              `json:"status"`
	Error   string              `json:"error,omitempty"`
	Pieces  []describe.Location `json:"pieces"`
	Drawing string              `json:"drawing,omitempty"`
}

func jigsawWhereCommand(c *console) *cobra.Command {
	r := &whereRun{jigsawJob: jigsawJob{console: c}}
	cmd := &cobra.Command{
		Use:   "where PHOTO...",
		Short: "Say where each photographed piece goes",
		Long: `Find the pieces in each photo, one or hundreds, and say where they go.

With --picture they are placed on the box by their print. It may be artwork or a photo of
the lid. With --scans they are recognised, from either face, in the solution of those scans;
give the flags that you solved with. Nothing in the output folder is changed.`,
		Example: "  puzzler jigsaw where piece.jpg --picture lid.jpg --show\n  puzzler jigsaw where heap.jpg --scans scans/ -o found.jpg",
		Args:    cobra.MinimumNArgs(1),
		RunE:    r.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&r.box, "picture", "", "place them on the box picture `BOX`")
	flags.IntVar(&r.pieces, "pieces", 0, "the count `N` on the box, which makes the search quicker")
	flags.StringVar(&r.scans, "scans", "", "recognise them in the solution of the scans `IN`")
	flags.StringVar(&r.out, "out", "", "the folder `OUT` that those were solved into")
	flags.BoolVar(&r.hint, "hint", false, "give only each piece's region")
	flags.StringVarP(&r.output, "output", "o", "", "draw the answer to `PATH`, a picture or a folder")
	r.borrowSolveFlags(flags)
	return cmd
}

// borrowSolveFlags adds the flags that decide how scans are numbered, solved and drawn. Here -o is not --order.
func (r *whereRun) borrowSolveFlags(flags *pflag.FlagSet) {
	shown := []string{"show", "json"}
	hidden := []string{
		"mirror", "cut", "order", "initial-piece-id", "partition", "estimated-size", "threshold", "median-blur-ksize", "filter",
		"corners-blocksize", "cscore-limit", "escore-limit",
	}
	solving := &cobra.Command{}
	r.addFlags(solving)
	solving.Flags().VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = slices.Contains(hidden, flag.Name)
		if flag.Hidden || slices.Contains(shown, flag.Name) {
			flag.Shorthand = strings.TrimPrefix(flag.Shorthand, "o")
			flags.AddFlag(flag)
		}
	})
}

func (r *whereRun) run(cmd *cobra.Command, args []string) (err error) {
	switch {
	case r.box == "" && r.scans == "":
		return usagef("say where to look: --picture BOX for a picture of the box, or --scans IN for a puzzle that you have scanned")
	case r.scans == "" && r.out != "":
		return usagef("--out names the folder that --scans were solved into; to save a drawing, use -o")
	}
	photos := r.expand(args, func(path string) bool { return picture.IsPicture(path) && safefile.CheckNotInput(path, r.box) == nil })
	r.drawings, err = newDrawings(r.output, r.jigsawFlags.show, photos)
	if err != nil {
		return err
	}
	if r.drawings != nil {
		scans, _ := picture.List(r.scans) // what cannot be listed is reported when it is read
		r.drawings.names = safefile.NewNames(slices.Concat(photos, scans, []string{r.box, r.scans})...)
	}
	r.locator, err = r.newLocator(cmd)
	if err != nil {
		return err
	}
	defer r.showFirst(r.drawings)
	for done, file := range photos {
		if len(photos) > 1 {
			r.progress("Locating", done, len(photos))
		}
		for page, err := range picture.Pages(file) {
			from := pageOf(file, page.Number, page.Count)
			if err == nil {
				err = r.photo(cmd.Context(), from, page.Image)
			}
			if cmd.Context().Err() != nil {
				return cmd.Context().Err()
			} else if err != nil {
				r.failed(from, err)
			}
		}
	}
	return nil
}

func (r *whereRun) newLocator(cmd *cobra.Command) (*jigsaw.Locator, error) {
	if r.scans == "" {
		img, err := picture.Load(r.box)
		if err != nil {
			return nil, err
		}
		box, err := jigsaw.NewBox(img, jigsaw.BoxOptions{Pieces: r.pieces})
		if err != nil {
			return nil, usagef("--pieces is %d; %v", r.pieces, err)
		}
		return box, nil
	}
	r.options.ReadOnly, r.options.WillSolve, r.options.Picture = true, true, r.box
	w, finish, err := r.open(cmd, []string{r.scans, r.out})
	if err != nil {
		return nil, err
	}
	defer finish()
	s, err := w.Solve(cmd.Context())
	if err != nil {
		return nil, err
	}
	if !safefile.Exists(w.SolutionPath(".json")) {
		r.notef(`%s has no solution, so the scans were solved afresh. Run "jigsaw solve" first, and this is much quicker.`, w.Out)
	} else if w.Unlike(s) {
		r.warnf("these numbers and places are not those of %s; give the flags that you solved with, or solve again", w.SolutionPath(".pdf"))
	}
	r.solution = s
	return w.Upright(s).Locator(cmd.Context())
}

func (r *whereRun) photo(ctx context.Context, from source, img image.Image) error {
	located, err := r.locator.Locate(ctx, img)
	if errors.Is(err, jigsaw.ErrNoPieces) {
		err = noAnswer(err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	line := whereJSON{source: from, Status: "located", Pieces: describe.Locations(located, r.solution, false)}
	if r.drawings != nil {
		line.Drawing = r.draw(ctx, from, located)
	}
	if located.Advice != "" {
		err := fmt.Errorf("%s: %s", from, located.Advice)
		line.Status, line.Error = statusNotFound, err.Error()
		defer r.fail(noAnswer(err))
	}
	if r.json {
		r.printJSON(line)
	} else {
		r.print(located, line)
	}
	return nil
}

// draw saves the drawing and returns where. If it cannot, the answer is still printed.
func (r *whereRun) draw(ctx context.Context, from source, located *jigsaw.Located) (path string) {
	drawn, err := located.Draw(ctx, r.hint)
	if err == nil {
		path, err = r.drawings.save(from, "where", drawn)
	}
	if err != nil {
		r.fail(err)
	}
	return path
}

func (r *whereRun) print(located *jigsaw.Located, line whereJSON) {
	var text strings.Builder
	sure := 0
	for i, p := range located.Pieces {
		if r.hint {
			p.Text = p.Hint
		}
		x, y := describe.Pixel(p.Center)
		fmt.Fprintf(&text, "%4d  (x %4.0f, y %4.0f)  %s\n", i+1, x, y, p.Text)
		if p.Sure {
			sure++
		}
	}
	if r.scans != "" && located.Mirror != r.options.Mirror {
		text.WriteString("These show their other face than the build sheet, so columns are counted as the puzzle looks from this side.\n")
	}
	if line.Drawing != "" {
		fmt.Fprintf(&text, "Picture: %s\n", line.Drawing)
	}
	r.printf("%s: %s, %d sure\n%s", line.source, report.Count(len(located.Pieces), "piece"), sure, text.String())
}

func (r *whereRun) failed(from source, err error) {
	status := statusError
	if exitCodeOf(err) == exitNoAnswer {
		status = statusNotFound
	}
	if r.json {
		r.printJSON(whereJSON{source: from, Status: status, Error: err.Error(), Pieces: []describe.Location{}})
	}
	r.fail(err)
}
