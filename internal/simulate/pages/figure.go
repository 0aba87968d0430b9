package pages

import (
	"cmp"
	"image"
	"image/color"
	"slices"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/render"
)

// Figure is a grid of any kind, drawn flat. The zero value of each field but the first three is the plain case.
type Figure struct {
	Size    int    // cells a side
	Cells   string // a character each: a dot is empty, and a space is no cell at all
	Regions string // a character each

	Coloured    bool  // each region has a tint
	EvenLines   bool  // the lines between regions are no thicker
	Shaded      []int // cells
	Struck      bool  // with a line along each diagonal
	Outlined    []int // cells, with a line just inside their joint edge
	Cages       string
	TightCages  bool // their dashes nearly touch the lines, and their sums are tiny
	PlainCages  bool // they are tinted, and not outlined
	Tiles       bool // rounded, with gaps for lines
	Dark        bool
	DigitHeight float64      // cells
	Hidden      []geom.Box   // in cells: covered by a panel
	Pointers    []int        // cells under a large arrow
	Red         map[int]bool // cells with black digits on dark red
	Entries     []int        // cells whose digits are blue
	Watermarked []int        // cells under a pale, round logo
}

const figurePitch = 56 // px

var tints = []color.RGBA{
	{250, 200, 195, 255}, {190, 220, 250, 255}, {245, 240, 175, 255}, {190, 235, 190, 255}, {225, 200, 240, 255},
	{250, 215, 165, 255}, {175, 235, 230, 255}, {215, 215, 215, 255}, {255, 255, 255, 255},
}

// place returns the pixel at a column and row, within a margin of half a cell.
func place(x, y float64) geom.Point { return geom.Pt(x+0.5, y+0.5).Mul(figurePitch) }

func (f Figure) corner(cell int) geom.Point {
	return geom.Pt(float64(cell%f.Size), float64(cell/f.Size))
}

// outline returns a box of the grid, in pixels, with its corners rounded.
func outline(box geom.Box, radius float64) (points []geom.Point) {
	inner := box.Grow(-radius)
	for quarter, centre := range []geom.Point{inner.Max, {X: inner.Min.X, Y: inner.Max.Y}, inner.Min, {X: inner.Max.X, Y: inner.Min.Y}} {
		for step := range 5 {
			p := centre.Add(geom.Polar(geom.Radians(90 * (float64(quarter) + float64(step)/4))).Mul(radius))
			points = append(points, place(p.X, p.Y))
		}
	}
	return points
}

func (f Figure) ground(cell int, paper color.Color) color.Color {
	switch {
	case f.Red[cell]:
		return color.RGBA{125, 20, 24, 255}
	case slices.Contains(f.Shaded, cell) && f.Dark:
		return color.Gray{75}
	case slices.Contains(f.Shaded, cell):
		return color.Gray{205}
	case f.Coloured:
		return tints[int(f.Regions[cell])%len(tints)]
	case f.PlainCages:
		return tints[int(f.Cages[cell])%len(tints)]
	}
	return paper
}

func (f Figure) digitColour(cell int, ink color.Color) color.Color {
	if slices.Contains(f.Entries, cell) {
		return color.RGBA{40, 80, 230, 255}
	}
	return ink
}

