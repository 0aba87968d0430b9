package format

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
	"puzzler/internal/render"
)

// Preview draws a sheet as it will look, pixels long on its longer side and
// clear outside the pieces. These show the picture, which covers a puzzle of
// the given size, or plain wood if it is nil.
func Preview(s sheet.Sheet, picture image.Image, size geom.Point, pixels int) image.Image {
	const rim = 2 // pixels, so that the outline is drawn whole
	scale := float64(pixels-2*rim) / max(s.Size.X, s.Size.Y)
	toPixels := geom.Scaling(scale, geom.Pt(rim, rim))
	dc := gg.NewContext(int(math.Round(s.Size.X*scale))+2*rim, int(math.Round(s.Size.Y*scale))+2*rim)
	trace := func(path []geom.Point) {
		for _, p := range geom.Simplify(path, 0.1/scale) {
			p = toPixels.Apply(p)
			dc.LineTo(p.X, p.Y)
		}
	}
	var glued *image.RGBA
	var toPicture geom.Homography
	if picture != nil {
		glued, toPicture = fitPicture(picture, size, scale)
	}
	for _, piece := range s.Pieces {
		if glued == nil {
			dc.SetColor(wood(piece.Index))
		} else {
			dc.SetFillStyle(sampler{glued, piece.Place.Then(toPixels).Inverse().Then(toPicture)})
		}
		trace(shape.Closed(piece.Ring()))
		dc.Fill()
	}
	pitch := scale * math.Sqrt(s.Size.X*s.Size.Y/float64(len(s.Pieces)))
	dc.SetLineWidth(min(max(pitch/45, 0.8), 2.5))
	dc.SetLineJoinBevel()
	dc.SetRGB255(48, 30, 16)
	for _, strokes := range s.Strokes {
		for _, stroke := range strokes {
			trace(stroke)
			dc.Stroke()
		}
	}
	return dc.Image()
}

// fitPicture resizes a picture to scale pixels a millimetre, and returns the map from the puzzle to it.
func fitPicture(picture image.Image, size geom.Point, scale float64) (*image.RGBA, geom.Homography) {
	bounds := picture.Bounds()
	// One sheet of many is drawn so large that the whole picture would not fit in memory at its scale.
	const mostPixels = 32e6
	zoom := scale * size.X / float64(cover(bounds, size).Dx())
	zoom = min(zoom, math.Sqrt(mostPixels/float64(bounds.Dx()*bounds.Dy())))
	resized := render.Resize(picture, int(float64(bounds.Dx())*zoom)+1, int(float64(bounds.Dy())*zoom)+1)
	shown := cover(resized.Rect, size)
	return resized, geom.Scaling(float64(shown.Dx())/size.X, geom.Pt(float64(shown.Min.X), float64(shown.Min.Y)))
}

// sampler fills a piece with its part of the picture.
type sampler struct {
	picture   *image.RGBA
	toPicture geom.Homography
}

func (s sampler) ColorAt(x, y int) color.Color {
	p, last := s.toPicture.Apply(geom.Pt(float64(x)+0.5, float64(y)+0.5)), s.picture.Rect.Max
	return s.picture.RGBAAt(min(max(int(p.X), 0), last.X-1), min(max(int(p.Y), 0), last.Y-1))
}

// wood returns a shade of birch that differs from piece to piece.
func wood(piece int) color.RGBA {
	mixed := uint32(piece+1) * 2654435761
	shade := uint8((mixed ^ mixed>>15) * 2246822519 >> 27)
	return color.RGBA{244 - shade/2, 222 - shade, 184 - shade*3/2, 255}
}
