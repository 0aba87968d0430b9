// Package render draws overlays on pictures and writes the step-by-step report.
//
// Drawing is done on a Canvas. After Overlay, positions are those of the original
// picture; line widths and text sizes are always pixels of the drawing. Positions
// count from the picture's corner: see geom.Point.FromCorner.
package render

import "image/color"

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