// Draw renders the figure as a screen would show it.
func (f Figure) Draw() *image.RGBA {
	paper, ink := color.Gray{255}, color.Gray{20}
	if f.Dark {
		paper, ink = color.Gray{35}, color.Gray{235}
	}
	side, back := (f.Size+1)*figurePitch, paper
	if f.Tiles {
		back = color.Gray{150}
	}
	dc := render.Blank(side, side, back)
	line := func(from, to geom.Point, c color.Color, width float64) {
		render.Polyline(dc, []geom.Point{place(from.X, from.Y), place(to.X, to.Y)}, c, width)
	}
	face, small := render.Regular(1.38*cmp.Or(f.DigitHeight, 0.52)*figurePitch), render.Regular(0.24*figurePitch)
	sumAt := geom.Pt(0.24, 0.22)
	if f.TightCages {
		small, sumAt = render.Regular(0.17*figurePitch), geom.Pt(0.17, 0.15)
	}
	for cell, c := range []byte(f.Cells) {
		box, radius := geom.Box{Min: f.corner(cell), Max: f.corner(cell).Add(geom.Pt(1, 1))}, 0.0
		if f.Tiles {
			box, radius = box.Grow(-0.05), 0.22
		}
		if c != ' ' {
			render.Fill(dc, outline(box, radius), f.ground(cell, paper))
		}
		centre := place(box.Centre().X, box.Centre().Y)
		if c != ' ' && c != '.' {
			render.Text(dc, string(c), centre.X, centre.Y, face, f.digitColour(cell, ink))
		}
		if f.Cages != "" && slices.Index([]byte(f.Cages), f.Cages[cell]) == cell {
			at := place(box.Min.X+sumAt.X, box.Min.Y+sumAt.Y)
			render.Text(dc, strconv.Itoa(5+cell*7%19), at.X, at.Y, small, ink)
		}
	}
	f.rule(line, ink)
	size := float64(f.Size)
	if f.Struck {
		line(geom.Pt(0, 0), geom.Pt(size, size), color.Gray{150}, 1.2)
		line(geom.Pt(0, size), geom.Pt(size, 0), color.Gray{150}, 1.2)
	}
	for _, box := range f.Hidden {
		render.Fill(dc, outline(box, 0.1), color.Gray{240})
	}
	for _, cell := range f.Watermarked {
		logo := geom.Box{Min: f.corner(cell), Max: f.corner(cell).Add(geom.Pt(1, 1))}.Grow(-0.2)
		render.Fill(dc, outline(logo, 0.3), color.Gray{150})
	}
	for _, cell := range f.Pointers {
		arrow := geom.Polygon{{X: 0.2, Y: 0.1}, {X: 0.85, Y: 0.6}, {X: 0.6, Y: 0.65}, {X: 0.72, Y: 0.9}, {X: 0.45, Y: 0.92}, {X: 0.2, Y: 0.8}}
		render.Fill(dc, arrow.Map(func(p geom.Point) geom.Point { return place(p.X+f.corner(cell).X, p.Y+f.corner(cell).Y) }), ink)
	}
	return dc.Image()
}

// rule draws each side of each cell, and the dashes inside it where a cage ends.
func (f Figure) rule(line func(from, to geom.Point, c color.Color, width float64), ink color.Color) {
	const thin, thick, dashes = 1, 3, 5 // px, px, and a side
	inset := 0.09                       // cells
	if f.TightCages {
		inset = 0.05
	}
	for cell, c := range []byte(f.Cells) {
		centre := f.corner(cell).Add(geom.Pt(0.5, 0.5))
		for _, out := range []geom.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			next := centre.Add(out)
			differs := func(names string) bool {
				return min(next.X, next.Y) < 0 || max(next.X, next.Y) > float64(f.Size) || names[int(next.Y)*f.Size+int(next.X)] != names[cell]
			}
			from, to := centre.Add(out.Add(out.Perp()).Mul(0.5)), centre.Add(out.Sub(out.Perp()).Mul(0.5))
			switch {
			case c == ' ':
			case differs(f.Regions) && !f.EvenLines:
				line(from, to, ink, thick)
			case !f.Tiles:
				line(from, to, color.Gray{120}, thin)
			}
			if slices.Contains(f.Outlined, cell) && !slices.Contains(f.Outlined, int(next.Y)*f.Size+int(next.X)) {
				line(from.Sub(out.Mul(inset)), to.Sub(out.Mul(inset)), ink, 2*thin)
			}
			for k := 0.0; k < dashes && f.Cages != "" && !f.PlainCages && differs(f.Cages); k++ {
				start := from.Lerp(to, inset+(1-2*inset)*k/dashes).Sub(out.Mul(inset))
				line(start, start.Add(to.Sub(from).Mul(0.45/dashes)), ink, thin)
			}
		}
	}
}
