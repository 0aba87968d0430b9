// Package render draws overlays on pictures and writes the step-by-step report.
//
// Drawing is done on a gg.Context. Positions go through the context's
// transform, so after Overlay they are those of the original picture; line
// widths and text sizes are always pixels of the drawing.
package render

import (
	"image"
	"image/color"

	"github.com/fogleman/gg"
)

// Colours after Okabe and Ito, which stay distinct under the common kinds of colour blindness.
var (
	Orange    = color.RGBA{0xe6, 0x9f, 0x00, 0xff}
	Sky       = color.RGBA{0x56, 0xb4, 0xe9, 0xff}
	Green     = color.RGBA{0x00, 0x9e, 0x73, 0xff}
	Yellow    = color.RGBA{0xf0, 0xe4, 0x42, 0xff}
	Blue      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	Vermilion = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	Pink      = color.RGBA{0xcc, 0x79, 0xa7, 0xff}

	Ink   = color.RGBA{0x1c, 0x1f, 0x26, 0xff}
	Paper = color.RGBA{0xff, 0xff, 0xff, 0xff}
)

// Colour returns the i-th colour of the palette, which repeats after seven.
func Colour(i int) color.RGBA {
	palette := [...]color.RGBA{Orange, Sky, Green, Yellow, Blue, Vermilion, Pink}
	return palette[uint(i)%uint(len(palette))]
}

// Translucent returns c with an opacity from 0 to 1.
func Translucent(c color.Color, opacity float64) color.NRGBA {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	n.A = uint8(255*opacity + 0.5)
	return n
}

// Overlay returns a context on a copy of img, shrunk if need be to maxSide
// pixels (0 keeps the size), that takes positions in img's coordinates.
func Overlay(img image.Image, maxSide int) *gg.Context {
	dst, bounds := Fit(img, maxSide), img.Bounds()
	dc := gg.NewContextForRGBA(dst)
	dc.Scale(float64(dst.Rect.Dx())/float64(bounds.Dx()), float64(dst.Rect.Dy())/float64(bounds.Dy()))
	dc.Translate(-float64(bounds.Min.X), -float64(bounds.Min.Y))
	return dc
}

// Blank returns a context filled with one colour.
func Blank(width, height int, background color.Color) *gg.Context {
	dc := gg.NewContext(width, height)
	dc.SetColor(background)
	dc.Clear()
	return dc
}

// A Point is any point type with the usual two fields.
type Point interface{ ~struct{ X, Y float64 } }

// Polygon strokes the closed outline through points.
func Polygon[P Point](dc *gg.Context, points []P, c color.Color, width float64) {
	trace(dc, points)
	dc.ClosePath()
	stroke(dc, c, width)
}

// Polyline strokes the open line through points.
func Polyline[P Point](dc *gg.Context, points []P, c color.Color, width float64) {
	trace(dc, points)
	stroke(dc, c, width)
}

// Fill fills the polygon through points.
func Fill[P Point](dc *gg.Context, points []P, c color.Color) {
	trace(dc, points)
	dc.SetColor(c)
	dc.Fill()
}

// Dot marks a position with a disc that has a dark rim.
func Dot(dc *gg.Context, x, y, radius float64, c color.Color) {
	dc.DrawPoint(x, y, radius)
	dc.SetColor(c)
	dc.FillPreserve()
	stroke(dc, Ink, max(1, radius/4))
}

func trace[P Point](dc *gg.Context, points []P) {
	dc.NewSubPath()
	for _, point := range points {
		p := struct{ X, Y float64 }(point)
		dc.LineTo(p.X, p.Y)
	}
}

func stroke(dc *gg.Context, c color.Color, width float64) {
	dc.SetColor(c)
	dc.SetLineWidth(width)
	dc.Stroke()
}
