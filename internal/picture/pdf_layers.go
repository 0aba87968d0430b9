package picture

import (
	"image"
	"image/color"
	"math"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"puzzler/internal/geom"
)

// A layer is a picture, or plain ink, placed on a PDF page through an optional mask.
type layer struct {
	colour *pdfImage // nil for ink
	ink    color.RGBA
	mask   *pdfImage       // white where the layer shows; nil for everywhere
	toPage geom.Homography // from the unit square, whose top left is the first pixel
}

func (f *pdfFile) layer(stream types.StreamDict, state graphicsState) (l layer, err error) {
	l.toPage = geom.Homography{1, 0, 0, 0, -1, 1, 0, 0, 1}.Then(state.toPage) // A PDF's y points up.
	l.ink = color.RGBA{state.ink.R, state.ink.G, state.ink.B, 0xff}
	mask, masked := stream, f.isStencil(stream)
	if !masked {
		if l.colour, err = f.image(stream); err != nil {
			return l, err
		}
		if mask, masked = f.stream(stream.Dict["SMask"]); !masked {
			mask, masked = f.stream(stream.Dict["Mask"])
		}
	}
	if masked {
		if l.mask, err = f.image(mask); err == nil && f.isStencil(mask) {
			l.mask.inverted = !l.mask.inverted // A stencil paints its zeros.
		}
	}
	return l, err
}

// axes returns the layer's top and left edges on the page.
func (l layer) axes() (across, down geom.Point) {
	return geom.Pt(l.toPage[0], l.toPage[3]), geom.Pt(l.toPage[1], l.toPage[4])
}

func (l layer) area() float64 {
	across, down := l.axes()
	return math.Abs(across.Cross(down))
}

func (l layer) bounds() geom.Box {
	return geom.Bounds(geom.Polygon{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}.Map(l.toPage.Apply))
}

// size returns the pixels across and down of the layer's finer part.
func (l layer) size() (size geom.Point) {
	for _, p := range []*pdfImage{l.colour, l.mask} {
		if p != nil && float64(p.width) > size.X {
			size = geom.Pt(float64(p.width), float64(p.height))
		}
	}
	return size
}

// density returns the pixels to a unit of the page, along each of the layer's axes.
func (l layer) density() (across, down float64) {
	a, d := l.axes()
	return l.size().X / a.Len(), l.size().Y / d.Len()
}

// orientation returns what shows the layer's pixels as the page does, if turning and mirroring are enough.
func (l layer) orientation() (orientation, bool) {
	const tolerance = 0.002 // of a slope, or of the shape of a pixel
	across, down := l.axes()
	densityX, densityY := l.density()
	if l.mask != nil || math.Abs(densityX/densityY-1) > tolerance {
		return 0, false
	}
	for o := upright; o <= turnLeft; o++ {
		mirrorX, mirrorY, swap := o.steps()
		x, y := geom.Pt(1, 0), geom.Pt(0, 1)
		if swap {
			x, y = y, x
		}
		if mirrorX {
			x = x.Mul(-1)
		}
		if mirrorY {
			y = y.Mul(-1)
		}
		if across.Unit().Dist(x) < tolerance && down.Unit().Dist(y) < tolerance {
			return o, true
		}
	}
	return 0, false
}

// flattenLayers returns a lone picture as it is. Anything else is drawn on
// white, at the resolution of the layer with the most pixels.
func flattenLayers(layers []layer) (image.Image, orientation, error) {
	if turn, ok := layers[0].orientation(); ok && len(layers) == 1 {
		img, err := layers[0].colour.decode()
		return img, turn, err
	}
	box, finest := layers[0].bounds(), layers[0]
	var pixels, area float64
	for _, l := range layers {
		if l.size().X*l.size().Y > finest.size().X*finest.size().Y {
			finest = l
		}
		box = box.Union(l.bounds())
		pixels, area = pixels+l.size().X*l.size().Y, area+l.bounds().Size().X*l.bounds().Size().Y
	}
	scale := max(finest.density())
	// A scanner's layers are a background, the text, and little else.
	const mostLayers = 4
	if !(max(pixels, area*scale*scale) <= mostLayers*MaxPixels) {
		return nil, upright, errBusyPage
	}
	side := func(length float64) int { return int(math.Round(min(length*scale, math.MaxInt32))) }
	width, height := side(box.Size().X), side(box.Size().Y)
	if err := checkSize(width, height); err != nil {
		return nil, upright, err
	}
	page := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	for _, l := range layers {
		l.toPage = l.toPage.Then(geom.Scaling(scale, box.Min.Mul(-scale)))
		if err := l.paint(page); err != nil {
			return nil, upright, err
		}
	}
	return page, upright, nil
}

// paint draws a layer whose page coordinates are pixels.
func (l layer) paint(page *image.RGBA) error {
	if l.mask == nil {
		return l.colour.paint(page, l.toPage)
	}
	box := l.bounds().Pixels().Intersect(page.Rect)
	var colour image.Image = image.NewUniform(l.ink)
	if l.colour != nil {
		placed := image.NewRGBA(box)
		if err := l.colour.paint(placed, l.toPage); err != nil {
			return err
		}
		colour = placed
	}
	shows := image.NewGray(box)
	if err := l.mask.paint(shows, l.toPage); err != nil {
		return err
	}
	draw.DrawMask(page, box, colour, box.Min, &image.Alpha{Pix: shows.Pix, Stride: shows.Stride, Rect: box}, box.Min, draw.Over)
	return nil
}

func (p *pdfImage) paint(dst draw.Image, m geom.Homography) error {
	img, err := p.decode()
	if err != nil {
		return err
	}
	img = normalize(img)
	w, h := float64(img.Bounds().Dx()), float64(img.Bounds().Dy())
	draw.ApproxBiLinear.Transform(dst, f64.Aff3{m[0] / w, m[1] / h, m[2], m[3] / w, m[4] / h, m[5]}, img, img.Bounds(), draw.Src, nil)
	return nil
}
