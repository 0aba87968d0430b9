package piece

import (
	"math"
	"slices"

	"puzzler/internal/geom"
)

// Kind is the rough shape of a side.
type Kind int

// The kinds of side.
const (
	Flat Kind = iota
	Tab
	Hole
)

func (k Kind) String() string { return [...]string{"flat", "tab", "hole"}[k] }

// Span returns the indices of the outline points of a side, corner to corner.
func (p *Piece) Span(side int) []int {
	n := len(p.Outline)
	first := p.Corners[side].Index
	span := make([]int, (p.Corners[(side+1)%4].Index-first+n)%n+1)
	for k := range span {
		span[k] = (first + k) % n
	}
	return span
}

// Path returns the outline of a side, corner to corner.
func (p *Piece) Path(side int) []geom.Point {
	first, last := p.Corners[side].Index, p.Corners[(side+1)%4].Index
	if first <= last {
		return slices.Clone(p.Outline[first : last+1])
	}
	return slices.Concat(p.Outline[first:], p.Outline[:last+1])
}

// Kind classes a side. The class is for people: matching goes by shape, and by Flatness.
func (p *Piece) Kind(side int) Kind {
	if p.Flatness(side) > 0.5 {
		return Flat
	}
	chord := geom.Line{Origin: p.Corners[side].At, Dir: p.Corners[(side+1)%4].At.Sub(p.Corners[side].At).Unit()}
	inward := 0.0
	for _, q := range p.Path(side) {
		inward += cube(chord.Offset(q))
	}
	if inward > 0 {
		return Hole
	}
	return Tab
}

// Flatness says, from 0 to 1, how surely a side is on the puzzle's border.
func (p *Piece) Flatness(side int) float64 {
	const (
		trim     = 7     // leave out one part in this many at each end, where corners are rounded
		halfFlat = 0.018 // sizes by which a side strays from its line when it is as likely flat as not
		guessed  = 0.15  // weight of a point that is no clear edge, such as on a smudge
	)
	if p.Clump {
		return 1 // a grid has no place for it
	}
	first, path := p.Corners[side].Index, p.Path(side)
	skip := len(path) / trim
	path = path[skip : len(path)-skip]
	line, sum, weights := geom.FitLine(path), 0.0, 0.0
	for k, q := range path {
		weight := guessed + float64(p.Trust[(first+skip+k)%len(p.Trust)])
		sum, weights = sum+weight*square(line.Offset(q)), weights+weight
	}
	return 1 / (1 + cube(sum/weights/square(halfFlat*p.Size)))
}

func cube(v float64) float64 { return v * v * v }

// Flats counts the flat sides: none for an inner piece, one on the border, more at a corner.
func (p *Piece) Flats() int {
	if p.Clump || p.FreeForm {
		return 0
	}
	count := 0
	for side := range 4 {
		if p.Flatness(side) > 0.5 {
			count++
		}
	}
	return count
}

// Facing returns the direction from the centre to the middle of a side, in radians.
func (p *Piece) Facing(side int) float64 {
	return p.Corners[side].At.Lerp(p.Corners[(side+1)%4].At, 0.5).Sub(p.Centre).Angle()
}

// SideFacing returns the side that faces most nearly in a direction.
func (p *Piece) SideFacing(angle float64) int {
	best := 0
	for side := range 4 {
		if math.Cos(p.Facing(side)-angle) > math.Cos(p.Facing(best)-angle) {
			best = side
		}
	}
	return best
}

// Middle returns the outline point half way along a side.
func (p *Piece) Middle(side int) geom.Point {
	span := p.Span(side)
	return p.Outline[span[len(span)/2]]
}

// SideAt returns the side that is nearest to a place.
func (p *Piece) SideAt(at geom.Point) int {
	n, nearest := len(p.Outline), p.Nearest(at)
	past := func(corner Corner) int { return (nearest - corner.Index + n) % n }
	return slices.Index(p.Corners[:], slices.MinFunc(p.Corners[:], func(a, b Corner) int { return past(a) - past(b) }))
}
