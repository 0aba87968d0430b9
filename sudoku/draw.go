package sudoku

import (
	"image"
	"image/color"
	"slices"
	"strconv"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/internal/sudoku/locate"
)

// DrawOptions adjusts Draw. The zero value draws whole solutions at full size.
type DrawOptions struct {
	Hint    bool // reveal only each reading's Hint
	MaxSide int  // shrink the picture to at most this many pixels a side
}

// Draw returns a copy of a picture with its solutions written in, following the
// page's perspective and curve. Doubtful and suspect cells are framed in orange. Mistakes and
// conflicts are tinted red, with the right digit in the corner.
func Draw(img image.Image, readings []Reading, options DrawOptions) *image.RGBA {
	out := render.Fit(img, options.MaxSide)
	if out.Rect.Empty() {
		return out
	}
	dc, scale := render.On(out), float64(out.Rect.Dx())/float64(img.Bounds().Dx())
	for _, r := range readings {
		mesh := r.mesh().Map(func(p geom.Point) geom.Point { return p.Mul(scale) })
		shown, wrong := r.Solution, r.Mistakes
		if len(wrong) == 0 {
			wrong = r.Conflicts
		}
		if options.Hint {
			shown = r.Grid
			if hint, ok := r.Hint(); ok {
				shown[hint.Cell] = hint.Digit
			}
		}
		for cell, digit := range shown[:mesh.Cells()] {
			corners := mesh.Cell(cell)
			if slices.Contains(wrong, cell) {
				render.Fill(dc, corners[:], render.Translucent(render.Vermilion, 0.35))
			}
			if slices.Contains(r.Doubtful, cell) || slices.Contains(r.Suspects, cell) {
				render.Polygon(dc, corners[:], render.Orange, max(1.5, mesh.Pitch()/14))
			}
			switch {
			case digit == r.Grid[cell] || digit > 9:
			case r.Grid[cell] == 0:
				writeDigit(out, mesh, mesh.Corner(cell), 1, digit)
			default:
				writeDigit(out, mesh, mesh.Corner(cell).Add(geom.Pt(0.5, 0)), 0.55, digit)
			}
		}
	}
	return out
}

const glyphSide = 192 // px

// glyphs holds each digit's coverage of a cell, at sizes that halve.
var glyphs = sync.OnceValue(func() (all [10][5]*raster.Gray) {
	face := render.Bold(0.72 * glyphSide)
	for digit := range all {
		dc := render.Blank(glyphSide, glyphSide, color.Black)
		render.Text(dc, strconv.Itoa(digit), glyphSide/2, glyphSide/2, face, color.White)
		for level := range all[digit] {
			all[digit][level] = raster.Luma(dc.Image(), 1<<level)
		}
	}
	return all
})

// writeDigit fills a square of the grid, given by its corner and side in cells.
func writeDigit(out *image.RGBA, mesh *locate.Mesh, corner geom.Point, side float64, digit uint8) {
	sizes := glyphs()[digit]
	glyph := sizes[0]
	for _, smaller := range sizes {
		if float64(smaller.W) >= side*mesh.Pitch() {
			glyph = smaller
		}
	}
	square := geom.Polygon{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}
	quad := square.Map(func(p geom.Point) geom.Point { return mesh.At(corner.Add(p.Mul(side))) })
	toSquare, ok := geom.FitHomography(quad, square)
	if !ok {
		return
	}
	toGlyph := toSquare.Then(geom.Scaling(float64(glyph.W), geom.Point{}.FromCentre()))
	box := geom.Bounds(quad).Pixels().Intersect(out.Rect)
	ink := inkFor(out, box)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			cover := raster.Sample(glyph, toGlyph.Apply(geom.Pt(float64(x), float64(y)))) / 255
			pixel := out.Pix[out.PixOffset(x, y):]
			for k, level := range [3]uint8{ink.R, ink.G, ink.B} {
				pixel[k] = raster.Byte(float32(pixel[k]) + (float32(level)-float32(pixel[k]))*cover)
			}
		}
	}
}

// inkFor returns a green that shows on a part of the picture.
func inkFor(out *image.RGBA, box image.Rectangle) color.RGBA {
	const darkGround = 120 // the level on which the two greens stand out alike
	if !box.Empty() && raster.Count(raster.Luma(out.SubImage(box), 1).Pix).Quantile(0.5) < darkGround {
		return color.RGBA{0x7c, 0xf0, 0xa8, 0xff}
	}
	return color.RGBA{0x00, 0x70, 0x3c, 0xff}
}
