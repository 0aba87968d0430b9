package silhouette

import (
	"errors"
	"image"
	"image/color"

	"puzzler/internal/raster"
	"puzzler/internal/render"
)

// OfPicture returns the silhouette of whatever stands on a picture's transparent or plain background.
func OfPicture(img image.Image) (Shape, error) {
	if size := img.Bounds().Size(); min(size.X, size.Y) < 8 {
		return Shape{}, errors.New("it is too small to trace; use a picture of 500 pixels or more")
	}
	contrast, err := againstBackground(render.Fit(img, Side))
	if err != nil {
		return Shape{}, err
	}
	padded := raster.New[uint8](contrast.W+2*margin, contrast.H+2*margin)
	for y := range contrast.H {
		copy(padded.Row(y + margin)[margin:], contrast.Row(y))
	}
	s, err := trace(padded, 2)
	if err != nil {
		return Shape{}, err
	}
	const sigma = 1.8 // points: enough to iron out the stairs of a picture with hard edges
	err = s.finish(sigma)
	return s, err
}

// againstBackground returns how much each pixel differs from the commonest colour of the picture's rim,
// levelled off so that the edges of pale and dark parts alike lie at half the highest level.
func againstBackground(img *image.RGBA) (*raster.Gray, error) {
	const (
		plain = 24 // levels of noise in a plain background, after JPEG
		pale  = 56 // levels by which a pale colour differs from white
	)
	width, height := img.Rect.Dx(), img.Rect.Dy()
	var rim []image.Point
	for x := range width {
		rim = append(rim, image.Pt(x, 0), image.Pt(x, height-1))
	}
	for y := range height {
		rim = append(rim, image.Pt(0, y), image.Pt(width-1, y))
	}
	at := func(p image.Point) color.RGBA { return img.RGBAAt(img.Rect.Min.X+p.X, img.Rect.Min.Y+p.Y) }
	var channels [4]raster.Histogram
	for _, p := range rim {
		c := at(p)
		for i, level := range []uint8{c.R, c.G, c.B, c.A} {
			channels[i][level]++
		}
	}
	ground := color.RGBA{channels[0].Quantile(0.5), channels[1].Quantile(0.5), channels[2].Quantile(0.5), channels[3].Quantile(0.5)}
	// A shape that is cropped tightly takes most of the rim itself.
	white := color.RGBA{channels[0].Quantile(0.85), channels[1].Quantile(0.85), channels[2].Quantile(0.85), 255}
	if channels[3].Quantile(0.02) == 0 {
		ground = color.RGBA{}
	} else if min(white.R, white.G, white.B) > 250 {
		ground = white
	}
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	contrast := raster.New[uint8](width, height)
	for i := range contrast.Pix {
		c := at(image.Pt(i%width, i/width))
		contrast.Pix[i] = max(apart(c.R, ground.R), apart(c.G, ground.G), apart(c.B, ground.B), apart(c.A, ground.A))
	}
	if ground.A == 0 {
		return contrast, nil
	}
	// Round a silhouette, a pixel of the rim is background or far from it. Round a photo, many are in between.
	between := 0
	for _, p := range rim {
		if level := contrast.At(p.X, p.Y); level > plain && level < 4*plain {
			between++
		}
	}
	level := min(raster.Count(contrast.Pix).Otsu(), pale)
	if between > len(rim)/5 || level < 4 {
		return nil, errors.New("it has no shape on a plain background; use a silhouette on white, or on a transparent background")
	}
	return raster.Map(contrast, func(v uint8) uint8 { return min(v, 2*level) }), nil
}
