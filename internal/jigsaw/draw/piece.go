// Package draw makes the pictures of a jigsaw: numbered scans, the assembly, pairs, stages and the build sheet.
package draw

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

var (
	tableColour = color.RGBA{0x23, 0x26, 0x2e, 0xff}
	seamColour  = color.NRGBA{0, 0, 0, 0xa0}
	numberPlate = color.NRGBA{0, 0, 0, 0x88}
	kindColours = map[piece.Kind]color.Color{piece.Flat: render.Yellow, piece.Tab: render.Sky, piece.Hole: render.Pink}
)

// paint fills a piece's outline with its own pixels.
func paint(dst *image.RGBA, p *piece.Piece, toPicture geom.Homography) {
	cutOut(p, toPicture, dst.Rect).layOn(dst)
}

// cutout is a piece's pixels in a picture, run after run.
type cutout struct {
	runs []raster.Run
	rgba []uint8
}

func (c cutout) layOn(dst *image.RGBA) {
	rest := c.rgba
	for _, run := range c.runs {
		n := copy(dst.Pix[dst.PixOffset(int(run.X0), int(run.Y)):], rest[:4*(run.X1-run.X0)])
		rest = rest[n:]
	}
}

func cutOut(p *piece.Piece, toPicture geom.Homography, clip image.Rectangle) cutout {
	toSprite := p.Sprite.ToScan.Then(toPicture).Inverse()
	middle := toPicture.Apply(p.Centre)
	shrink := max(int(toSprite.Apply(middle).Dist(toSprite.Apply(middle.Add(geom.Pt(1, 0))))+0.3), 1)
	toSprite = toSprite.Then(geom.Resizing(float64(shrink)).Inverse())
	pixels := p.Sprite.Decode(shrink)
	shape := raster.Fill(p.Region().Map(toPicture.Apply), clip)
	rgba := make([]uint8, 0, 4*shape.Area)
	for _, run := range shape.Runs {
		for x := run.X0; x < run.X1; x++ {
			c := pixels.RGB(toSprite.Apply(geom.Pt(float64(x), float64(run.Y))))
			rgba = append(rgba, c.R, c.G, c.B, 0xff)
		}
	}
	return cutout{shape.Runs, rgba}
}

// outline returns a piece's outline in a picture, with no more points than show there.
func outline(p *piece.Piece, toPicture geom.Homography) geom.Polygon {
	const tolerance = 0.25 // px
	return geom.Simplify(p.Outline.Map(toPicture.Apply).Map(geom.Point.FromCorner), tolerance)
}

// trace draws a piece's outline, and those of its holes.
func trace(dc *render.Canvas, p *piece.Piece, toPicture geom.Homography, colour color.Color, width float64) {
	for _, loop := range p.Loops() {
		render.Polygon(dc, outline(loop, toPicture), colour, width)
	}
}

func number(dc *render.Canvas, z *puzzle.Puzzle, index int, at geom.Point, size float64, plate color.Color) {
	render.Label(dc, strconv.Itoa(z.Number(index)), at.X, at.Y, size, plate)
}

// alone returns the map that shows a piece, turned clockwise by some radians, in the middle of a square.
func alone(p *piece.Piece, angle float64, side int) geom.Homography {
	const reach = 2.1 // sizes: a piece with two tabs, at any angle
	turn := geom.NewRigid(angle, geom.Point{})
	middle := geom.Bounds(p.Outline.Map(turn.Apply)).Centre()
	extent := geom.Bounds(p.Outline.Map(turn.Apply)).Size()
	scale := float64(side) / max(reach*p.Size, 1.05*extent.X, 1.05*extent.Y)
	return turn.Homography().Then(geom.Scaling(scale, geom.Pt(float64(side), float64(side)).Mul(0.5).Sub(middle.Mul(scale))))
}

// Piece returns one piece, turned clockwise by some degrees, in a square of the given side.
func Piece(p *piece.Piece, degrees float64, side int) *image.RGBA {
	dc := render.Blank(side, side, tableColour)
	paint(dc.Image(), p, alone(p, geom.Radians(degrees), side))
	return dc.Image()
}

// Sides returns one piece with its corners marked and, if asked, its sides in the colour of their kind.
func Sides(p *piece.Piece, side int, kinds bool) *image.RGBA {
	dc, toPicture := render.Blank(side, side, tableColour), alone(p, 0, side)
	paint(dc.Image(), p, toPicture)
	if p.Clump || p.FreeForm {
		return dc.Image()
	}
	for k := range 4 {
		if kinds {
			render.Polyline(dc, geom.Polygon(p.Path(k)).Map(toPicture.Apply), kindColours[p.Kind(k)], 2.5)
		}
	}
	for _, corner := range p.Corners.Points().Map(toPicture.Apply) {
		render.Dot(dc, corner.X, corner.Y, math.Max(float64(side)/60, 3), render.Vermilion)
	}
	return dc.Image()
}

// Silhouette returns one piece in white on black.
func Silhouette(p *piece.Piece, side int) *image.RGBA {
	dc := render.Blank(side, side, color.Black)
	render.Fill(dc, outline(p, alone(p, 0, side)), color.White)
	for _, hole := range p.Holes {
		render.Fill(dc, outline(hole, alone(p, 0, side)), color.Black)
	}
	return dc.Image()
}
