package locate

import (
	"math"

	"puzzler/internal/geom"
)

// Frame places a card by its symbols, which show even where its edge does not.
//
//	+---------+
//	|  (===)  |
//	|  (=o->) |   o Centre, -> Along,
//	|  (=v=)  |   v Across
//	+---------+
type Frame struct {
	Centre geom.Point
	Along  geom.Point // from a symbol's centre to its end
	Across geom.Point // from one symbol's centre to the next
}

// At returns the point u times Along and v times Across from the centre.
func (f Frame) At(u, v float64) geom.Point {
	return geom.Pt(f.Centre.X+u*f.Along.X+v*f.Across.X, f.Centre.Y+u*f.Along.Y+v*f.Across.Y)
}

// coordinates undoes At.
func (f Frame) coordinates(p geom.Point) (u, v float64) {
	p = p.Sub(f.Centre)
	area := f.Along.Cross(f.Across)
	return p.Cross(f.Across) / area, f.Along.Cross(p) / area
}

// onTable is the true length of a vector near this card, in Alongs.
func (f Frame) onTable(v geom.Point) float64 {
	along, across := f.coordinates(f.Centre.Add(v))
	return math.Hypot(along, across*pitchPerAlong)
}

// Box returns the parallelogram that reaches u and v either way, clockwise if Across is clockwise of Along.
func (f Frame) Box(u, v float64) geom.Polygon {
	return geom.Polygon{f.At(-u, -v), f.At(u, -v), f.At(u, v), f.At(-u, v)}
}

// IsUpright reports whether the frame has about the proportions of a card seen from above.
func (f Frame) IsUpright() bool { return alike(f.Across.Len(), pitchPerAlong*f.Along.Len(), 1.35) }

// size is a length that grows with the frame, whatever its slant.
func (f Frame) size() float64 { return math.Sqrt(math.Abs(f.Along.Cross(f.Across))) }

// grown lengthens both vectors by so many pixels.
func (f Frame) grown(pixels float64) Frame {
	return Frame{f.Centre, f.Along.Mul(1 + pixels/f.Along.Len()), f.Across.Mul(1 + pixels/f.Across.Len())}
}

// scaled multiplies both vectors.
func (f Frame) scaled(factor float64) Frame {
	return Frame{f.Centre, f.Along.Mul(factor), f.Across.Mul(factor)}
}

// shifted moves the frame by a number of symbols.
func (f Frame) shifted(symbols float64) Frame {
	f.Centre = f.At(0, symbols)
	return f
}
