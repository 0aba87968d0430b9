package locate

import (
	"context"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/sudoku/rules"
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

// Judge reads what is found, and says whether that is the last word on the place.
type Judge struct {
	Grid      func(*Mesh) bool
	LargeGrid func(*LargeGrid) bool
}

// Find hands the judge each grid that a pass finds. It takes no seed within the known grids, or those accepted.
func (p *Pyramid) Find(ctx context.Context, pass Pass, known []*Mesh, judge Judge) {
	from := p.level(pass.level)
	if pass.glyphs {
		for _, mesh := range findArrays(from.Gray, pass.margin) {
			if ctx.Err() != nil || judge.Grid(mesh.Map(from.toPicture)) {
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
		found, covers := try(s, judge)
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

// tryGap takes a seed for a cell, and then for a box: one whose thin lines are too
// faint to close its cells, or one that has none. It returns the grid that was
// accepted, or else a test for the points that it went over.
func (p *Pyramid) tryGap(s seed, judge Judge) (_ *Mesh, covers func(geom.Point) bool) {
	const boxToCell = 0.3 // from the gap within a box to that within its middle cell
	whole := p.grow(s, 1)
	if mesh := whole.offerCells(judge); mesh != nil || s.side() < 3*smallestGap {
		return mesh, whole.covers
	}
	if mesh := p.grow(s, boxToCell).offerCells(judge); mesh != nil {
		return mesh, whole.covers
	}
	return whole.offer(boxesASide, judge), whole.covers
}

// tryInk takes a seed for a box, and then for a whole grid.
func (p *Pyramid) tryInk(s seed, judge Judge) (_ *Mesh, covers func(geom.Point) bool) {
	boxes := p.grow(s, 1)
	if mesh := boxes.offer(boxesASide, judge); mesh != nil {
		return mesh, boxes.covers
	}
	level := p.ForPitch(s.side() / 9)
	l := &lattice{plane: level.Gray}
	if s.neighbours > 2 || s.side() < smallestSide*float64(level.factor) || !l.divide(s.outline.Map(level.FromPicture)) {
		return nil, boxes.covers
	}
	l.refine()
	if !l.boxed() {
		return nil, boxes.covers
	}
	return l.offer(level, judge), boxes.covers
}

// growth is a lattice grown from a seed, with its lines measured.
type growth struct {
	lattice lattice
	level   Level
	rulings *rulings // nil if the seed had no lines round it
}

// grow takes a seed, made smaller by a scale, for a cell.
func (p *Pyramid) grow(s seed, scale float64) *growth {
	level := p.ForPitch(s.side() * scale)
	g, k := &growth{lattice: lattice{plane: level.Gray}, level: level}, scale/float64(level.factor)
	if s.side()*k >= smallestGap-1 && g.lattice.plant(seed{centre: level.FromPicture(s.centre), u: s.u.Mul(k), v: s.v.Mul(k)}) {
		g.lattice.grow()
		g.rulings = g.lattice.rulings()
	}
	return g
}

func (g *growth) covers(at geom.Point) bool { return g.lattice.covers(g.level.FromPicture(at)) }

// from returns the growth that starts from another of its cells.
func (g growth) from(r, c int) *growth {
	g.lattice.recentre(r, c)
	g.rulings = g.lattice.rulings()
	return &g
}

// offerCells counts the ruled cells, and offers the judge what they may be. It returns what was accepted, or nil.
func (g *growth) offerCells(judge Judge) *Mesh {
	const mostMoves = 3
	if g.rulings == nil {
		return nil
	}
	ruled := g.rulings.patch()
	if size := ruled.squareSide(); size >= rules.Smallest && size < 9 {
		if mesh := g.offer(size, judge); mesh != nil {
			return mesh
		}
	}
	if large := g.largeGrid(ruled); large != nil && judge.LargeGrid(large) {
		return large.Outline
	}
	// On squared paper the seed may lie outside the puzzle: move toward the heavy lines.
	for range mostMoves {
		w := g.rulings.bestWindow(9)
		if r, c := w.top+4, w.left+4; w.goesOn() && w.boxBias[0]+w.boxBias[1] > leastBoxBias && (r != origin || c != origin) {
			*g = *g.from(r, c)
		} else {
			break
		}
	}
	return g.offer(9, judge)
}

// offer hands the judge the best window of a size, if that is a grid.
func (g *growth) offer(size int, judge Judge) *Mesh {
	if g.rulings == nil {
		return nil
	}
	w := g.rulings.bestWindow(size)
	if w.size == 0 || !w.isGrid() {
		return nil
	}
	cells := g.lattice.crop(w)
	if size != boxesASide {
		cells.refine()
	} else if !cells.boxed() {
		return nil
	}
	return cells.offer(g.level, judge)
}

// offer hands the judge a cropped lattice, and returns it if it is accepted.
func (l *lattice) offer(level Level, judge Judge) *Mesh {
	const mostlyFlat, stray = 0.1, 0.25 // cells
	mesh := l.mesh()
	if !l.whole(mesh) {
		return nil
	}
	mesh = mesh.Map(level.toPicture).upright()
	accepted := judge.Grid(mesh)
	// A mesh that is flat but for a few strays gets a rival without them. They
	// may be a fold in the paper, or a line mistaken: the digits will tell.
	if flat, typical := mesh.flattened(); typical < mostlyFlat && !mesh.Matches(flat, stray) {
		accepted = judge.Grid(flat) || accepted
	}
	if !accepted {
		return nil
	}
	return mesh
}
