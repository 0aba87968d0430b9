package format

import (
	"image/color"
	"io"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
)

// MaxPDFSide is the longest page that PDF readers accept, in mm: 200 inches.
const MaxPDFSide = 5080

// PDF writes a sheet as one page of its true size.
func PDF(w io.Writer, s sheet.Sheet, pens Pens) error {
	page := newDocument(s.Size, pens.Note)
	page.AddPage()
	for layer, strokes := range s.Strokes {
		drawStrokes(page, strokes, geom.Point{}, pens.Colours[layer], pens.Width)
	}
	return page.Output(w)
}

func newDocument(size geom.Point, note string) *fpdf.Fpdf {
	page := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: size.X, Ht: size.Y}})
	// With a fixed date, the same puzzle gives the same bytes.
	page.SetCreationDate(time.Unix(0, 0).UTC())
	page.SetModificationDate(time.Unix(0, 0).UTC())
	page.SetCatalogSort(true)
	if note != "" {
		page.SetSubject(note, true)
	}
	page.SetLineJoinStyle("round")
	return page
}

func drawStrokes(page *fpdf.Fpdf, strokes []sheet.Stroke, shift geom.Point, c color.RGBA, width float64) {
	page.SetDrawColor(int(c.R), int(c.G), int(c.B))
	page.SetLineWidth(width)
	for _, stroke := range strokes {
		page.MoveTo(stroke[0].X+shift.X, stroke[0].Y+shift.Y)
		for _, p := range stroke[1:] {
			page.LineTo(p.X+shift.X, p.Y+shift.Y)
		}
		page.DrawPath("D")
	}
}
