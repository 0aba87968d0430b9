package svg

import (
	"math"
	"slices"

	"puzzler/internal/geom"
)

// dropBackground removes the rectangles behind something else that fill the page or fade out.
func dropBackground(n *node, page geom.Box) (dropped bool) {
	for len(n.children) > 0 {
		first := n.children[0]
		if len(n.children) == 1 || !first.fills(page) && (!first.fades(1) || !first.isBehind(n.children[1:])) {
			return dropBackground(first, page) || dropped
		}
		n.children, dropped = n.children[1:], true
		n.box = group(n.children, 1).box
	}
	return dropped
}

func (n *node) isBehind(others []*node) bool {
	_, overlaps := intersection(n.box, group(others, 1).box)
	return overlaps
}

// nearly is the share of an area that counts as all of it.
const nearly = 0.99

func area(box geom.Box) float64 { return box.Size().X * box.Size().Y }

// rectangle returns a shape's box on the page, and whether it is filled to all of that.
func (f *figure) rectangle() (geom.Box, bool) {
	if len(f.subpaths) != 1 || f.fill == nil {
		return geom.Box{}, false
	}
	ring := geom.Polygon(f.lines()[0]).Map(f.toPage.Apply)
	return geom.Bounds(ring), math.Abs(ring.Area()) > nearly*area(geom.Bounds(ring))
}

// fills reports whether a node is one rectangle that covers the page.
func (n *node) fills(page geom.Box) bool {
	if n.shape == nil {
		return len(n.children) == 1 && n.children[0].fills(page) && !slices.ContainsFunc(n.through, func(clip *node) bool { return !clip.fills(page) })
	}
	box, isRectangle := n.shape.rectangle()
	covered, overlaps := intersection(box, page)
	return isRectangle && overlaps && area(page) > 0 && area(covered) > nearly*area(page)
}

// fades reports whether a node, at some opacity, is one rectangle with no rim that is under half opaque at a corner.
// What would show of it ends at a line that nobody drew.
func (n *node) fades(opacity float64) bool {
	if n.shape == nil {
		return len(n.children) == 1 && len(n.through) == 0 && n.children[0].fades(opacity*n.opacity)
	}
	_, isRectangle := n.shape.rectangle()
	return isRectangle && n.shape.pen.width == 0 && slices.ContainsFunc(corners(n.shape.extent()), func(p geom.Point) bool {
		_, alpha := n.shape.fill(p)
		return alpha*opacity < 0.5
	})
}
