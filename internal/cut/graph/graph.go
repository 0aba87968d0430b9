// Package graph holds a puzzle as one planar graph: every border is stored
// once and knows the piece on each side, so neighbours always fit exactly.
package graph

import (
	"cmp"
	"slices"

	"puzzler/internal/geom"
)

// Outside stands for the piece beyond the outline.
const Outside = -1

// Graph is a puzzle's pieces and the borders between them.
type Graph struct {
	Borders []Border
	Pieces  []Piece
}

// Border is a cut from one junction to the next.
type Border struct {
	From, To    int // junctions
	Right, Left int // pieces, as seen along Path; only Left can be Outside
	Path        []geom.Point
	Knob        Knob
	Shore       bool // it runs round a figure, whose shape it must keep
}

// Knob says where a border's connector is. The zero value means that it has none.
type Knob struct {
	Body   []geom.Point // the part of the border's Path from neck to neck
	Centre geom.Point   // of the head
	Socket int          // the piece that it reaches into
	// Unpinched says that the border alone has passed shape.Pinched, so neither of its pieces need look again.
	Unpinched bool
}

// Piece is a face of the graph.
type Piece struct {
	Sides    []Side // clockwise; empty once merged into another piece
	Row, Col int
	Figure   string // the name of a piece whose shape was given
	// The rules note these as they check the piece.
	Area     float64
	Centroid geom.Point
	Neck     float64 // the thinnest; endless if it is far from the limit
}

// Side is a border as one of its two pieces sees it.
type Side struct {
	Border   int
	Backward bool
}

// Inner reports whether the border parts two pieces.
func (b *Border) Inner() bool { return b.Left != Outside }

// Free reports whether the border's shape is the generator's to choose.
func (b *Border) Free() bool { return b.Inner() && !b.Shore }

// Locks reports whether the border has a knob.
func (b *Border) Locks() bool { return len(b.Knob.Body) > 0 }

// Across returns the piece beyond a side.
func (g *Graph) Across(s Side) int {
	if s.Backward {
		return g.Borders[s.Border].Right
	}
	return g.Borders[s.Border].Left
}

// Start returns the junction at which a side begins.
func (g *Graph) Start(s Side) int {
	if s.Backward {
		return g.Borders[s.Border].To
	}
	return g.Borders[s.Border].From
}

// Reverse returns the same border as the piece across it sees it.
func (s Side) Reverse() Side { return Side{s.Border, !s.Backward} }

// Index numbers the sides of n borders from 0 to 2n-1.
func (s Side) Index() int {
	if s.Backward {
		return 2*s.Border + 1
	}
	return 2 * s.Border
}

// Path returns a copy of a side's points, in its own direction.
func (g *Graph) Path(s Side) []geom.Point {
	path := slices.Clone(g.Borders[s.Border].Path)
	if s.Backward {
		slices.Reverse(path)
	}
	return path
}

// SetPath gives a side new points, in its own direction, and keeps the slice.
func (g *Graph) SetPath(s Side, path []geom.Point) {
	if s.Backward {
		slices.Reverse(path)
	}
	g.Borders[s.Border].Path = path
}

// Ring returns the outline that the sides make. Each side gives all of its points but the last.
func (g *Graph) Ring(sides []Side) geom.Polygon { return g.RingInto(nil, sides) }

// RingInto is Ring, in the memory of an earlier ring. It leaves room to close the ring.
func (g *Graph) RingInto(ring geom.Polygon, sides []Side) geom.Polygon {
	size := 0
	for _, s := range sides {
		size += len(g.Borders[s.Border].Path)
	}
	ring = slices.Grow(ring[:0], size)
	for _, s := range sides {
		path := g.Borders[s.Border].Path
		if s.Backward {
			ring = append(ring, path[1:]...)
			slices.Reverse(ring[len(ring)-len(path)+1:])
		} else {
			ring = append(ring, path[:len(path)-1]...)
		}
	}
	return ring
}

