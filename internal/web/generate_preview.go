package web

import (
	"fmt"
	"net/http"
	"strings"

	"puzzler/cut"
	"puzzler/internal/design"
)

const previewName = "puzzle.svg"

// cutPreview is all that the generator's page draws. Paths are SVG path data, in mm on the assembled puzzle.
type cutPreview struct {
	Summary  cut.Summary   `json:"summary"`
	Sheets   int           `json:"sheets"`
	Warnings []string      `json:"warnings"`
	SVG      string        `json:"svg"`             // the cut file, on one sheet
	Front    string        `json:"front,omitempty"` // the assembled puzzle from its pictured side, if SVG is not that
	Figures  string        `json:"figures"`
	Drawn    string        `json:"drawn"` // the outline before it was smoothed
	Files    []filePreview `json:"files"`
}

type filePreview struct {
	Kind   cut.Kind   `json:"kind"`
	Size   cut.Size   `json:"size"`
	Holds  string     `json:"holds"`
	Edge   string     `json:"edge"`
	Middle [2]float64 `json:"middle"`
	SVG    string     `json:"svg,omitempty"` // unless it is the preview's, or the print
}

func previewOf(d *design.Design, puzzle *cut.Puzzle, files []cut.File) (cutPreview, error) {
	p := cutPreview{Summary: puzzle.Summary, Warnings: append([]string{}, d.Warnings(puzzle)...), Drawn: pathData(puzzle.Drawn)}
	p.Summary.CutLength, p.Sheets = design.Totals(files)
	var figures [][]cut.Point
	for _, piece := range puzzle.Pieces {
		if piece.Figure != "" {
			figures = append(figures, piece.Outline)
		}
	}
	p.Figures = pathData(figures...)
	whole := d.Files
	whole.Bed, whole.Tray, whole.Marks = cut.Size{}, false, false
	var err error
	p.SVG, err = firstSVG(puzzle.Files(previewName, whole))
	if err == nil && (whole.Separate || whole.Mirror) {
		p.Front, err = firstSVG(puzzle.Files(previewName, cut.FileOptions{}))
	}
	for _, f := range files {
		shown := filePreview{Kind: f.Kind, Size: f.Size, Holds: design.Holds(f), Edge: pathData(f.Edge...), Middle: [2]float64{f.Middle.X, f.Middle.Y}}
		if f.Kind != cut.Print {
			shown.SVG, err = firstSVG([]cut.File{f}, err)
		}
		if shown.SVG == p.SVG {
			shown.SVG = ""
		}
		p.Files = append(p.Files, shown)
	}
	return p, err
}

func firstSVG(files []cut.File, err error) (string, error) {
	if err != nil {
		return "", err
	}
	var svg strings.Builder
	err = files[0].Write(&svg)
	return svg.String(), err
}

// pathData writes closed lines as SVG does.
func pathData(rings ...[]cut.Point) string {
	var data strings.Builder
	for _, ring := range rings {
		command := "M"
		for _, p := range ring {
			fmt.Fprintf(&data, "%s%.2f %.2f", command, p.X, p.Y)
			command = "L"
		}
		if len(ring) > 0 {
			data.WriteString("Z")
		}
	}
	return data.String()
}

// figures returns the built-in figures, each drawn in a square of 100.
func (s *Server) figures(*http.Request) (any, error) {
	var all []map[string]string
	for _, name := range cut.FigureNames() {
		figure, _ := cut.BuiltInFigure(name)
		all = append(all, map[string]string{"name": name, "path": pathData(figure.Shape.Points(100))})
	}
	return all, nil
}
