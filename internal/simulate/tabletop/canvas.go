package tabletop

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

// A thing is anything that lies on the table.
type thing struct {
	outlines []geom.Polygon // clockwise, on the table
	pose     geom.Rigid     // from its paint's coordinates to the table's
	paint    paint.Paint
	finish
	owner int16 // as Photo.Owners has it
}

// finish is how a thing's material looks. Lengths are in pieces.
type finish struct {
	height float64
	wall   paint.RGB
	gloss  float64 // share of the glare that it reflects
	// The rim is where a die has crushed the print, or two joined pieces meet.
	rim                  paint.RGB
	rimWidth, rimOpacity float64
	bevel                float64 // how much brighter the rim is where it faces the light
}

// canvas is the picture so far.
type canvas struct {
	view
	light
	colours *raster.Plane[paint.RGB]
	glosses *raster.Float
	owners  *raster.Plane[int16]
	card    *raster.Gray
}

// lay draws things that lie side by side, so that none shades another's top.
func (c *canvas) lay(things ...thing) {
	for _, t := range things {
		if t.height > 0 {
			c.drawBase(t)
		}
	}
	for _, t := range things {
		c.drawTop(t)
	}
}

// cover returns how much of each pixel in a box some outlines cover, once they are inset and shifted.
func (c *canvas) cover(outlines []geom.Polygon, inset float64, shift geom.Point, box image.Rectangle) *raster.Float {
	var pictured []geom.Polygon
	for _, outline := range outlines {
		moved := make(geom.Polygon, len(outline))
		for i, p := range outline {
			if inset != 0 {
				p = p.Sub(outline.Outward(i, 1).Mul(inset))
			}
			moved[i] = c.toPicture.Apply(p.Add(shift))
		}
		pictured = append(pictured, moved)
	}
	return raster.Map(paint.Coverage(box, pictured...), func(v uint8) float32 { return float32(v) / raster.On })
}

// boxOf returns the pixels within a margin of a thing.
func (c *canvas) boxOf(t thing, margin float64) image.Rectangle {
	var box image.Rectangle
	for _, outline := range t.outlines {
		box = box.Union(geom.Bounds(outline.Map(c.toPicture.Apply)).Grow(margin*c.pieceSize + 2).Pixels())
	}
	return box.Intersect(c.colours.Bounds())
}

// each visits the pixels that a plane, placed at a box, has above zero.
func (c *canvas) each(box image.Rectangle, plane *raster.Float, visit func(at, i int, v float64)) {
	for y := range plane.H {
		for x, v := range plane.Row(y) {
			if v > 0 {
				visit((box.Min.Y+y)*c.colours.W+box.Min.X+x, y*plane.W+x, float64(v))
			}
		}
	}
}

// drawBase draws a thing's shadow and the side wall that the camera sees.
func (c *canvas) drawBase(t thing) {
	foot := c.parallax(geom.Mean(t.outlines[0])).Mul(t.height)
	fall := foot.Add(c.shadowFall.Mul(t.height))
	box := c.boxOf(t, fall.Len()+foot.Len()+2*c.shadowBlur*t.height)
	if box.Empty() {
		return
	}
	if c.shadowDepth > 0 {
		shadow, blur := c.cover(t.outlines, 0, fall, box), c.shadowBlur*t.height*c.pieceSize
		if blur > 2 {
			shadow, blur = raster.BoxBlur(shadow, int(blur)), 1.5
		}
		c.each(box, paint.Soften(shadow, geom.Pt(blur*blur, blur*blur)), func(at, _ int, v float64) {
			c.colours.Pix[at] = c.colours.Pix[at].Times(paint.Grey(1).Mix(c.shadowTint, c.shadowDepth*v))
		})
	}
	c.each(box, c.cover(t.outlines, 0.5/c.pieceSize, foot, box), func(at, _ int, v float64) {
		c.colours.Pix[at], c.glosses.Pix[at] = c.colours.Pix[at].Mix(t.wall, v), c.glosses.Pix[at]*float32(1-v)
	})
}

func (c *canvas) drawTop(t thing) {
	box := c.boxOf(t, 0)
	if box.Empty() {
		return
	}
	whole := c.cover(t.outlines, 0, geom.Point{}, box)
	inner, unlit := whole, whole
	if t.rimOpacity > 0 {
		inner = c.cover(t.outlines, t.rimWidth, geom.Point{}, box)
	}
	if t.bevel > 0 {
		unlit = c.cover(t.outlines, t.rimWidth/2, c.shadowFall.Unit().Mul(t.rimWidth/2), box)
	}
	toPaint := c.toTable.Then(t.pose.Inverse().Homography())
	c.each(box, whole, func(at, i int, v float64) {
		p := toPaint.Apply(geom.Pt(float64(at%c.colours.W), float64(at/c.colours.W)))
		colour := t.paint(p, 1/c.pieceSize)
		if rim := 1 - float64(inner.Pix[i])/v; rim > 0 {
			colour = colour.Mix(t.rim, rim*t.rimOpacity*paint.Clamp(0.8+paint.Noise(p.Mul(7))))
		}
		colour = colour.Mix(paint.Grey(1), t.bevel*paint.Clamp(1-float64(unlit.Pix[i])/v))
		c.colours.Pix[at] = c.colours.Pix[at].Mix(colour, v)
		c.glosses.Pix[at] += float32(v) * (float32(t.gloss) - c.glosses.Pix[at])
		if v >= 0.5 {
			c.owners.Pix[at] = t.owner
		}
		if t.owner == 0 || t.owner == Clutter {
			c.card.Pix[at] = uint8(math.Round(float64(c.card.Pix[at]) * (1 - v)))
		} else {
			c.card.Pix[at] = raster.Byte(float32(c.card.Pix[at]) + float32(v)*raster.On)
		}
	})
}
