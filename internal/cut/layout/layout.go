// Package layout divides an outline into pieces that have no knobs yet.
//
// Points are scattered (sites.go) and their Voronoi diagram, or a grid, gives a
// net of straight lines (voronoi.go). Figures are set into it (island.go). The net
// is clipped to the outline and its faces are traced (net.go). Junctions are eased
// apart and borders curved (smooth.go). Last, faulty pieces are reshaped (nudge.go),
// and pieces are merged until all are sound and the count is right (merge.go).
package layout

import (
	"context"
	"math/rand/v2"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/rules"
	"puzzler/internal/cut/shape"
)

// Style is the pattern that pieces start from.
type Style int

// The styles.
const (
	Voronoi Style = iota
	Grid
	Hex
)

// Plan says what to lay out.
type Plan struct {
	Region       *shape.Region
	Limits       rules.Limits
	Style        Style
	Irregularity float64
	Subdivide    int
	Pieces       int  // to end with; 0 keeps every sound piece
	Cells        int  // to start with
	Cols, Rows   int  // if not 0, these set the cells
	MergeRandom  bool // reach the count by merging random pieces, not the smallest
	Islands      []Island
	EvenBorders  bool // lengthen short borders further, so that knobs of one size fit more of them
	Nudge        bool // try to mend a faulty piece by moving its corners, before merging it
}

// Layout is the result of a Plan.
type Layout struct {
	*graph.Graph
	Cols, Rows int
	// Fault is the commonest reason for which pieces had to be merged.
	Fault rules.Fault
}

// Make lays out sound pieces. Their count can miss the plan's: it falls short
// when too many had to be merged, and the caller should then start with more cells.
func Make(ctx context.Context, plan Plan, rng *rand.Rand) (Layout, error) {
	cells := newLattice(plan, rng)
	lines, err := plan.net(ctx, cells, rng)
	if err != nil {
		return Layout{}, err
	}
	lines.inlay(plan.Islands)
	d := lines.clip(plan.Region)
	if len(d.rim) < 2 || d.nameFigures() != plan.Figures() {
		return Layout{Graph: &graph.Graph{}}, nil
	}
	for i := range d.Pieces {
		d.Pieces[i].Col, d.Pieces[i].Row = cells.locate(d.Ring(d.Pieces[i].Sides).Centroid())
	}
	mergeCrumbs(d.Graph, crumb*cells.size.X*cells.size.Y)
	d.Compact()
	if plan.Nudge {
		d.Fuse()
	}
	if plan.Subdivide > 0 {
		d.soften(plan.Limits.Pitch, plan.Limits.Gap())
	} else {
		d.ease(plan)
		d.bend(plan, rng)
	}
	for i := range d.Borders {
		b := &d.Borders[i]
		b.Path = shape.RoundPath(b.Path)
		if len(b.Path) == 1 {
			b.Path = append(b.Path, b.Path[0])
		}
		// The edge of an area to keep whole is from now on a border like any other.
		b.Shore = b.Shore && (d.Pieces[b.Left].Figure != "" || d.Pieces[b.Right].Figure != "")
	}
	fault, err := merge(ctx, d.Graph, plan, rng)
	d.Compact()
	if plan.Nudge && len(d.Pieces) > 0 {
		d.Fuse()
	}
	return Layout{d.Graph, cells.cols, cells.rows, fault}, err
}

// crumb is the share of a cell below which a face is merged before any smoothing.
const crumb = 0.22

func (p Plan) net(ctx context.Context, cells lattice, rng *rand.Rand) (*net, error) {
	if p.Style == Grid && p.Subdivide == 0 {
		return cells.gridNet(p.Irregularity, rng), nil
	}
	sites, err := p.sites(ctx, cells, rng)
	if err != nil {
		return nil, err
	}
	for range p.Subdivide {
		sites = sites.subdivide(p.Region, p.Irregularity, rng)
	}
	return sites.net(ctx)
}

// Surplus returns how many cells to start with for each piece wanted, on a first try.
func (p Plan) Surplus() float64 {
	surplus := 1.0
	if p.Style == Voronoi {
		surplus += 0.01 + 0.09*p.Irregularity*p.Irregularity*p.Irregularity
	}
	if p.Subdivide > 0 {
		surplus += 0.02 * float64(p.Subdivide)
	}
	if p.MergeRandom {
		surplus += 0.2
	}
	return surplus
}
