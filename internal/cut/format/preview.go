package format

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
	"puzzler/internal/render"
)

// Scene is what a preview shows beside a sheet's lines. Its geometry is that of the assembled puzzle.
type Scene struct {
	Picture Picture // with no Image, pieces are plain wood
	Size    geom.Point
	Pixels  int    // on the longer side
	Figures []bool // for each piece
	Note    string

	// These need a sheet that holds the whole puzzle, assembled.
	Tray           *sheet.Tray
	Outline, Drawn geom.Polygon // if Drawn is given, where they differ is marked
	Parts          []Part
}

// Part is one sheet of several, on a map of them.
type Part struct {
	Edge   []sheet.Stroke
	Middle geom.Point
}

var (
	scorch    = color.RGBA{48, 30, 16, 255}
	glint     = color.RGBA{150, 146, 138, 150} // beside each cut, to show it on dark print
	wash      = color.RGBA{70, 70, 70, 70}     // over the print on a figure, so that it stands out
	walnut    = color.RGBA{176, 108, 66, 255}
	frameWood = color.RGBA{205, 160, 108, 255}
	floorWood = color.RGBA{122, 88, 54, 255}
)

// PNG writes a sheet as it will look, clear outside the pieces.
func PNG(w io.Writer, s sheet.Sheet, scene Scene) error {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, preview(s, scene)); err != nil {
		return err
	}
	const headerBytes = 33
	data := encoded.Bytes()
	if scene.Note != "" {
		chunk := []byte("iTXtComment\x00\x00\x00\x00\x00" + scene.Note)
		chunk = binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(chunk)-4)), chunk...), crc32.ChecksumIEEE(chunk))
		data = slices.Insert(data, headerBytes, chunk...)
	}
	_, err := w.Write(data)
	return err
}

func preview(s sheet.Sheet, scene Scene) image.Image {
	box, onSheet := geom.Box{Max: s.Size}, s.Pieces[0].Place.Apply
	var outer, opening geom.Polygon
	if scene.Tray != nil {
		outer, opening = scene.Tray.Outer.Map(onSheet), scene.Tray.Opening.Map(onSheet)
	}
	if around := slices.Concat(outer, scene.Drawn.Map(onSheet)); len(around) > 0 {
		box = box.Union(geom.Bounds(around))
	}
	c := newCanvas(box, scene.Pixels)
	width := min(max(c.scale*math.Sqrt(s.Size.X*s.Size.Y/float64(len(s.Pieces)))/55, 0.8), 2.2)
	if scene.Tray != nil {
		c.fill([]geom.Polygon{outer}, flat(frameWood))
		c.fill([]geom.Polygon{opening}, flat(floorWood))
		c.stroke([]sheet.Stroke{shape.Closed(outer), shape.Closed(opening)}, width, scorch)
	}
	c.pieces(s, scene, width)
	if scene.Drawn != nil {
		c.fill([]geom.Polygon{scene.Outline.Map(onSheet), scene.Drawn.Map(onSheet)}, flat(render.Vermilion))
	}
	if len(scene.Parts) > 1 {
		for i, part := range scene.Parts {
			lines := slices.Concat(part.Edge, sheet.Number(i+1, part.Middle, 0.18*math.Sqrt(s.Size.X*s.Size.Y/float64(len(scene.Parts))), math.Inf(1)))
			c.stroke(lines, 5*width, render.Paper)
			c.stroke(lines, 3*width, render.Blue)
		}
	}
	return c.RGBA
}

