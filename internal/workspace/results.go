package workspace

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"

	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/jigsaw"
)

const piecesName = "pieces.json"

// PiecesPath returns where the pieces are described.
func (w *Workspace) PiecesPath() string { return w.path(piecesName) }

// PiecesReport describes the pieces of the last Scan, with their outlines.
func (w *Workspace) PiecesReport() describe.Document { return describe.Pieces(w.puzzle) }

// SolutionReport describes a solution.
func (w *Workspace) SolutionReport(s *jigsaw.Solution) describe.Document {
	return describe.Solution(s).AsShown(w.Upright(s), w.opts.Mirror, w.Turn(s))
}

// Unlike reports that the solution which was last written has other numbers or places than one.
func (w *Workspace) Unlike(s *jigsaw.Solution) bool {
	var written describe.Document
	data, err := os.ReadFile(w.SolutionPath(".json"))
	if err != nil || json.Unmarshal(data, &written) != nil {
		return false
	}
	return !slices.EqualFunc(written.Pieces, describe.Solution(s).Pieces, func(a, b describe.Piece) bool {
		return a.Number == b.Number && a.File == b.File && a.Place != nil && reflect.DeepEqual([]*int{a.Group, a.Row, a.Col}, []*int{b.Group, b.Row, b.Col})
	})
}

func (w *Workspace) writeScanResults(ctx context.Context) error {
	if w.opts.ReadOnly {
		return nil
	}
	return cmp.Or(writeJSON(w.PiecesPath(), w.PiecesReport()), w.writeNumbered(ctx), w.savePieceStages(ctx))
}

// writeJSON puts each piece on a line of its own, so that the file can be searched and compared.
func writeJSON(path string, document describe.Document) error {
	data, err := json.Marshal(document)
	if err != nil {
		return err
	}
	// A quote within a string is escaped, so this matches only the start of a piece.
	return safefile.WriteBytes(path, []byte(strings.ReplaceAll(string(data), `{"number":`, "\n"+`{"number":`)+"\n"))
}

// WriteSolution writes the solution's JSON, picture, table and build sheet, and adds to its log.
func (w *Workspace) WriteSolution(ctx context.Context, s *jigsaw.Solution) error {
	upright := w.Upright(s)
	img, err := upright.Draw(ctx, jigsaw.DrawOptions{Mirror: w.opts.Mirror})
	if err != nil {
		return err
	}
	w.warnOfDoubtfulCorners(s)
	document := w.SolutionReport(s)
	// The JSON comes first: beside it, the pictures are known not to be scans.
	err = cmp.Or(
		writeJSON(w.SolutionPath(".json"), document),
		safefile.Write(w.SolutionPath(".csv"), func(out io.Writer) error { return describe.WriteCSV(out, document) }),
		picture.Save(w.SolutionPath(".png"), img),
		safefile.Write(w.SolutionPath(".pdf"), func(out io.Writer) error { return draw.BuildSheet(out, inner.Of(upright), w.opts.Mirror) }),
		w.appendLog(upright),
		w.saveMatches(ctx, inner.Of(s)),
	)
	if step := w.opts.Steps.Section("Solving"); err == nil && step != nil {
		return draw.SolveSteps(ctx, step, inner.Of(s))
	}
	return err
}

func (w *Workspace) appendLog(s *jigsaw.Solution) error {
	parts := []string{time.Now().Format(time.DateTime) + "  " + w.In, s.Summary()}
	parts = append(parts, describe.Grids(s, w.opts.Mirror)...)
	f, err := os.OpenFile(w.SolutionPath(".log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	info, err := f.Stat()
	if err == nil {
		_, err = f.WriteString(strings.Join(parts, "\n") + "\n")
		if err != nil {
			_ = f.Truncate(info.Size()) // no half entry
		}
	}
	return errors.Join(err, f.Close())
}
