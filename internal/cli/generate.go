package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/cut"
	"puzzler/internal/design"
	"puzzler/internal/safefile"
)

// generateRequest is the flags of `jigsaw generate`.
type generateRequest struct {
	*design.Design
	inputs     generateInputs
	outputs    []string
	json, show bool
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
  puzzler jigsaw generate --style organic --text Emma --whimsy cat --whimsy logo.svg -o gift.svg
  puzzler jigsaw generate --pieces 12 --size 240x160 --picture dog.jpg --crop --keep-whole 120,60,30 --tray -o dog.svg
  puzzler jigsaw generate --pieces 30 --outline heart.svg --size 150 --bed 220x220 -o heart.stl`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := r.read(cmd)
			if err == nil {
				err = r.run(cmd.Context(), c)
			}
			if limit, ok := errors.AsType[*cut.LimitError](err); ok && limit.Try == "" {
				return fmt.Errorf("--%s: %s", limit.Setting, limit.Reason)
			} else if ok {
				return fmt.Errorf("%s; try --%s=%s", limit.Reason, limit.Setting, limit.Try)
			}
			return err
		},
	}
	r.addFlags(cmd)
	return cmd
}

func (r *generateRequest) run(ctx context.Context, c *console) error {
	puzzle, err := cut.Generate(ctx, r.Puzzle)
	if err != nil {
		return err
	}
	outputs, err := r.plan(puzzle)
	if err != nil {
		return err
	}
	files := slices.Concat(outputs...)
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := safefile.Write(file.Name, file.Write); err != nil {
			return err
		}
	}
	for _, warning := range r.Warnings(puzzle) {
		c.warnf("%s", warning)
	}
	if stale := r.leftOver(files); len(stale) > 0 {
		c.warnf("not part of this puzzle, though named like its files: %s; if left from an earlier run, remove before cutting", strings.Join(stale, ", "))
	}
	r.report(c, puzzle.Summary, outputs)
	if r.show {
		c.show(generateViewable(files))
	}
	return nil
}

// plan returns the files of each output, with none twice, or the reason why one of them cannot be written.
func (r *generateRequest) plan(puzzle *cut.Puzzle) ([][]cut.File, error) {
	outputs, planned := make([][]cut.File, len(r.outputs)), map[string]cut.File{}
	for i, name := range r.outputs {
		files, err := puzzle.Files(name, r.Files)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if err := safefile.CheckNotInput(file.Name, r.inputs...); err != nil {
				return nil, err
			}
			key := strings.ToLower(filepath.Clean(file.Name))
			if earlier, taken := planned[key]; !taken {
				outputs[i], planned[key] = append(outputs[i], file), file
			} else if earlier.Kind != cut.Print || file.Kind != cut.Print { // outputs with one stem share one print
				return nil, usagef("%s would be written twice; give the outputs different names", file.Name)
			}
		}
	}
	return outputs, nil
}

// leftOver returns the files that are named as parts of the outputs would be, but were not just written.
func (r *generateRequest) leftOver(written []cut.File) (stale []string) {
	for _, name := range r.outputs {
		folder, extension := filepath.Dir(name), filepath.Ext(name)
		stem := regexp.QuoteMeta(strings.TrimSuffix(filepath.Base(name), extension))
		part, err := regexp.Compile(`^` + stem + `((-\d+|-frame|-backing|-tray|-map)?` + regexp.QuoteMeta(extension) + `|-print\.pdf)$`)
		if err != nil { // the name is not UTF-8
			continue
		}
		entries, _ := os.ReadDir(folder) // a folder that cannot be listed shows nothing stale
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			isNew := slices.ContainsFunc(written, func(f cut.File) bool { return filepath.Clean(f.Name) == path })
			if part.MatchString(entry.Name()) && !isNew && !slices.Contains(stale, path) && safefile.CheckNotInput(path, r.inputs...) == nil {
				stale = append(stale, path)
			}
		}
	}
	return stale
}

// report prints the summary. Its cut length and sheets are those of the first output that a machine would take.
func (r *generateRequest) report(c *console, s cut.Summary, outputs [][]cut.File) {
	files := slices.Concat(outputs...)
	first := max(slices.IndexFunc(outputs, func(files []cut.File) bool { return !isPNG(files[0]) }), 0)
	var sheets int
	s.CutLength, sheets = design.Totals(outputs[first])
	if r.json {
		names := make([]string, len(files))
		for i, file := range files {
			names[i] = file.Name
		}
		c.printJSON(struct {
			cut.Summary
			Sheets int      `json:"sheets"`
			Files  []string `json:"files"`
		}{s, sheets, names})
		return
	}
	c.printf("size            %s mm\npieces          %d\n", s.Size, s.Pieces)
	if s.Figures > 0 {
		c.printf("figures         %d\n", s.Figures)
	}
	if s.SmoothedUnder > 0 {
		c.printf("smoothed        %.0f mm² of the outline, under %g mm wide\n", s.SmoothedArea, s.SmoothedUnder)
	}
	c.printf("smallest piece  %.0f mm²\nthinnest neck   %.2f mm\ncut length      %.2f m\n", s.SmallestPiece, s.ThinnestNeck, s.CutLength/1000)
	if sheets > 1 {
		c.printf("sheets          %d\n", sheets)
	}
	c.printf("seed            %d\n", s.Seed)
	for _, file := range files {
		c.printf("wrote           %s (%s mm, %s)\n", file.Name, file.Size, design.Holds(file))
	}
}

func isPNG(file cut.File) bool { return strings.EqualFold(filepath.Ext(file.Name), ".png") }

// generateViewable returns the file that is best to look at.
func generateViewable(files []cut.File) string {
	best := slices.IndexFunc(files, func(file cut.File) bool { return file.Kind == cut.Map })
	if best < 0 {
		best = max(slices.IndexFunc(files, isPNG), 0)
	}
	return files[best].Name
}
