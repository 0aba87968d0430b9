package locate

import (
	"context"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	usualSide    = 1100 // px; the longest side at which seeds are first looked for
	smallestSide = 70   // px; nothing smaller can hold a legible grid
	mostFailures = 10   // lattices that may come to nothing in one pass
)

// Pass is one way of looking for seeds.
type Pass struct {
	level  int
	margin int // for gaps
	smooth bool
}

// Passes returns the ways to search the picture, the likeliest first.
func (p *Pyramid) Passes() []Pass {
	first := p.levels[0]
	usual := p.halvings(float64(max(first.W, first.H)*first.factor), usualSide)
	passes := []Pass{
		{level: usual, margin: 3},
		{level: usual, margin: -3},              // bright lines
		{level: usual + 1, margin: 2},           // blurred or dotted ones
		{level: usual, margin: 2, smooth: true}, // faint ones in noise
		{level: usual, margin: 10},              // textured paper
		{level: usual - 1, margin: 4},           // a grid small in the frame
		{level: usual - 1, margin: -4},
		{level: usual + 2, margin: 2},
	}
	return slices.DeleteFunc(passes, func(pass Pass) bool {
		return pass.level < 0 || min(first.W, first.H)>>pass.level < smallestSide
	})
}

// Threshold returns the mask in which a pass looks for seeds.
func (p *Pyramid) Threshold(pass Pass) *raster.Gray {
	plane := p.level(pass.level).Gray
	if pass.smooth {
		plane = raster.BoxBlur(plane, 1)
	}
	return gaps(plane, pass.margin)
}

// Find hands each grid that a pass finds to accept, which says whether it is a
// sudoku. It does not search within the known grids, or those accepted.
func (p *Pyramid) Find(ctx context.Context, pass Pass, known []*Mesh, accept func(*Mesh) bool) {
	known = slices.Clone(known)
	from := p.level(pass.level)
	var failed []func(geom.Point) bool
	for _, s := range findSeeds(p.Threshold(pass)) {
		if len(failed) >= mostFailures || ctx.Err() != nil {
			return
		}
		k := float64(from.factor)
		s = seed{centre: from.toPicture(s.centre), u: s.u.Mul(k), v: s.v.Mul(k)}
		if slices.ContainsFunc(known, func(m *Mesh) bool { return m.Outline().Contains(s.centre) }) {
			continue
		}
		tries := 0
		for _, covers := range failed {
			if covers(s.centre) {
				tries++
			}
		}
		if tries >= 2 {
			continue
		}
		mesh, covers := p.trace(s)
		if mesh == nil && tries == 0 { // the gap may be a box whose thin lines are too faint to close cells
			mesh, _ = p.trace(seed{centre: s.centre, u: s.u.Mul(boxToCell), v: s.v.Mul(boxToCell)})
		}
		if mesh != nil && accept(mesh) {
			known = append(known, mesh)
		} else {
			failed = append(failed, covers)
		}
	}
}

// boxToCell scales the gap within a box to that within its middle cell.
const boxToCell = 0.3

// trace grows a seed into a grid, or nil. covers tells the points that it went over.
func (p *Pyramid) trace(s seed) (mesh *Mesh, covers func(geom.Point) bool) {
	level := p.ForPitch(s.side())
	l := &lattice{plane: level.Gray}
	covers = func(at geom.Point) bool { return l.covers(level.FromPicture(at)) }
	k := 1 / float64(level.factor)
	if s.side()*k < smallestGap-1 || !l.plant(seed{centre: level.FromPicture(s.centre), u: s.u.Mul(k), v: s.v.Mul(k)}) {
		return nil, covers
	}
	l.grow()
	w := l.bestWindow()
	if !w.isGrid() {
		return nil, covers
	}
	mesh, whole := l.mesh(w)
	if !whole {
		return nil, covers
	}
	return mesh.Map(level.toPicture).upright(), covers
}