func (c canvas) pieces(s sheet.Sheet, scene Scene, width float64) {
	var glued *image.RGBA
	if scene.Picture.Image != nil {
		// One sheet of many is drawn so large that the whole picture would not fit in memory at its scale.
		const mostPixels = 32e6
		scale := min(c.scale, math.Sqrt(mostPixels/(scene.Size.X*scene.Size.Y)))
		glued = render.Resize(scene.Picture.at(scale, scene.Size.X).Image, int(scene.Size.X*scale)+1, int(scene.Size.Y*scale)+1)
	}
	var figures []sheet.Stroke
	for _, piece := range s.Pieces {
		ring, paint := piece.Ring(), flat(wood(piece.Index))
		if scene.Figures[piece.Index] {
			paint, figures = flat(walnut), append(figures, shape.Closed(ring))
		}
		if glued != nil {
			toPicture := piece.Place.Then(c.toPixels).Inverse().Then(geom.Scaling(float64(glued.Rect.Dx())/scene.Size.X, geom.Point{}))
			paint = func(x, y int) color.RGBA {
				p := toPicture.Apply(geom.Pt(float64(x), float64(y)).FromCorner())
				return glued.RGBAAt(min(max(int(p.X), 0), glued.Rect.Dx()-1), min(max(int(p.Y), 0), glued.Rect.Dy()-1))
			}
		}
		c.fill([]geom.Polygon{ring}, paint)
		if glued != nil && scene.Figures[piece.Index] {
			c.fill([]geom.Polygon{ring}, flat(wash))
		}
	}
	lines := slices.Concat(s.Strokes[:]...)
	if glued != nil {
		c.stroke(lines, 2.2*width, glint)
		c.stroke(figures, 3.4*width, render.Paper)
	}
	c.stroke(lines, width, scorch)
}

// wood returns a shade of birch that differs from piece to piece.
func wood(piece int) color.RGBA {
	mixed := uint32(piece+1) * 2654435761
	shade := (mixed ^ mixed>>15) * 2246822519 >> 26
	return color.RGBA{uint8(248 - shade/2), uint8(229 - shade*7/8), uint8(192 - shade*5/4), 255}
}

// canvas is a picture that is drawn on in mm.
type canvas struct {
	*image.RGBA
	scale    float64 // pixels a mm
	toPixels geom.Homography
}

func newCanvas(box geom.Box, pixels int) canvas {
	const rim = 2 // pixels, so that the outline is drawn whole
	size := box.Size()
	scale := float64(pixels-2*rim) / max(size.X, size.Y)
	img := image.NewRGBA(image.Rect(0, 0, int(math.Round(size.X*scale))+2*rim, int(math.Round(size.Y*scale))+2*rim))
	return canvas{img, scale, geom.Scaling(scale, geom.Pt(rim, rim).Sub(box.Min.Mul(scale)))}
}

func flat(c color.RGBA) func(x, y int) color.RGBA { return func(int, int) color.RGBA { return c } }

// fill paints what is inside an odd number of the rings.
func (c canvas) fill(rings []geom.Polygon, paint func(x, y int) color.RGBA) {
	for i, ring := range rings {
		rings[i] = ring.Map(c.toPixels.Apply)
	}
	c.cover(rings, true, paint)
}

// stroke draws lines so many pixels wide.
func (c canvas) stroke(lines []sheet.Stroke, width float64, ink color.RGBA) {
	for _, line := range lines {
		line = geom.Simplify(geom.Polygon(line).Map(c.toPixels.Apply), 0.1)
		bars := make([]geom.Polygon, len(line)-1)
		for i, to := range line[1:] {
			along := to.Sub(line[i]).Unit().Mul(width / 2)
			from, to := line[i].Sub(along.Mul(0.3)), to.Add(along.Mul(0.3)) // which closes the joins
			bars[i] = geom.Polygon{from.Sub(along.Perp()), to.Sub(along.Perp()), to.Add(along.Perp()), from.Add(along.Perp())}
		}
		c.cover(bars, false, flat(ink))
	}
}

func (c canvas) cover(rings []geom.Polygon, evenOdd bool, paint func(x, y int) color.RGBA) {
	shape.Cover(rings, evenOdd, geom.Bounds(slices.Concat(rings...)).Pixels().Intersect(c.Rect), func(y, first int, coverage []float32) {
		for i, part := range coverage {
			if part == 0 {
				continue
			}
			over, under := paint(first+i, y), c.Pix[c.PixOffset(first+i, y):]
			through := 1 - part*float32(over.A)/255
			for k, level := range [4]uint8{over.R, over.G, over.B, over.A} {
				under[k] = uint8(min(part*float32(level)+through*float32(under[k])+0.5, 255))
			}
		}
	})
}
