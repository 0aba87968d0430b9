package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// A Tile is one captioned picture of a contact sheet.
type Tile struct {
	Image   image.Image // may be nil, to leave a gap
	Caption string
	Frame   color.Color // nil for none
}

// Sheet lays tiles out in rows, each scaled to fit a box of the given size.
// With 0 columns it chooses a landscape shape.
func Sheet(tiles []Tile, columns int, box image.Point) *image.RGBA {
	const gap, frame = 10, 3 // pixels
	textSize, captionHeight := max(11, min(18, float64(box.X)/9)), 0
	for _, t := range tiles {
		if t.Caption != "" {
			captionHeight = int(1.6 * textSize)
		}
	}
	pitch := box.Add(image.Pt(gap, gap+captionHeight))
	if columns <= 0 {
		columns = int(math.Ceil(math.Sqrt(1.5 * float64(len(tiles)*pitch.Y) / float64(pitch.X))))
		columns = max(1, min(columns, len(tiles)))
	}
	rows := (len(tiles) + columns - 1) / columns
	dc := Blank(gap+columns*pitch.X, gap+rows*pitch.Y, Ink)
	sheet := dc.Image()

	for i, t := range tiles {
		corner := image.Pt(gap+i%columns*pitch.X, gap+i/columns*pitch.Y)
		if t.Image != nil {
			size := within(t.Image.Bounds().Size(), box)
			place := image.Rectangle{Max: size}.Add(corner).Add(box.Sub(size).Div(2))
			if t.Frame != nil {
				draw.Draw(sheet, place.Inset(-frame), image.NewUniform(t.Frame), image.Point{}, draw.Over)
			}
			draw.Draw(sheet, place, Resize(t.Image, size.X, size.Y), image.Point{}, draw.Over)
		}
		size := textSize
		if width := TextWidth(Regular(size), t.Caption); width > float64(pitch.X-frame) {
			size = math.Floor(size * float64(pitch.X-frame) / width)
		}
		Text(dc, t.Caption, float64(corner.X)+float64(box.X)/2, float64(corner.Y+box.Y+frame+captionHeight/2), Regular(size), Paper)
	}
	return sheet
}
