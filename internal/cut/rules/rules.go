// Package rules decides whether a puzzle is safe to cut and holds together.
//
// Pieces are checked one at a time. That is enough: they share their borders
// exactly, so if each is a simple clockwise ring they tile the outline, with no
// overlap and no scrap, and the nearest cut to any knob is on one of its two pieces.
package rules

import (
	"context"
	"math"
	"slices"
	"sync"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
	"puzzler/internal/parallel"
)

// Limits are what every piece must keep to.
type Limits struct {
	MinArea   float64 // mm²
	MinWidth  float64 // mm
	MaxAspect float64
	Pitch     float64 // mm: the side of a square as large as the average piece
	Slender   bool    // large pieces may have fine detail too: lobes, or the gaps in figures
	Blunt     bool    // no cut may graze the outline or a figure where it lands on it
	// Whole are the areas that no cut may enter.
	Whole []shape.Disc
}

// Gap returns the distance kept between cuts: MinWidth with a margin for the
// chords that stand for curves, or more where pieces are so large that it would look mean.
func (l Limits) Gap() float64 {
	if l.Slender {
		return max(1.04*l.MinWidth, 0.04*l.Pitch)
	}
	return max(1.04*l.MinWidth, 0.08*l.Pitch)
}

// Fault names a broken rule. It is empty if there is none.
type Fault string

// The faults of a piece.
const (
	Small   Fault = "too small"
	Long    Fault = "too long"
	Thin    Fault = "too thin"
	Crowded Fault = "crowded"
	Loose   Fault = "loose"
	Split   Fault = "cut through an area to keep whole"
	Twin    Fault = "interchangeable"
)

// usualSides is room enough for most pieces' lists of sides, which then need no allocation.
const usualSides = 12

// rings are reused, since a piece is checked many times.
var rings = sync.Pool{New: func() any { return new(geom.Polygon) }}

// Piece checks the shape that the sides make.
func (l Limits) Piece(g *graph.Graph, sides []graph.Side) Fault {
	return l.inspect(g, &graph.Piece{Sides: sides})
}

// inspect checks a piece, and notes its measures. A figure may be as long and as pointed as it likes.
func (l Limits) inspect(g *graph.Graph, piece *graph.Piece) Fault {
	kept := rings.Get().(*geom.Polygon)
	defer rings.Put(kept)
	*kept = g.RingInto(*kept, piece.Sides)
	ring := *kept
	piece.Area, piece.Centroid = ring.Area(), ring.Centroid()
	if piece.Area < l.MinArea {
		return Small
	}
	if piece.Figure == "" {
		if fault := l.cuts(g, piece.Sides, ring); fault != "" {
			return fault
		}
	}
	noted := 1.05 * l.Gap() // which some neck of any large puzzle is under
	piece.Neck, _ = shape.Neck(ring, noted)
	if piece.Neck == noted {
		piece.Neck = math.Inf(1)
	} else if piece.Neck < l.MinWidth {
		return Thin
	}
	return ""
}

// cuts checks the shape that the generator chose for a piece.
func (l Limits) cuts(g *graph.Graph, sides []graph.Side, ring geom.Polygon) Fault {
	if shape.Longer(ring, l.MaxAspect) {
		return Long
	}
	parts := make([]shape.Part, 0, usualSides)
	for _, s := range sides {
		b := &g.Borders[s.Border]
		parts = append(parts, shape.Part{Segments: len(b.Path) - 1, Given: !b.Free(), Sound: b.Knob.Unpinched})
		if l.splits(b) {
			return Split
		}
		if !l.Clear(g, s.Border, sides) {
			return Crowded
		}
	}
	if g.Revisits(sides) || l.Blunt && grazes(ring, parts) || shape.Pinched(append(ring, ring[0]), l.Gap(), parts...) {
		return Thin
	}
	return ""
}

// grazes reports whether a cut lands on a given line at so fine an angle that the beam would burn the tip between them twice.
func grazes(ring geom.Polygon, parts []shape.Part) bool {
	const (
		leastAngle = 20 * math.Pi / 180
		arm        = 0.2 // mm over which a direction is taken: about a kerf
	)
	direction := func(corner, step int) geom.Point {
		i := corner + step
		for n := 1; n < len(ring)/2 && ring.At(i).Dist(ring[corner]) < arm; n++ {
			i += step
		}
		return ring.At(i).Sub(ring[corner])
	}
	corner, before := 0, parts[len(parts)-1]
	for _, part := range parts {
		if part.Given != before.Given && math.Abs(direction(corner, 1).AngleTo(direction(corner, -1))) < leastAngle {
			return true
		}
		corner, before = corner+part.Segments, part
	}
	return false
}

func (l Limits) splits(b *graph.Border) bool {
	return b.Inner() && slices.ContainsFunc(l.Whole, func(d shape.Disc) bool { return shape.Within([]geom.Point{d.Centre}, d.Radius, b.Path) })
}

// Clear reports whether a border's knob, if it has one, keeps away from the other sides and the areas to keep whole.
func (l Limits) Clear(g *graph.Graph, border int, sides []graph.Side) bool {
	b := &g.Borders[border]
	if !b.Locks() {
		return true
	}
	others := make([][]geom.Point, 0, usualSides)
	for _, s := range sides {
		if s.Border != border {
			others = append(others, g.Borders[s.Border].Path)
		}
	}
	return !shape.Within(b.Knob.Body, l.Gap(), others...) && !l.splits(b)
}

// Puzzle checks every rule, and returns the fault of each piece. It marks the
// faultless ones in passed, and trusts the marks that it finds there: whoever
// changes a piece must clear its mark.
func (l Limits) Puzzle(ctx context.Context, g *graph.Graph, passed []bool) ([]Fault, error) {
	faults := make([]Fault, len(g.Pieces))
	err := parallel.For(ctx, len(faults), func(i int) {
		if !passed[i] {
			faults[i] = l.inspect(g, &g.Pieces[i])
		}
	})
	for _, i := range twins(g, passed, min(likeness, likenessOfPitch*l.Pitch)) {
		faults[i] = Twin
	}
	for _, i := range loose(g) {
		faults[i] = Loose
	}
	for i, fault := range faults {
		passed[i] = fault == ""
	}
	return faults, err
}
