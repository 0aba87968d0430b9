package format

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"io"
	"math"

	"codeberg.org/go-pdf/fpdf"

	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
	"puzzler/internal/render"
)

const (
	bleed       = 3          // mm by which a print runs past the outline
	finestPrint = 600 / 25.4 // the most pixels that a print keeps in a millimetre: 600 dpi
	paperMargin = 8          // mm that a desktop printer leaves blank, with room for a caption
	overlap     = 10         // mm of picture that two tiles share
	markWidth   = 0.2        // mm
)

// Picture is a picture and the part of it that covers a puzzle.
type Picture struct {
	Image image.Image
	Shown image.Rectangle
}

// at returns the shown part, shrunk if need be to scale pixels a mm, for a puzzle so wide.
func (p Picture) at(scale, width float64) Picture {
	part := image.NewRGBA(image.Rectangle{Max: p.Shown.Size()})
	draw.Draw(part, part.Rect, p.Image, p.Shown.Min, draw.Src)
	if excess := float64(p.Shown.Dx()) / (scale * width); excess > 1 {
		part = render.Fit(part, int(math.Ceil(float64(max(p.Shown.Dx(), p.Shown.Dy()))/excess)))
	}
	return Picture{part, part.Rect}
}

// Page is one page of a print.
type Page struct {
	Size geom.Point

	part    geom.Box   // of the puzzle
	corner  geom.Point // the point of the puzzle at the page's top left
	caption string
	tiled   bool
	more    [2]bool // other tiles follow to the right, and below
}

// Pages lays out a print: a page for each part of the puzzle or, if a paper is given, as many of those as it takes.
func Pages(parts []geom.Box, paper geom.Point) (pages []Page) {
	for i, part := range parts {
		whole, name := part.Grow(sheet.Margin), ""
		if len(parts) > 1 {
			name = fmt.Sprintf("Sheet %d. ", i+1)
		}
		if paper == (geom.Point{}) {
			pages = append(pages, Page{Size: whole.Size(), part: part, corner: whole.Min, caption: name})
			continue
		}
		size := paper
		cols, rows := tiles(whole.Size().X, size.X), tiles(whole.Size().Y, size.Y)
		if across, down := tiles(whole.Size().X, size.Y), tiles(whole.Size().Y, size.X); across*down < cols*rows {
			size, cols, rows = geom.Pt(size.Y, size.X), across, down
		}
		step := size.Sub(geom.Pt(1, 1).Mul(2*paperMargin + overlap))
		for k := range cols * rows {
			col, row := k%cols, k/cols
			corner := whole.Min.Add(geom.Pt(float64(col)*step.X-paperMargin, float64(row)*step.Y-paperMargin))
			caption := fmt.Sprintf("%sRow %d of %d, column %d of %d. Print at 100%%. Trim the next page and lay its edge on the ticks.", name, row+1, rows, col+1, cols)
			pages = append(pages, Page{size, part, corner, caption, true, [2]bool{col < cols-1, row < rows-1}})
		}
	}
	return pages
}

func tiles(length, paper float64) int {
	return max(int(math.Ceil((length-overlap)/(paper-2*paperMargin-overlap))), 1)
}

// Print writes the pages to glue on a puzzle of the given size: its picture, with bleed and registration marks.
func Print(w io.Writer, picture Picture, size geom.Point, pages []Page, note string) error {
	const quality = 95
	picture = picture.at(finestPrint, size.X)
	scale := geom.Pt(size.X/float64(picture.Shown.Dx()), size.Y/float64(picture.Shown.Dy())) // mm a pixel
	pad := int(math.Ceil(bleed / min(scale.X, scale.Y)))
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, reflectEdges(picture.Image, picture.Shown, pad), &jpeg.Options{Quality: quality}); err != nil {
		return err
	}
	pdf, options := newDocument(pages[0].Size, note), fpdf.ImageOptions{ImageType: "JPEG", AllowNegativePosition: true}
	pdf.RegisterImageOptionsReader("picture", options, &encoded)
	over := scale.Mul(float64(pad))
	for _, page := range pages {
		pdf.AddPageFormat("P", fpdf.SizeType{Wd: page.Size.X, Ht: page.Size.Y})
		clip := func(box geom.Box) { pdf.ClipRect(box.Min.X, box.Min.Y, box.Size().X, box.Size().Y, false) }
		printable, origin := geom.Box{Max: page.Size}, page.corner.Mul(-1)
		if page.tiled {
			printable = printable.Grow(-paperMargin)
		}
		clip(printable)
		clip(geom.Box{Min: page.part.Min.Add(origin), Max: page.part.Max.Add(origin)}.Grow(bleed))
		pdf.ImageOptions("picture", origin.X-over.X, origin.Y-over.Y, size.X+2*over.X, size.Y+2*over.Y, false, options, 0, "")
		pdf.ClipEnd()
		drawStrokes(pdf, sheet.Marks(page.part), origin, color.RGBA{A: 255}, markWidth)
		pdf.ClipEnd()
		drawStrokes(pdf, page.ticks(printable), geom.Point{}, color.RGBA{A: 255}, markWidth)
		if page.caption != "" {
			pdf.SetFont("Helvetica", "", 7)
			pdf.Text(sheet.Margin, paperMargin-1.5, page.caption)
		}
	}
	return pdf.Output(w)
}

// ticks returns lines in the margin that show where the next tiles begin.
func (p Page) ticks(printable geom.Box) (ticks []sheet.Stroke) {
	const length = 4
	outer, next := printable.Grow(length), printable.Max.Sub(geom.Pt(overlap, overlap))
	if p.more[0] {
		ticks = append(ticks, sheet.Stroke{geom.Pt(next.X, outer.Min.Y), geom.Pt(next.X, printable.Min.Y)}, sheet.Stroke{geom.Pt(next.X, printable.Max.Y), geom.Pt(next.X, outer.Max.Y)})
	}
	if p.more[1] {
		ticks = append(ticks, sheet.Stroke{geom.Pt(outer.Min.X, next.Y), geom.Pt(printable.Min.X, next.Y)}, sheet.Stroke{geom.Pt(printable.Max.X, next.Y), geom.Pt(outer.Max.X, next.Y)})
	}
	return ticks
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
