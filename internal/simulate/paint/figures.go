package paint

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

// The fields here say how much of a pixel a figure covers, for figures of about the given size.

// Islands covers where noise is above a level, from -1 for everywhere to 1 for nowhere. Its coast is soft by a share of the size.
func (d Dice) Islands(size, level, soft float64) Field {
	noise := d.Blotches(size*d.MostlyLow(1, 3), size, d.MostlyLow(0.15, 0.65))
	return func(at geom.Point, pixel float64) float64 {
		return Covered(level-noise(at, pixel), 1.3*pixel/size+soft)
	}
}

// Veins are wandering lines of a given width.
func (d Dice) Veins(size, width float64) Field {
	noise := d.Blotches(size*d.MostlyLow(1, 4), size, d.MostlyLow(0.1, 0.5))
	return func(at geom.Point, pixel float64) float64 { return Stroked(noise(at, pixel)*size, width, pixel) }
}

// Stripes are straight or wavy bands that cover a share of the plane.
func (d Dice) Stripes(size, share float64) Field {
	frame, wave := d.frame(size, size), d.Sometimes(0.3, d.Between(0, 1.5))
	return func(at geom.Point, pixel float64) float64 {
		p := frame(at)
		if wave > 0 {
			p.X += wave * Noise(p.Mul(0.25))
		}
		return lines(p.X, share, pixel/size)
	}
}

// lines is the cover of a line of the given width at each whole number.
func lines(v, width, pixel float64) float64 {
	sharp := Stroked(offWhole(v), width, pixel)
	return sharp + (width-sharp)*Clamp(2*pixel-1)
}

// Shapes are discs, boxes and diamonds, scattered or in rows, on a share of the cells of a grid.
func (d Dice) Shapes(size, share float64) Field {
	frame, disorder := d.frame(size*d.MostlyLow(1, 3), size), d.Sometimes(0.7, d.Between(0.3, 0.9))
	kind, full := d.IntN(3), d.Between(0.25, 0.48)
	return func(at geom.Point, pixel float64) float64 {
		p := frame(at)
		i, j := int(math.Floor(p.X+0.5)), int(math.Floor(p.Y+0.5))
		if Hash(i, j) > share {
			return 0
		}
		radius := full * (1 - disorder*Hash(j, i))
		x := math.Abs(offWhole(p.X) + disorder*(0.5-radius)*(2*Hash(-i, j)-1))
		y := math.Abs(offWhole(p.Y) + disorder*(0.5-radius)*(2*Hash(i, -j)-1))
		reach := [...]float64{math.Sqrt(x*x + y*y), max(x, y), x + y}[kind]
		return Covered(reach-radius, pixel/size)
	}
}

const letterCell, lettersAcross = 64, 16 // px, and cells each way

// letters is a sheet of characters, one to a cell, at full and at a quarter size.
var letters = sync.OnceValue(func() [2]*raster.Gray {
	const characters = "0123456789123456789ABCDEFGHKMNPRSTUWXYZabcdefghkmnorstuwxy&#+*@%?"
	sheet, d := raster.New[uint8](letterCell*lettersAcross, letterCell*lettersAcross), NewDice(0, 0)
	for i := range lettersAcross * lettersAcross {
		pen := font.Drawer{Dst: raster.Image(sheet), Src: image.White, Face: Pick(d, render.Bold, render.Regular)(Pick(d, 50.0, 64))}
		text := string(characters[d.IntN(len(characters))])
		pen.Dot = fixed.P(i%lettersAcross*letterCell+(letterCell-pen.MeasureString(text).Round())/2, i/lettersAcross*letterCell+letterCell*5/6)
		pen.DrawString(text)
	}
	return [2]*raster.Gray{sheet, raster.Shrink(sheet, 4)}
})

// letterAt is the cover of characters that fill a share of the unit cells, each enlarged by zoom.
func letterAt(p geom.Point, pixel, share float64, zoom geom.Point) float64 {
	i, j := int(math.Floor(p.X+0.5)), int(math.Floor(p.Y+0.5))
	within := geom.Pt(offWhole(p.X)/zoom.X, offWhole(p.Y)/zoom.Y)
	if Hash(i, j) > share || max(math.Abs(within.X), math.Abs(within.Y)) > 0.5 {
		return 0
	}
	sheet, which := letters()[0], int(Hash(j, i)*lettersAcross*lettersAcross)
	if pixel*letterCell > 3 {
		sheet = letters()[1]
	}
	cell := geom.Pt(float64(which%lettersAcross)+0.5, float64(which/lettersAcross)+0.5)
	return float64(raster.Sample(sheet, cell.Add(within).Mul(float64(sheet.W)/lettersAcross))) / raster.On
}

// Text is lines of characters.
func (d Dice) Text(size float64) Field {
	const narrow = 0.66 // of its height that a character takes in a line
	leading := d.MostlyLow(1, 3)
	frame := d.frame(narrow*size, leading*size)
	return func(at geom.Point, pixel float64) float64 {
		return letterAt(frame(at), pixel/size, 0.85, geom.Pt(1/narrow, 1/leading))
	}
}

// Grid is ruled squares, such as tiles or a crossword, some of them with a character.
func (d Dice) Grid(size float64) Field {
	frame, width, filled := d.frame(size, size), d.MostlyLow(0.01, 0.12), d.Sometimes(0.7, d.Between(0.2, 1))
	heavy, zoom := d.MostlyLow(1, 4)*width/3, d.Between(0.5, 1)
	return func(at geom.Point, pixel float64) float64 {
		p := frame(at)
		pixel /= size
		return max(lines(p.X+0.5, width, pixel), lines(p.Y+0.5, width, pixel), lines((p.X+0.5)/3, heavy, pixel/3), lines((p.Y+0.5)/3, heavy, pixel/3),
			letterAt(p, pixel, filled, geom.Pt(zoom, zoom)))
	}
}
