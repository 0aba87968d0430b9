package svg

import (
	"errors"
	"image"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	// mostWork is about ten seconds' painting, in pixels and edge crossings.
	mostWork = 1.2e9
	// mostLayers is how many clips, masks and opacities may be inside each other. Each takes two planes of memory.
	mostLayers = 40
	// hairline is the least width of a stroke, in pixels, so that a cut file's thin outline stays closed.
	hairline = 1.5
)

// Paint returns the drawing's opacity on a plane of the given size. Pixel (x, y) covers x to x+1 and y to y+1.
func (d *Drawing) Paint(size image.Point, toPixels geom.Homography) (*raster.Gray, error) {
	p := &painter{toPixels: toPixels, thinnest: d.thinnest}
	page := newLayer(image.Rectangle{Max: size})
	p.draw(page, d.scene, 0)
	if p.work > mostWork {
		return nil, errors.New("it is too intricate to draw; keep only the outline, or export it as PNG")
	}
	return page.Gray, nil
}

type painter struct {
	toPixels geom.Homography
	thinnest float64
	work     int
}

// layer is a part of the plane.
type layer struct {
	*raster.Gray
	rect image.Rectangle
}

func newLayer(rect image.Rectangle) layer {
	return layer{raster.New[uint8](rect.Dx(), rect.Dy()), rect}
}

// span returns row y, from x to the layer's end.
func (l layer) span(x, y int) []uint8 { return l.Row(y - l.rect.Min.Y)[x-l.rect.Min.X:] }

func (p *painter) draw(dst layer, n *node, depth int) {
	if depth > mostLayers {
		p.work += mostWork
	}
	box, overlaps := intersection(geom.Bounds(corners(n.box).Map(p.toPixels.Apply)).Grow(hairline), shape.BoxOf(dst.rect))
	rect := box.Pixels().Intersect(dst.rect)
	switch {
	case !overlaps || rect.Empty() || p.work > mostWork:
	case n.shape != nil:
		p.figure(dst, rect, n.shape)
	case n.opacity == 1 && len(n.through) == 0:
		for _, child := range n.children {
			p.draw(dst, child, depth)
		}
	default:
		p.blend(dst, rect, n, depth+1)
	}
}

// blend draws a group on a copy of what is behind it, and keeps as much of the change as its clips let through.
func (p *painter) blend(dst layer, rect image.Rectangle, n *node, depth int) {
	drawn := layer{dst.Crop(rect.Sub(dst.rect.Min)), rect}
	for _, child := range n.children {
		p.draw(drawn, child, depth)
	}
	kept := raster.Uniform(drawn.W, drawn.H, raster.Byte(float32(255*n.opacity)))
	for _, clip := range n.through {
		open := newLayer(rect)
		p.draw(open, clip, depth)
		for i, level := range open.Pix {
			kept.Pix[i] = uint8(int(kept.Pix[i]) * int(level) / 255)
		}
	}
	for y := range drawn.H {
		behind, part := dst.span(rect.Min.X, rect.Min.Y+y), kept.Row(y)
		for x, level := range drawn.Row(y) {
			behind[x] = uint8((int(behind[x])*(255-int(part[x])) + int(level)*int(part[x])) / 255)
		}
	}
	p.work += len(kept.Pix) * (1 + len(n.through)) / 2
}

func (p *painter) figure(dst layer, rect image.Rectangle, f *figure) {
	toPixels := f.toPage.Then(p.toPixels)
	toShape := toPixels.Inverse()
	lay := func(rings []geom.Polygon, evenOdd bool, paint ink) {
		for i, ring := range rings {
			rings[i] = ring.Map(toPixels.Apply)
			p.work += shape.CoverCost(rings[i], rect)
		}
		if p.work > mostWork {
			return
		}
		shape.Cover(rings, evenOdd, rect, func(y, first int, coverage []float32) {
			p.work += len(coverage)
			row := dst.span(first, y)
			for i, part := range coverage {
				if part > 0 {
					tone, opacity := paint(toShape.Apply(geom.Pt(float64(first+i), float64(y)).FromCorner()))
					row[i] = raster.Byte(float32(row[i]) + (float32(255*tone)-float32(row[i]))*float32(opacity)*part)
				}
			}
		})
	}
	lines := f.lines()
	if f.fill != nil {
		rings := make([]geom.Polygon, len(lines))
		for i, line := range lines {
			rings[i] = line
		}
		lay(rings, f.evenOdd, f.fill)
	}
	if pen := f.pen; pen.width > 0 {
		pixel := 1 / magnification(toPixels)
		pen.width = max(pen.width, hairline*pixel)
		var parts []geom.Polygon
		for i, line := range lines {
			if f.pen.width*magnification(f.toPage) >= p.thinnest || !isOpen(f.subpaths[i]) {
				parts = append(parts, pen.cover(geom.Simplify(line, pixel/20), f.subpaths[i].Closed)...)
			}
		}
		lay(parts, false, f.stroke)
	}
}
