package pages

import (
	"image"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/font"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

// Puzzle is what a page shows: 81 characters each, in which 1 to 9 are digits.
type Puzzle struct{ Printed, Written string }

// Scene is a page and how it is photographed. The zero value of each field is the plain case.
type Scene struct {
	Puzzles       []Puzzle    // down the page
	Figure        image.Image // if set, it is the whole page
	Width, Height int         // px; zero means 960 by 720
	Turn          float64     // degrees clockwise
	Tilt          float64     // how much larger the near edge looks than the middle, as a share
	Curve         float64     // height of the paper's waves, in cells
	Distance      float64     // how much smaller the page looks than when it fills the frame, as a share
	Shadow, Dark  bool        // a hard shadow across the page; bright print on a dark ground
	// Varied draws the rules, shading, lettering and blur at random, as for
	// training. Otherwise the page is a tidy newspaper's.
	Varied bool
	Seed   uint64
}

// The puzzle on the Example page.
const (
	ExamplePrinted = "..2.758.1...4.2...75.......2.6.....88.9...1.43.....2.6.......49...6.4...6.428.7.."
	ExampleWritten = "46........83........19......1.7......7..2.....4.........8...6...................."
)

// Example returns a photo of a newspaper puzzle, tilted, curved and begun in pen.
func Example() image.Image {
	return Scene{
		Puzzles: []Puzzle{{ExamplePrinted, ExampleWritten}}, Width: 1100, Height: 900,
		Turn: -6, Tilt: 0.08, Curve: 0.1, Distance: 0.03, Seed: 5,
	}.Photograph()
}

const (
	pagePitch = 64 // px
	pageWidth = 16 // cells: a grid with its margins, and a column of text
	headline  = 1  // cells above the first grid's margin
)

// Photograph renders the scene.
func (s Scene) Photograph() image.Image {
	if s.Width == 0 {
		s.Width, s.Height = 960, 720
	}
	d := newDice(s.Seed)
	page := s.typeset(d)
	size := geom.Pt(float64(page.Y.W), float64(page.Y.H))
	scale := min(float64(s.Width)/size.X, float64(s.Height)/size.Y) * (1 - s.Distance) * 0.92
	source := blurPlanes(page, 0.4/scale)
	phase, frame := d.Between(0, 2*math.Pi), geom.Pt(float64(s.Width), float64(s.Height))
	turn := geom.Polar(-geom.Radians(s.Turn))
	photo := source.Warp(s.Width, s.Height, func(p geom.Point) geom.Point {
		p = p.Sub(frame.Mul(0.5))
		p = p.Mul(1 / (scale * (1 + 2*s.Tilt*p.Y/frame.Y))).Turn(turn)
		const wavelength = 9 * pagePitch
		wave := geom.Pt(0.4*math.Sin(2*math.Pi*p.Y/wavelength+2*phase), math.Sin(2*math.Pi*p.X/wavelength+phase))
		return p.Add(wave.Mul(s.Curve * pagePitch)).Add(size.Mul(0.5))
	})
	light := raster.Map(photo.Y, func(v uint8) float32 { return float32(v) })
	texture(d, light, frame.X/2, 0.03)
	if s.Shadow {
		shadow(d, light, scale*pagePitch)
	}
	if s.Varied {
		light = blur(light, scale*pagePitch*d.Between(0, 0.04))
	}
	expose(d, light, 0.96, 0, 2)
	photo.Y = raster.Map(light, raster.Byte)
	return photo.Image()
}

func blurPlanes(c raster.Color, sigma float64) raster.Color {
	c.Y = raster.Map(blur(raster.Map(c.Y, func(v uint8) float32 { return float32(v) }), sigma), raster.Byte)
	return c
}

// typeset lays out the flat page, with a rim of table round it.
func (s Scene) typeset(d dice) raster.Color {
	const rim = 4 // px
	if s.Figure != nil {
		return raster.Split(s.Figure, s.Figure.Bounds(), 1)
	}
	paper, black, pen := color.RGBA{238, 233, 220, 255}, color.RGBA{38, 36, 36, 255}, color.RGBA{30, 55, 150, 255}
	if s.Dark {
		paper, black, pen = color.RGBA{30, 34, 44, 255}, color.RGBA{232, 232, 236, 255}, color.RGBA{140, 190, 255, 255}
	}
	width, height := pageWidth*pagePitch, (headline+11*max(len(s.Puzzles), 1))*pagePitch
	dc := render.Blank(width, height, color.RGBA{112, 84, 60, 255})
	render.Rectangle(dc, rim, rim, float64(width-2*rim), float64(height-2*rim), paper)
	render.TextFrom(dc, "Sudoku", pagePitch, (headline+0.55)*pagePitch, render.Bold(pagePitch), black)
	const prose = "Fill the grid so that every row, every column and every box of nine squares holds each digit from 1 to 9 once. " +
		"No arithmetic is needed, and no guessing: there is one answer, and patience will find it. "
	face := render.Regular(0.3 * pagePitch)
	lines := wrap(strings.Repeat(prose, 4*max(len(s.Puzzles), 1)), face, 4.3*pagePitch)
	for i, line := range lines {
		if y := (headline + 1.25 + 0.42*float64(i)) * pagePitch; y < float64(height)-pagePitch {
			render.TextFrom(dc, line, 10.8*pagePitch, y, face, black)
		}
	}
	page := dc.Image()
	for i, puzzle := range s.Puzzles {
		printed, written := s.layers(d, puzzle)
		corner := image.Pt(0, (headline+11*i)*pagePitch)
		overprint(page, corner, printed, black)
		overprint(page, corner, written, pen)
	}
	return raster.Split(page, page.Rect, 1)
}

// wrap breaks text into lines of at most so many whole pixels.
func wrap(text string, face font.Face, width float64) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && math.Floor(render.TextWidth(face, lines[last]+" "+word)) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// layers draws a grid as two plates, each black on white.
func (s Scene) layers(d dice, puzzle Puzzle) (printed, written *raster.Float) {
	p := new(Kit).newPress(d, pagePitch, false)
	p.paper, p.pigment, p.hand.paint.level = 255, 0, 0
	p.clear()
	if s.Varied {
		p.shadeCells()
		p.rule(p.randomRules())
	} else {
		p.height, p.stretch, p.shift = 0.54, 1, geom.Point{}
		p.hand = hand{paint: ink{0, 0.95}, radius: 0.028 * pagePitch, height: 0.56, stretch: 0.9, slant: 0.1, wander: 0.03, unsteady: 0.2}
		p.rule(rules{thin: 0.022, thick: 0.07, thinInk: ink{60, 1}, thickInk: ink{0, 1}})
	}
	fill := func(cells string, written bool) *raster.Float {
		for i, c := range []byte(cells) {
			switch {
			case c < '1' || c > '9':
			case s.Varied:
				p.fill(i, Cell{Digit: int(c - '0'), Written: written}, 0)
			case written:
				p.hand.write(p.canvas, d, p.kit, int(c-'0'), p.centre(i).Add(d.jitter(p.hand.wander*pagePitch)), p.hand.height*pagePitch)
			default:
				p.stamp(p.faces[0].digits[c-'0'], newPose(p.centre(i), p.height*pagePitch, 1, 0, 0), ink{0, 1}, false)
			}
		}
		plate := p.Crop(p.Bounds())
		p.clear()
		return plate
	}
	return fill(puzzle.Printed, false), fill(puzzle.Written, true)
}

func overprint(page *image.RGBA, corner image.Point, plate *raster.Float, ink color.RGBA) {
	for i, level := range plate.Pix {
		if at := corner.Add(image.Pt(i%plate.W, i/plate.W)); level < 255 && at.In(page.Rect) {
			pixel := page.Pix[page.PixOffset(at.X, at.Y):]
			for k, v := range [3]uint8{ink.R, ink.G, ink.B} {
				pixel[k] = raster.Byte(float32(v) + (float32(pixel[k])-float32(v))*level/255)
			}
		}
	}
}
