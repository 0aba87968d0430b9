package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/cut"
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
		c.warnf("irregularity was lowered to %.2f to keep the count of pieces and the limits", s.Irregularity)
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
