package workspace

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

// PiecesPath returns where the pieces are described.
func (w *Workspace) PiecesPath() string { return w.path("pieces.json") }

func (w *Workspace) writeScanResults(ctx context.Context) error {
	return cmp.Or(writeJSON(w.PiecesPath(), w.PiecesReport()), w.writeNumbered(ctx), w.savePieceStages(ctx))
}

// writeJSON puts each piece on a line of its own, so that the file can be searched and compared.
func writeJSON(path string, report Report) error {
	data, err := json.Marshal(report)
	if err != nil {
		return err
	}
	// A quote within a string is escaped, so this matches only the start of a piece.
	return safefile.WriteBytes(path, []byte(strings.ReplaceAll(string(data), `{"number":`, "\n"+`{"number":`)+"\n"))
}

// WriteSolution writes the solution's JSON, picture, table and build sheet, and adds to its log.
func (w *Workspace) WriteSolution(ctx context.Context, s *puzzle.Solution) error {
	img, err := draw.Assembly(ctx, s, draw.View{Mirror: w.opts.Mirror})
	if err != nil {
		return err
	}
	w.warnOfDoubtfulCorners(s)
	report := w.SolutionReport(s)
	// The JSON comes first: beside it, the pictures are known not to be scans.
	err = cmp.Or(
		writeJSON(w.SolutionPath(".json"), report),
		safefile.Write(w.SolutionPath(".csv"), func(out io.Writer) error { return writeCSV(out, report) }),
		picture.Save(w.SolutionPath(".png"), img),
		safefile.Write(w.SolutionPath(".pdf"), func(out io.Writer) error { return draw.BuildSheet(out, s, w.opts.Mirror) }),
		w.appendLog(s),
		w.saveMatches(ctx, s),
	)
	if step := w.opts.Steps.Section("Solving"); err == nil && step != nil {
		return draw.SolveSteps(ctx, step, s)
	}
	return err
}

func writeCSV(out io.Writer, report Report) error {
	whole := func(v *int) string {
		if v == nil {
			return ""
		}
		return strconv.Itoa(*v)
	}
	decimal := func(v float64) string { return strconv.FormatFloat(v, 'f', 1, 64) }
	rows := [][]string{{"number", "file", "page", "x", "y", "group", "row", "col", "angle", "sure", "twin"}}
	for _, p := range report.Pieces {
		rows = append(rows, []string{
			strconv.Itoa(p.Number), asText(p.File), strconv.Itoa(max(p.Page, 1)), decimal(p.X), decimal(p.Y),
			whole(p.Group), whole(p.Row), whole(p.Col), decimal(p.Angle), strconv.FormatBool(p.Sure), whole(p.Twin),
		})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// asText stops a spreadsheet from running a file's name as a formula.
func asText(name string) string {
	if strings.IndexAny(strings.TrimLeft(name, " "), "=+-@\t\r\n") == 0 {
		return "'" + name
	}
	return name
}

func (w *Workspace) appendLog(s *puzzle.Solution) error {
	parts := []string{time.Now().Format(time.DateTime) + "  " + w.In, s.Summary()}
	for group := range s.Groups {
		parts = append(parts, s.GridText(group, w.opts.Mirror))
	}
	f, err := os.OpenFile(w.SolutionPath(".log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	info, err := f.Stat()
	if err == nil {
		if _, err = f.WriteString(strings.Join(parts, "\n") + "\n"); err != nil {
			_ = f.Truncate(info.Size()) // no half entry
		}
	}
	return errors.Join(err, f.Close())
}
