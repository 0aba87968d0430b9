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
	ink    bool // seeds are the ink's own outlines, not the gaps in it
	glyphs bool // there are no seeds: the digits mark out the grid
}

// Lineless reports whether the pass finds grids by their digits alone.
func (pass Pass) Lineless() bool { return pass.glyphs }

// Passes returns the ways to search the picture, the likeliest first.
func (p *Pyramid) Passes() []Pass {
	first := p.levels[0]
	usual := p.halvings(float64(max(first.W, first.H)*first.factor), usualSide)
	passes := []Pass{
		{level: usual, margin: 3},
		{level: usual, margin: 8, glyphs: true},
		{level: usual, margin: -3},           // bright lines
		{level: usual + 1, margin: 2},        // blurred or dotted ones
		{level: usual, margin: 3, ink: true}, // boxes that stand apart, or only a border
		{level: usual, margin: -3, ink: true},
		{level: usual, margin: 2, smooth: true}, // faint ones in noise
		{level: usual, margin: 10},              // textured paper
		{level: usual - 1, margin: 4},           // a grid small in the frame
		{level: usual - 1, margin: -4},
		{level: usual - 1, margin: 8, glyphs: true},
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

// Find hands each grid that a pass finds to accept, which says whether that is
// the last word on it. It takes no seed within the known grids, or those accepted.
func (p *Pyramid) Find(ctx context.Context, pass Pass, known []*Mesh, accept func(*Mesh) bool) {
	from := p.level(pass.level)
	if pass.glyphs {
		for _, mesh := range findArrays(from.Gray, pass.margin) {
			if mesh = mesh.Map(from.toPicture); ctx.Err() != nil || accept(mesh) {
				break
			}
		}
		return
	}
	known = slices.Clone(known)
	var failed []func(geom.Point) bool
	mask := p.Threshold(pass)
	if pass.ink {
		mask = raster.Invert(mask)
	}
	for _, s := range findSeeds(mask, pass.ink) {
		if len(failed) >= mostFailures || ctx.Err() != nil {
			return
		}
		k := float64(from.factor)
		s = seed{centre: from.toPicture(s.centre), u: s.u.Mul(k), v: s.v.Mul(k), outline: s.outline.Map(from.toPicture)}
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
		try := p.tryGap
		if pass.ink {
			try = p.tryInk
		}
		found, covers := try(s, alsoFlat(accept))
		if found != nil {
			known = append(known, found)
			if !found.Outline().Contains(s.centre) { // or every seed round it would lead here again
				failed = append(failed, covers)
			}
		} else {
			failed = append(failed, covers)
		}
	}
}

// alsoFlat gives a mesh that is flat but for a few strays a rival without them.
// They may be a fold in the paper, or a line mistaken: the digits will tell.
func alsoFlat(accept func(*Mesh) bool) func(*Mesh) bool {
	const mostlyFlat, stray = 0.1, 0.25 // cells
	return func(mesh *Mesh) bool {
		accepted := accept(mesh)
		if flat, typical := mesh.flattened(); typical < mostlyFlat && !mesh.Matches(flat, stray) {
			return accept(flat) || accepted
		}
		return accepted
	}
}

// tryGap takes a seed for a cell, and then for a box: one whose thin lines are too
// faint to close its cells, or one that has none. It returns the grid that was
// accepted, or else a test for the points that it went over.
func (p *Pyramid) tryGap(s seed, accept func(*Mesh) bool) (_ *Mesh, covers func(geom.Point) bool) {
	const boxToCell = 0.3 // from the gap within a box to that within its middle cell
	for _, try := range []struct {
		scale float64
		size  int
	}{{1, 9}, {boxToCell, 9}, {1, 3}} {
		mesh, went := p.trace(seed{centre: s.centre, u: s.u.Mul(try.scale), v: s.v.Mul(try.scale)}, try.size)
		if covers == nil {
			covers = went
		}
		if mesh != nil && accept(mesh) {
			return mesh, covers
		}
		if s.side() < 3*smallestGap {
			break
		}
	}
	return nil, covers
}

// tryInk takes a seed for a box, and then for a whole grid.
func (p *Pyramid) tryInk(s seed, accept func(*Mesh) bool) (_ *Mesh, covers func(geom.Point) bool) {
	mesh, covers := p.trace(s, 3)
	if mesh != nil && accept(mesh) {
		return mesh, covers
	}
	level := p.ForPitch(s.side() / 9)
	l := &lattice{plane: level.Gray}
	if s.company > 2 || s.side() < smallestSide*float64(level.factor) || !l.divide(s.outline.Map(level.FromPicture)) {
		return nil, covers
	}
	l.settle()
	if mesh = l.mesh(); l.whole(mesh) && l.boxed() {
		if mesh = mesh.Map(level.toPicture).upright(); accept(mesh) {
			return mesh, covers
		}
	}
	return nil, covers
}

// trace grows a seed into a grid of size cells or boxes a side, or nil.
func (p *Pyramid) trace(s seed, size int) (mesh *Mesh, covers func(geom.Point) bool) {
	const mostMoves = 3
	level := p.ForPitch(s.side())
	l := &lattice{plane: level.Gray}
	covers = func(at geom.Point) bool { return l.covers(level.FromPicture(at)) }
	k := 1 / float64(level.factor)
	if s.side()*k < smallestGap-1 || !l.plant(seed{centre: level.FromPicture(s.centre), u: s.u.Mul(k), v: s.v.Mul(k)}) {
		return nil, covers
	}
	l.grow()
	w := l.bestWindow(size)
	// On squared paper the seed may lie outside the puzzle: move toward the heavy lines.
	for moves := 0; moves < mostMoves && size == 9 && w.goesOn() && w.boxBias[0]+w.boxBias[1] > leastBoxBias; moves++ {
		r, c := w.top+4, w.left+4
		if r == origin && c == origin {
			break
		}
		l.recentre(r, c)
		w = l.bestWindow(size)
	}
	if w.size == 0 || !w.isGrid() {
		return nil, covers
	}
	cells := l.crop(w)
	if size == 9 {
		cells.settle()
	}
	if mesh = cells.mesh(); !l.whole(mesh) {
		return nil, covers
	}
	return mesh.Map(level.toPicture).upright(), covers
}
