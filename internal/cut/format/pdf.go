package format

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"io"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"

	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
	"puzzler/internal/render"
)

// MaxPDFSide is the longest page that PDF readers accept, in mm: 200 inches.
const MaxPDFSide = 5080

// bleed is how far a print runs past the outline, in mm.
const bleed = 3

// finestPrint is the most pixels that a print keeps in a millimetre: 600 dpi.
const finestPrint = 600 / 25.4

// PDF writes a sheet as one page of its true size.
func PDF(w io.Writer, s sheet.Sheet, pens Pens) error {
	page := newPage(s.Size)
	for layer, strokes := range s.Strokes {
		drawStrokes(page, strokes, geom.Point{}, pens.Colours[layer], pens.Width)
	}
	return page.Output(w)
}

// Print writes the page to glue on a puzzle of the given size: its picture, with bleed and registration marks.
func Print(w io.Writer, picture image.Image, size geom.Point) error {
	const markWidth, quality = 0.2, 95
	shown := cover(picture.Bounds(), size)
	if excess := float64(shown.Dx()) / (finestPrint * size.X); excess > 1 {
		whole := picture.Bounds().Size()
		picture = render.Fit(picture, int(math.Ceil(float64(max(whole.X, whole.Y))/excess)))
		shown = cover(picture.Bounds(), size)
	}
	scale := geom.Pt(size.X/float64(shown.Dx()), size.Y/float64(shown.Dy())) // mm a pixel
	pad := int(math.Ceil(bleed / min(scale.X, scale.Y)))
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, reflectEdges(picture, shown, pad), &jpeg.Options{Quality: quality}); err != nil {
		return err
	}
	corner := geom.Pt(sheet.Margin, sheet.Margin)
	page, options := newPage(size.Add(corner.Mul(2))), fpdf.ImageOptions{ImageType: "JPEG", AllowNegativePosition: true}
	page.RegisterImageOptionsReader("picture", options, &encoded)
	page.ClipRect(corner.X-bleed, corner.Y-bleed, size.X+2*bleed, size.Y+2*bleed, false)
	over := scale.Mul(float64(pad))
	page.ImageOptions("picture", corner.X-over.X, corner.Y-over.Y, size.X+2*over.X, size.Y+2*over.Y, false, options, 0, "")
	page.ClipEnd()
	drawStrokes(page, sheet.Marks(size), corner, color.RGBA{A: 255}, markWidth)
	return page.Output(w)
}

func newPage(size geom.Point) *fpdf.Fpdf {
	page := fpdf.NewCustom(&fpdf.InitType{UnitStr: "mm", Size: fpdf.SizeType{Wd: size.X, Ht: size.Y}})
	// With a fixed date, the same puzzle gives the same bytes.
	page.SetCreationDate(time.Unix(0, 0).UTC())
	page.SetModificationDate(time.Unix(0, 0).UTC())
	page.SetCatalogSort(true)
	page.AddPage()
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

// cover returns the largest middle part of a picture that has the puzzle's proportions.
func cover(bounds image.Rectangle, size geom.Point) image.Rectangle {
	scale := min(float64(bounds.Dx())/size.X, float64(bounds.Dy())/size.Y)
	part := image.Pt(max(int(math.Round(size.X*scale)), 1), max(int(math.Round(size.Y*scale)), 1))
	corner := bounds.Min.Add(bounds.Size().Sub(part).Div(2))
	return image.Rectangle{corner, corner.Add(part)}
}

// reflectEdges returns part of a picture on white, continued for pad pixels on every side by its mirror image.
func reflectEdges(picture image.Image, part image.Rectangle, pad int) *image.RGBA {
	width, height := part.Dx(), part.Dy()
	out := image.NewRGBA(image.Rect(-pad, -pad, width+pad, height+pad))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(out, image.Rect(0, 0, width, height), picture, part.Min, draw.Over)
	for d := range pad {
		for y := range height {
			out.SetRGBA(-1-d, y, out.RGBAAt(d, y))
			out.SetRGBA(width+d, y, out.RGBAAt(width-1-d, y))
		}
	}
	for d := range pad {
		for x := -pad; x < width+pad; x++ {
			out.SetRGBA(x, -1-d, out.RGBAAt(x, d))
			out.SetRGBA(x, height+d, out.RGBAAt(x, height-1-d))
		}
	}
	return out
}
