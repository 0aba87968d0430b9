// Package organic grows the borders of a layout into branching lobes.
//
// The method is differential growth. Each border is an elastic thread that gets
// longer while its ends stay, so it buckles, and threads repel each other, so no
// lobe gets thin. A liking for one curvature rounds the lobes and makes them fork.
// Growth starts coarse and ends fine, which puts lobes on the lobes.
package organic

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/rules"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

const (
	lobeWidth   = 0.105 // pitches: the neck of a lobe
	firstWidth  = 0.25  // pitches: that of the main branches, which grow first
	leastWidth  = 1.2   // gaps, since repulsion gives a little
	fullness    = 0.7   // the share of the area that the threads would fill if they were a lobe wide
	plainLength = 1.86  // pitches of border to each cell of a honeycomb
	leastGrowth = 1.9   // times its plain length: a shorter border has no overhang
	rimGrowth   = 1.2   // extra for a border that ends on the outline or a figure, which do not grow

	rounds     = 26
	fineFrom   = 0.77 // the share of the rounds after which lobes have their final width
	restRounds = 4    // at the end, with no growth
	mendings   = 10
)

// Grow turns every free border into lobes, whose width is size times the usual.
// It returns a fault that it could not mend, or none if the puzzle now keeps every rule.
func Grow(ctx context.Context, g *graph.Graph, limits rules.Limits, size float64, rng *rand.Rand) (rules.Fault, error) {
	limits.Slender = true
	width := max(size*lobeWidth*limits.Pitch, leastWidth*limits.Gap())
	coarsest := max(firstWidth*limits.Pitch/width, 1)
	growth := max(fullness*limits.Pitch/width/plainLength, leastGrowth)
	f := newFabric(g, limits, rng)
	for round := range rounds + restRounds {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		done := min(float64(round+1)/float64(rounds), 1)
		f.width = width * math.Pow(coarsest, 1-min(done/fineFrom, 1))
		for i := range f.threads {
			t := &f.threads[i]
			t.wanted = t.plain * (1 + (t.vigour*growth-1)*done)
		}
		f.relax()
	}
	passed := make([]bool, len(g.Pieces))
	for attempt := 0; ; attempt++ {
		f.commit(passed)
		faults, err := limits.Puzzle(ctx, g, passed)
		first := slices.IndexFunc(faults, func(fault rules.Fault) bool { return fault != "" })
		if err != nil || first < 0 {
			return "", err
		}
		if attempt == mendings {
			return faults[first], nil
		}
		f.mend(faults)
	}
}

// mend lets the borders of faulty pieces grow or slacken, and holds still all that are not near them.
func (f *fabric) mend(faults []rules.Fault) {
	for i := range f.threads {
		f.threads[i].moving = false
	}
	for piece, fault := range faults {
		if fault == "" {
			continue
		}
		for _, near := range append(f.graph.Neighbours(piece), piece) {
			for _, s := range f.graph.Pieces[near].Sides {
				f.threads[s.Border].moving = f.graph.Borders[s.Border].Free()
			}
		}
		if fault == rules.Small || fault == rules.Long {
			f.areas[piece] *= 1.15
		}
		for _, s := range f.graph.Pieces[piece].Sides {
			t := &f.threads[s.Border]
			if fault == rules.Loose || fault == rules.Twin {
				t.wanted = max(t.wanted, geom.Length(t.points)) + f.width
			} else {
				t.wanted = 0.9 * min(t.wanted, geom.Length(t.points))
			}
		}
	}
	for range restRounds {
		f.relax()
	}
}

// commit gives the graph the threads that moved, as smooth curves.
func (f *fabric) commit(passed []bool) {
	for i, t := range f.threads {
		b := &f.graph.Borders[i]
		if t.moving {
			b.Path = shape.RoundPath(geom.Simplify(shape.CutCorners(shape.CutCorners(shape.CutCorners(t.points))), shape.Flatness))
			b.Knob = lobe(b, t.points)
			passed[b.Left], passed[b.Right] = false, false
		}
	}
}

// lobe returns a border's deepest lobe as its knob, if the border stops every slide.
// It does if its directions leave no half turn free, with overhang to spare for the kerf.
func lobe(b *graph.Border, points []geom.Point) graph.Knob {
	const leastTurn = 250 * math.Pi / 180
	var heading, low, high float64
	for i := 2; i < len(points); i++ {
		heading += points[i-1].Sub(points[i-2]).AngleTo(points[i].Sub(points[i-1]))
		low, high = min(low, heading), max(high, heading)
	}
	if high-low < leastTurn {
		return graph.Knob{}
	}
	chord := geom.Line{Origin: points[0], Dir: points[len(points)-1].Sub(points[0]).Unit()}
	tip := b.Path[0]
	for _, p := range b.Path {
		if math.Abs(chord.Offset(p)) > math.Abs(chord.Offset(tip)) {
			tip = p
		}
	}
	knob := graph.Knob{Body: []geom.Point{tip}, Centre: tip, Socket: b.Left}
	if chord.Offset(tip) > 0 {
		knob.Socket = b.Right
	}
	return knob
}