// Neighbours returns the pieces that touch a piece, by falling length of shared border.
func (g *Graph) Neighbours(piece int) []int {
	var found []int
	shared := map[int]float64{}
	for _, s := range g.Pieces[piece].Sides {
		other := g.Across(s)
		if other == Outside || other == piece {
			continue
		}
		if _, seen := shared[other]; !seen {
			found = append(found, other)
		}
		shared[other] += geom.Length(g.Borders[s.Border].Path)
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(shared[b], shared[a]) })
	return found
}

// Union returns the sides that two neighbours would have as one piece, or nil
// if that piece would have a hole or touch itself.
func (g *Graph) Union(a, b int) []Side {
	first, ok1 := g.apartFrom(a, b)
	second, ok2 := g.apartFrom(b, a)
	sides := slices.Concat(first, second)
	if !ok1 || !ok2 || g.Revisits(sides) {
		return nil
	}
	return sides
}

// Revisits reports whether the sides pass through some junction twice.
func (g *Graph) Revisits(sides []Side) bool {
	junctions := make([]int, len(sides))
	for i, s := range sides {
		junctions[i] = g.Start(s)
	}
	slices.Sort(junctions)
	return len(slices.Compact(junctions)) < len(sides)
}

// apartFrom returns the sides of piece that other does not share, if they are one unbroken run.
func (g *Graph) apartFrom(piece, other int) ([]Side, bool) {
	sides := g.Pieces[piece].Sides
	start, runs := 0, 0
	for i, s := range sides {
		if g.Across(s) == other && g.Across(sides[(i+1)%len(sides)]) != other {
			start, runs = i+1, runs+1
		}
	}
	rest := slices.DeleteFunc(slices.Concat(sides[start:], sides[:start]), func(s Side) bool { return g.Across(s) == other })
	return rest, runs <= 1
}

// Merge joins piece gone to piece kept, given their Union.
func (g *Graph) Merge(kept, gone int, union []Side) {
	g.Pieces[gone].Sides = nil
	g.Assign(kept, union)
}

// Assign makes the sides those of the given piece.
func (g *Graph) Assign(piece int, sides []Side) {
	g.Pieces[piece].Sides = sides
	for _, s := range sides {
		if s.Backward {
			g.Borders[s.Border].Left = piece
		} else {
			g.Borders[s.Border].Right = piece
		}
	}
}

// Compact drops what merging left behind, and puts the pieces in reading order.
func (g *Graph) Compact() {
	old := *g
	g.Pieces = slices.DeleteFunc(g.Pieces, func(p Piece) bool { return len(p.Sides) == 0 })
	slices.SortStableFunc(g.Pieces, func(a, b Piece) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	g.Borders = make([]Border, 0, len(old.Borders))
	moved := make([]int, len(old.Borders)) // new index+1
	for i, piece := range g.Pieces {
		for k, s := range piece.Sides {
			if moved[s.Border] == 0 {
				g.Borders = append(g.Borders, old.Borders[s.Border])
				moved[s.Border] = len(g.Borders)
			}
			piece.Sides[k].Border = moved[s.Border] - 1
		}
		g.Assign(i, piece.Sides)
	}
}

// Fuse joins the inner borders that merging left end to end between the same two pieces.
func (g *Graph) Fuse() {
	for i := range g.Pieces {
		for k := 0; k < len(g.Pieces[i].Sides) && len(g.Pieces[i].Sides) > 2; k++ {
			sides := g.Pieces[i].Sides
			first, second := sides[k], sides[(k+1)%len(sides)]
			other, shore := g.Across(first), g.Borders[first.Border].Shore
			if other == Outside || other == i || other != g.Across(second) || shore != g.Borders[second.Border].Shore || len(g.Pieces[other].Sides) <= 2 {
				continue
			}
			end := g.Start(second.Reverse())
			g.SetPath(first, append(g.Path(first), g.Path(second)[1:]...))
			if first.Backward {
				g.Borders[first.Border].From = end
			} else {
				g.Borders[first.Border].To = end
			}
			for _, piece := range []*Piece{&g.Pieces[i], &g.Pieces[other]} {
				piece.Sides = slices.DeleteFunc(piece.Sides, func(s Side) bool { return s.Border == second.Border })
			}
			k--
		}
	}
	g.Compact()
}
