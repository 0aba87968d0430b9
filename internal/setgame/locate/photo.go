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
	Factor int                  // pixels of the original picture in one of the first level
	inks   map[int]*raster.Gray // by level, once asked for
}

// NewPhoto shrinks img by a whole factor, and on by halves. The first level must be at least SmallestSide each way.
func NewPhoto(img image.Image, factor int) *Photo {
	return pyramid(raster.Split(img, img.Bounds(), factor), factor)
}

func pyramid(level raster.Color, factor int) *Photo {
	p := &Photo{Levels: []raster.Color{level}, Factor: factor, inks: map[int]*raster.Gray{}}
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
	width        int
	last         spot // the furthest that has a pixel to its right and one below
}

// View returns the smallest level whose pixels are no wider than pixel.
func (p *Photo) View(pixel float64) *View {
	level := 0
	for level+1 < len(p.Levels) && float64(int(2)<<level) <= pixel {
		level++
	}
	scale, y := math.Ldexp(1, -level), p.Levels[level].Y
	return &View{p.Levels[level], scale, scale/2 - 0.5, y.W, spot{(y.W-1)<<spotBits - 1, (y.H-1)<<spotBits - 1}}
}

func (v *View) place(at geom.Point) geom.Point {
	return geom.Pt(at.X*v.scale+v.shift, at.Y*v.scale+v.shift)
}

// A spot is a place on a level in fixed-point numbers, since flattening a card reads many thousands.
type spot struct{ x, y int }

const spotBits = 16

func spotOf(p geom.Point) spot { return spot{int(p.X * (1 << spotBits)), int(p.Y * (1 << spotBits))} }

// A cell is four pixels: the first one's index, and the weights of those to the right and below, out of 256.
type cell struct {
	first       int
	right, down uint32
}

// cell finds the pixels round a spot. Past an edge it finds the edge.
func (v *View) cell(x, y int) cell {
	x, y = min(max(x, 0), v.last.x), min(max(y, 0), v.last.y)
	return cell{y>>spotBits*v.width + x>>spotBits, uint32(uint8(x >> (spotBits - 8))), uint32(uint8(y >> (spotBits - 8)))}
}

// read interpolates bilinearly, both rows in one word. The result is in 65,536ths of a level.
func (c cell) read(pix []uint8, width int) uint32 {
	top, bottom := pix[c.first:c.first+2], pix[c.first+width:c.first+width+2]
	rows := (uint32(top[0])|uint32(bottom[0])<<16)*(256-c.right) + (uint32(top[1])|uint32(bottom[1])<<16)*c.right
	return rows&0xffff*(256-c.down) + rows>>16*c.down
}

// Luma returns the brightness at a point, 0 to 255.
func (v *View) Luma(at geom.Point) float32 {
	s := spotOf(v.place(at))
	return float32(v.cell(s.x, s.y).read(v.level.Y.Pix, v.width)) / (1 << 16)
}

// Cut resamples the unit box of a frame, w by h pixels, as brightness and as red, green and blue.
// What lies outside the picture is black.
func (p *Photo) Cut(box Frame, w, h int) (luma *raster.Gray, rgb [3]*raster.Gray) {
	right, down := box.Along.Mul(2/float64(w)), box.Across.Mul(2/float64(h))
	v := p.View(math.Sqrt(right.Len()*down.Len()) / 1.2)
	// Four samples of brightness to a pixel keep thin outlines whole.
	step, a, b := spotOf(right.Mul(v.scale)), spotOf(right.Add(down).Mul(v.scale/4)), spotOf(right.Sub(down).Mul(v.scale/4))
	low, high := spotOf(v.place(geom.Pt(-0.5, -0.5))), spotOf(v.place(geom.Pt(float64(p.Levels[0].Y.W)-0.5, float64(p.Levels[0].Y.H)-0.5)))
	luma, rgb = raster.New[uint8](w, h), [3]*raster.Gray{raster.New[uint8](w, h), raster.New[uint8](w, h), raster.New[uint8](w, h)}
	ys, cbs, crs, width := v.level.Y.Pix, v.level.Cb.Pix, v.level.Cr.Pix, v.width
	for row := range h {
		start := spotOf(v.place(box.At(1/float64(w)-1, float64(2*row+1)/float64(h)-1)))
		for i, x, y := row*w, start.x, start.y; i < (row+1)*w; i, x, y = i+1, x+step.x, y+step.y {
			if x < low.x || y < low.y || x > high.x || y > high.y {
				continue
			}
			sum := v.cell(x+a.x, y+a.y).read(ys, width) + v.cell(x-a.x, y-a.y).read(ys, width) +
				v.cell(x+b.x, y+b.y).read(ys, width) + v.cell(x-b.x, y-b.y).read(ys, width)
			centre, shade := v.cell(x, y), float32(sum)/(4<<16)
			red, green, blue := rgbOf(shade, float32(centre.read(cbs, width))/(1<<16), float32(centre.read(crs, width))/(1<<16))
			luma.Pix[i], rgb[0].Pix[i], rgb[1].Pix[i], rgb[2].Pix[i] = uint8(shade+0.5), raster.Byte(red), raster.Byte(green), raster.Byte(blue)
		}
	}
	return luma, rgb
}

func rgbOf(luma, cb, cr float32) (red, green, blue float32) {
	cb, cr = cb-raster.NoChroma, cr-raster.NoChroma
	return luma + 1.402*cr, luma - 0.344*cb - 0.714*cr, luma + 1.772*cb
}
