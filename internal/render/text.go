package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Label writes bold text centred on (x, y), on a rounded plate of the given
// colour, in black or white, whichever reads better. It stays inside the picture.
func Label(dc *gg.Context, text string, x, y, size float64, plate color.Color) {
	face := Bold(size)
	w, h := TextWidth(face, text)+0.6*size, 1.25*size
	x, y = dc.TransformPoint(x, y)
	x = max(w/2, min(x, float64(dc.Width())-w/2))
	y = max(h/2, min(y, float64(dc.Height())-h/2))

	dc.Push()
	defer dc.Pop()
	dc.Identity()
	dc.DrawRoundedRectangle(x-w/2, y-h/2, w, h, 0.3*size)
	dc.SetColor(plate)
	dc.Fill()
	Text(dc, text, x, y, face, inkOn(plate))
}

// Text writes level text centred on (x, y).
func Text(dc *gg.Context, text string, x, y float64, face font.Face, c color.Color) {
	x, y = dc.TransformPoint(x, y)
	digit, _, _ := face.GlyphBounds('H')
	d := font.Drawer{Dst: dc.Image().(draw.Image), Src: image.NewUniform(c), Face: face}
	d.Dot.X = fixed.Int26_6(64 * (x - TextWidth(face, text)/2))
	d.Dot.Y = fixed.Int26_6(64*y) - digit.Min.Y/2
	d.DrawString(text)
}

// TextWidth returns the width of text in pixels.
func TextWidth(face font.Face, text string) float64 {
	return float64(font.MeasureString(face, text)) / 64
}

func inkOn(plate color.Color) color.Color {
	const middleGrey = 135
	if color.GrayModel.Convert(Translucent(plate, 1)).(color.Gray).Y > middleGrey {
		return Ink
	}
	return Paper
}

// Regular returns the embedded text face, size pixels to the em. It is safe for concurrent use.
func Regular(size float64) font.Face { return regular.at(size) }

// Bold is Regular in bold.
func Bold(size float64) font.Face { return bold.at(size) }

var (
	regular = typeface{ttf: goregular.TTF}
	bold    = typeface{ttf: gobold.TTF}
)

type typeface struct {
	ttf   []byte
	sizes sync.Map // whole pixels -> *sharedFace
}

func (t *typeface) at(size float64) font.Face {
	size = max(1, math.Round(size))
	if face, ok := t.sizes.Load(size); ok {
		return face.(font.Face)
	}
	parsed, err := opentype.Parse(t.ttf)
	if err != nil {
		panic(err) // The font is part of the program.
	}
	inner, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err)
	}
	face, _ := t.sizes.LoadOrStore(size, &sharedFace{inner: inner, metrics: inner.Metrics(), glyphs: map[rune]*glyph{}})
	return face.(font.Face)
}

// A sharedFace rasterises each glyph once and never changes it afterwards.
type sharedFace struct {
	metrics font.Metrics

	mu     sync.Mutex
	inner  font.Face
	glyphs map[rune]*glyph
}

type glyph struct {
	mask    *image.Alpha // placed for a dot at the origin
	bounds  fixed.Rectangle26_6
	advance fixed.Int26_6
}

func (f *sharedFace) glyph(r rune) *glyph {
	f.mu.Lock()
	defer f.mu.Unlock()
	g := f.glyphs[r]
	if g == nil {
		rect, mask, origin, advance, _ := f.inner.Glyph(fixed.Point26_6{}, r)
		g = &glyph{mask: image.NewAlpha(rect), advance: advance}
		if mask != nil {
			draw.Draw(g.mask, rect, mask, origin, draw.Src)
		}
		g.bounds, _, _ = f.inner.GlyphBounds(r)
		f.glyphs[r] = g
	}
	return g
}

func (f *sharedFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	g := f.glyph(r)
	// gg ignores the mask's own origin, so hand it over at (0, 0).
	mask := &image.Alpha{Pix: g.mask.Pix, Stride: g.mask.Stride, Rect: image.Rectangle{Max: g.mask.Rect.Size()}}
	return g.mask.Rect.Add(image.Pt(dot.X.Round(), dot.Y.Round())), mask, image.Point{}, g.advance, true
}

func (f *sharedFace) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	g := f.glyph(r)
	return g.bounds, g.advance, true
}

func (f *sharedFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) { return f.glyph(r).advance, true }
func (f *sharedFace) Kern(_, _ rune) fixed.Int26_6              { return 0 }
func (f *sharedFace) Metrics() font.Metrics                     { return f.metrics }
func (f *sharedFace) Close() error                              { return nil }
