package locate

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// SmallestSide is the least width and height of a Photo's first level, px.
const SmallestSide = 8

// Photo is a picture at several sizes, each half the one before. Points are pixels of the first.
type Photo struct {
	Levels []raster.Color
	Factor int // pixels of the original picture in one of the first level
}

// NewPhoto shrinks img by a whole factor, and on by halves. The first level must be at least SmallestSide each way.
func NewPhoto(img image.Image, factor int) *Photo {
	return pyramid(raster.Split(img, img.Bounds(), factor), factor)
}

func pyramid(level raster.Color, factor int) *Photo {
	p := &Photo{Levels: []raster.Color{level}, Factor: factor}
	for min(level.Y.W, level.Y.H) >= 4 {
		level = raster.Color{Y: raster.Shrink(level.Y, 2), Cb: raster.Shrink(level.Cb, 2), Cr: raster.Shrink(level.Cr, 2)}
		p.Levels = append(p.Levels, level)
	}
	return p
}

// Original returns where a point lies in the original picture.
func (p *Photo) Original(at geom.Point) geom.Point { return raster.Unshrink(at, p.Factor) }

// Shows reports whether a point is in the picture.
func (p *Photo) Shows(at geom.Point) bool {
	y := p.Levels[0].Y
	return at.X >= -0.5 && at.Y >= -0.5 && at.X <= float64(y.W)-0.5 && at.Y <= float64(y.H)-0.5
}

// FilledBy reports whether an outline is so large that its edges may be cropped away.
func (p *Photo) FilledBy(outline geom.Polygon) bool {
	return 2*outline.Area() > float64(len(p.Levels[0].Y.Pix))
}

// A View reads one level of a photo at points of the first.
type View struct {
	level        raster.Color
	scale, shift float64
}

// View returns the smallest level whose pixels are no wider than pixel.
func (p *Photo) View(pixel float64) *View {
	level := 0
	for level+1 < len(p.Levels) && float64(int(2)<<level) <= pixel {
		level++
	}
	scale := math.Ldexp(1, -level)
	return &View{p.Levels[level], scale, scale/2 - 0.5}
}

func (v *View) place(at geom.Point) geom.Point {
	return geom.Pt(at.X*v.scale+v.shift, at.Y*v.scale+v.shift)
}

// A spot is a place between four pixels: the first one's index, and the weights of those to the right and below, out of 256.
type spot struct {
	first       int
	right, down int32
}

// spot finds a point in fixed-point numbers, since flattening a card reads many thousands. Past an edge it reads the edge.
func (v *View) spot(at geom.Point) spot {
	w, h := v.level.Y.W, v.level.Y.H
	x := min(max(int(256*(at.X*v.scale+v.shift)), 0), 256*(w-1)-1)
	y := min(max(int(256*(at.Y*v.scale+v.shift)), 0), 256*(h-1)-1)
	return spot{y>>8*w + x>>8, int32(x & 255), int32(y & 255)}
}

func (s spot) read(p *raster.Gray) float32 {
	rows := p.Pix[s.first:]
	top, bottom := int32(rows[0])*(256-s.right)+int32(rows[1])*s.right, int32(rows[p.W])*(256-s.right)+int32(rows[p.W+1])*s.right
	return float32(top*(256-s.down)+bottom*s.down) * (1.0 / 65536)
}

// Luma returns the brightness at a point, 0 to 255.
func (v *View) Luma(at geom.Point) float32 { return v.spot(at).read(v.level.Y) }

// Tinted returns the colour with the given brightness and the chroma at a point. A channel may stray outside 0 to 255.
func (v *View) Tinted(at geom.Point, luma float32) [3]float32 {
	s := v.spot(at)
	return rgbOf(luma, s.read(v.level.Cb), s.read(v.level.Cr))
}

func rgbOf(luma, cb, cr float32) [3]float32 {
	blue, red := cb-raster.NoChroma, cr-raster.NoChroma
	return [3]float32{luma + 1.402*red, luma - 0.344*blue - 0.714*red, luma + 1.772*blue}
}
