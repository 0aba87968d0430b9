package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"puzzler/internal/geom"
)

// Label writes bold text centred on (x, y), on a rounded plate of the given
// colour, in black or white, whichever reads better. It stays inside the picture.
func Label(dc *Canvas, text string, x, y, size float64, plate color.Color) {
	face := Bold(size)
	w, h := TextWidth(face, text)+0.6*size, 1.25*size
	at := dc.toPixels.Apply(geom.Pt(x, y))
	at.X = max(w/2, min(at.X, float64(dc.Width())-w/2))
	at.Y = max(h/2, min(at.Y, float64(dc.Height())-h/2))

	radius := 0.3 * size
	x, y = w/2-radius, h/2-radius
	inner := geom.Polygon{{X: -x, Y: -y}, {X: x, Y: -y}, {X: x, Y: y}, {X: -x, Y: y}}
	dc.fill(plate, leftEdge(inner.Map(at.Add), radius))
	Text(On(dc.img), text, at.X, at.Y, face, inkOn(plate))
}

// Text writes level text centred on (x, y).
func Text(dc *Canvas, text string, x, y float64, face font.Face, c color.Color) {
	capital, _, _ := face.GlyphBounds('H')
	at := dc.toPixels.Apply(geom.Pt(x, y))
	TextFrom(On(dc.img), text, at.X-TextWidth(face, text)/2, at.Y-float64(capital.Min.Y/2)/64, face, c)
}

// TextFrom writes level text whose baseline starts at (x, y).
func TextFrom(dc *Canvas, text string, x, y float64, face font.Face, c color.Color) {
	at := dc.toPixels.Apply(geom.Pt(x, y))
	dot := fixed.Point26_6{X: fixed.Int26_6(64 * at.X), Y: fixed.Int26_6(64 * at.Y)}
	(&font.Drawer{Dst: dc.img, Src: image.NewUniform(c), Face: face, Dot: dot}).DrawString(text)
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
	return g.mask.Rect.Add(image.Pt(dot.X.Round(), dot.Y.Round())), g.mask, g.mask.Rect.Min, g.advance, true
}

func (f *sharedFace) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	g := f.glyph(r)
	return g.bounds, g.advance, true
}

func (f *sharedFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) { return f.glyph(r).advance, true }
func (f *sharedFace) Kern(_, _ rune) fixed.Int26_6              { return 0 }
func (f *sharedFace) Metrics() font.Metrics                     { return f.metrics }
func (f *sharedFace) Close() error                              { return nil }
