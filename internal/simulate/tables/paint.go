package tables

import "puzzler/internal/simulate/paint"

// A shader gives the colour at (x, y) millimetres, averaged over a pixel that is pixel millimetres wide.
type shader func(x, y, pixel float64) paint.RGB

func rgb(r, g, b float64) paint.RGB { return paint.RGB{R: r, G: g, B: b} }

// stroked is the part of a pixel that a line of the given width, just inside a shape's edge, covers.
func stroked(distance, width, pixel float64) float64 {
	return paint.Stroked(distance+width/2, width, pixel)
}

func newDice(seed uint64) paint.Dice { return paint.NewDice(seed, 81) }

// anyColour is as often vivid as dull.
func anyColour(d paint.Dice) paint.RGB { return rgb(d.Float64(), d.Float64(), d.Float64()) }
