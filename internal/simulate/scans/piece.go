package scans

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

const (
	shadowDepth = 0.6   // share of the light that a full shadow takes
	rimWidth    = 0.009 // of the pale band that the blade leaves, in pieces
	cardTexels  = 190   // of the card's texture to a piece
	glareRadius = 2.2   // pieces
	glareDepth  = 0.45  // share of white at the middle of the glare
)

// paleCore is the colour of the card where it is cut.
var paleCore = rgb{222, 220, 214}

// A mask says how much of each pixel in a box of the page a shape covers.
type mask struct {
	box   image.Rectangle
	plane *raster.Gray
}

// cover rasterises a polygon, with a clear margin of some pixels.
func cover(polygon geom.Polygon, margin int) mask {
	box := geom.Bounds(polygon).Pixels().Inset(-margin - 1)
	return mask{box, paint.Coverage(box, polygon)}
}

func (m mask) at(x, y int) float32 {
	if !image.Pt(x, y).In(m.box) {
		return 0
	}
	return float32(m.plane.Pix[(y-m.box.Min.Y)*m.plane.W+x-m.box.Min.X]) * (1.0 / 255)
}

func (m mask) blurred(radius int) mask { return mask{m.box, raster.BoxBlur(m.plane, radius)} }

// paint lays a colour over the page wherever m covers it.
func (pt *painter) paint(m mask, opacity float32, colour func(x, y int) rgb) {
	box := m.box.Intersect(pt.img.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := pt.row(y)
		for i, covered := range m.plane.Row(y - m.box.Min.Y)[box.Min.X-m.box.Min.X:][:box.Dx()] {
			x := box.Min.X + i
			if covered > 0 {
				pixel := row[4*x : 4*x+4]
				load(pixel).mix(colour(x, y), opacity*float32(covered)*(1.0/255)).store(pixel)
			}
		}
	}
}

func (pt *painter) paintShadow(outline geom.Polygon) {
	reach := pt.options.Noise.Shadow * pt.view.scale
	if reach == 0 {
		return
	}
	radius, shift := int(math.Ceil(0.45*reach)), pt.view.shadow.Mul(0.55*reach)
	shadow := cover(outline.Map(shift.Add), radius).blurred(radius)
	pt.paint(shadow, shadowDepth, func(_, _ int) rgb { return rgb{} })
}

// paintWall paints the cut wall, which a camera sees on the side that faces it.
func (pt *painter) paintWall(piece laid, outline geom.Polygon) {
	if pt.options.Photo {
		wall := cover(outline.Map(piece.pose.Homography().Then(pt.view.ground).Apply), 0)
		pt.paint(wall, 1, func(_, _ int) rgb { return pt.ground.card.times(0.55) })
	}
}

// paintSeams paints what shows between joined pieces: their walls in shade, and not the background.
func (pt *painter) paintSeams(piece laid) {
	width := max(pt.options.Noise.Gap, 0) + 2*pt.options.Noise.Fuzz
	for _, c := range piece.lot {
		for index, points := range pt.die.shape(c) {
			if !piece.lot.inner(pt.die, side{c, index}) {
				continue
			}
			strip := geom.Polygon(slices.Clone(points))
			for i, point := range slices.Backward(points) {
				along := points[min(i+1, len(points)-1)].Sub(points[max(i-1, 0)])
				strip = append(strip, point.Add(along.Perp().Unit().Mul(width)))
			}
			pt.paint(cover(strip.Map(pt.view.face(piece.pose).Apply), 0), 1, func(_, _ int) rgb { return pt.ground.card.times(0.45) })
		}
	}
}

func (pt *painter) paintPiece(piece laid, outline geom.Polygon) {
	toPage := pt.view.face(piece.pose)
	rimRadius := max(1, int(math.Round(rimWidth*pt.view.scale)))
	face := cover(outline.Map(toPage.Apply), rimRadius)
	depth, toPuzzle, surface := face.blurred(rimRadius), toPage.Inverse(), pt.surface()
	// In a small picture the rim is thinner than the one pixel drawn, so it is fainter.
	rimStrength := float32(0.9 * min(1, rimWidth*pt.view.scale))
	pt.paint(face, 1, func(x, y int) rgb {
		pixel := geom.Pt(float64(x), float64(y))
		colour := surface(toPuzzle.Apply(pixel))
		if inside := depth.at(x, y); inside < 1 {
			colour = colour.mix(paleCore, rimStrength*min(1, 2*(1-inside))*(0.7+0.15*speckle().at(x/2, y/2)))
		}
		if pt.options.Photo && pt.options.Face == Fronts {
			away := pixel.Dist(pt.view.glare) / pt.view.scale
			colour = colour.mix(rgb{255, 255, 255}, float32(glareDepth*smoothstep(glareRadius, 0, away)))
		}
		return colour
	})
}

// surface returns the colour of the pictured face at any point of the puzzle.
func (pt *painter) surface() func(at geom.Point) rgb {
	card := fibres()
	if pt.options.Face == Backs {
		colour := pt.ground.card.times(float32(1 + 0.012*pt.rng.NormFloat64()))
		// Each piece has its own patch of texture, so that the texture's repeats are no clue.
		shift := pt.rng.Between(0, textureSide)
		return func(at geom.Point) rgb {
			x, y := at.X*cardTexels*0.6+shift, at.Y*cardTexels+shift
			c, tint := colour.plus(8*card.smooth(x, y)), 2.5*card.at(int(y/3), int(x/3))
			return rgb{c.r + tint, c.g, c.b - tint}
		}
	}
	art := pt.artwork()
	scale := float64(art.Rect.Dx()-1) / float64(pt.options.Cols)
	return func(at geom.Point) rgb {
		return sample(art, at.Mul(scale)).plus(2 * card.at(int(at.X*cardTexels), int(at.Y*cardTexels)))
	}
}

// sample interpolates between the pixels of img.
func sample(img *image.RGBA, at geom.Point) rgb {
	x, y := max(0, min(int(at.X), img.Rect.Dx()-2)), max(0, min(int(at.Y), img.Rect.Dy()-2))
	fx, fy := float32(at.X)-float32(x), float32(at.Y)-float32(y)
	above, below := img.Pix[y*img.Stride+4*x:][:8], img.Pix[(y+1)*img.Stride+4*x:][:8]
	return load(above).mix(load(above[4:]), fx).mix(load(below).mix(load(below[4:]), fx), fy)
}
