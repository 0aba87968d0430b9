// Package layout is an assembly as plain values: where each piece lies, which seams join it, and what is in doubt.
//
// It is the same for every cut. Lengths within a group are in units, the size of a typical piece.
package layout

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// Spot is a point of a piece's outline, in its scan's pixels. It stands for the side or stretch round it.
type Spot struct {
	Piece int
	At    geom.Point
}

// Join is two spots that lie against each other, or might.
type Join struct{ A, B Spot }

// Reversed returns the join as seen from its other piece.
func (j Join) Reversed() Join { return Join{j.B, j.A} }

// Seam is a stretch along which two pieces touch. Its spots are in the middle.
type Seam struct {
	Join
	Paths [2][]geom.Point // on A's piece and on B's, in their scans' pixels
	Odds  float64         // log odds of its look
}

// Reversed returns the seam as seen from its other piece.
func (s Seam) Reversed() Seam {
	return Seam{s.Join.Reversed(), [2][]geom.Point{s.Paths[1], s.Paths[0]}, s.Odds}
}

// Placement is where one piece goes.
type Placement struct {
	Group    int             // -1 for a piece that fits nowhere
	Row, Col int             // its cell or, with no grid, its line of the group and its place along that
	At       geom.Point      // its centroid in its group
	Angle    float64         // degrees clockwise that turn the piece as scanned into place
	ToGroup  geom.Homography // from its scan's pixels
	Unit     float64         // in its scan's pixels
	Sure     bool
	Anchored bool  // the box picture says where its group lies, so all such pieces share one plane
	Twin     int   // a piece that could lie here as well, or -1
	Seams    []int // indices of its own
}

// Lay puts a piece, whose centroid is given, in its group by way of the table.
func (p *Placement) Lay(toTable geom.Homography, onTable geom.Rigid, centre geom.Point) {
	p.ToGroup, p.Angle = toTable.Then(onTable.Homography()), Clockwise(onTable.Angle())
	p.At = p.ToGroup.Apply(centre)
	p.Unit = 1 / p.At.Dist(p.ToGroup.Apply(centre.Add(geom.Pt(1, 0))))
}

// Hole is an empty place that a group surrounds.
type Hole struct {
	At       geom.Point
	Row, Col int // in a grid
}

// Group is pieces that are joined.
type Group struct {
	Pieces     []int // in rising order
	Rows, Cols int
	Holes      []Hole
}

// Layout is a puzzle with its pieces in place.
type Layout struct {
	Placements []Placement
	Groups     []Group // largest first
	Seams      []Seam
	Gridded    bool // the cut has rows and columns
	Whole      bool // the first group has all its border and no gap, so the few pieces that are left cannot belong to it
}

// New returns the layout in which some seams join the pieces. It works out their groups, and leaves each where it is.
func New(placements []Placement, seams []Seam) *Layout {
	l, sets := &Layout{Placements: placements, Seams: seams}, NewSets(len(placements))
	for n, seam := range seams {
		sets.Join(seam.A.Piece, seam.B.Piece)
		for _, piece := range [2]int{seam.A.Piece, seam.B.Piece} {
			placements[piece].Seams = append(placements[piece].Seams, n)
		}
	}
	members := make([][]int, len(placements))
	for piece := range placements {
		placements[piece].Group = -1
		members[sets.Find(piece)] = append(members[sets.Find(piece)], piece)
	}
	members = slices.DeleteFunc(members, func(pieces []int) bool { return len(pieces) < 2 })
	slices.SortFunc(members, func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) })
	for group, pieces := range members {
		l.Groups = append(l.Groups, Group{Pieces: pieces})
		for _, piece := range pieces {
			placements[piece].Group = group
		}
	}
	return l
}

// Solved reports that one group holds every piece, strays beside a whole puzzle apart, and that all are sure.
func (l *Layout) Solved() bool {
	if len(l.Groups) == 0 || !l.Whole && len(l.Groups[0].Pieces) < len(l.Placements) {
		return false
	}
	return !slices.ContainsFunc(l.Groups[0].Pieces, func(i int) bool { return !l.Placements[i].Sure })
}

// Missing reports that the holes are those of lost pieces, since no piece is left to fill them.
func (l *Layout) Missing() bool {
	return l.Gridded && len(l.Groups) == 1 && len(l.Groups[0].Pieces) == len(l.Placements)
}

// Sure counts the pieces whose place is beyond doubt.
func (l *Layout) Sure() int { return len(l.Select(func(p Placement) bool { return p.Sure })) }

// Select returns the pieces whose placement passes a test.
func (l *Layout) Select(test func(Placement) bool) []int {
	var pieces []int
	for i, p := range l.Placements {
		if test(p) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// Together reports whether two pieces are in one group, or are one piece.
func (l *Layout) Together(p, q int) bool {
	return p == q || l.Placements[p].Group >= 0 && l.Placements[p].Group == l.Placements[q].Group
}

// SeamsOf returns a piece's seams, each with that piece as A.
func (l *Layout) SeamsOf(piece int) iter.Seq[Seam] {
	return func(yield func(Seam) bool) {
		for _, n := range l.Placements[piece].Seams {
			seam := l.Seams[n]
			if seam.A.Piece != piece {
				seam = seam.Reversed()
			}
			if !yield(seam) {
				return
			}
		}
	}
}

// Neighbours returns the pieces that share a seam with one, in rising order.
func (l *Layout) Neighbours(piece int) []int {
	var others []int
	for seam := range l.SeamsOf(piece) {
		others = append(others, seam.B.Piece)
	}
	slices.Sort(others)
	return slices.Compact(others)
}

// Across returns the seam that runs through a spot, with the spot's piece as A.
func (l *Layout) Across(s Spot) (found Seam, ok bool) {
	const reach = 0.06 // units: two readings of an outline differ by less, and two sides' middles by more
	least := reach * l.Placements[s.Piece].Unit
	for seam := range l.SeamsOf(s.Piece) {
		if seam.A == s {
			return seam, true
		}
	}
	for seam := range l.SeamsOf(s.Piece) {
		path := seam.Paths[0]
		for i := 1; i < len(path); i++ {
			if d := s.At.Dist(s.At.NearestOnSegment(path[i-1], path[i])); d < least {
				found, least, ok = seam, d, true
			}
		}
	}
	return found, ok
}

// Has reports whether a join is one of the seams.
func (l *Layout) Has(j Join) bool {
	there, ok := l.Across(j.A)
	if !ok || there.B.Piece != j.B.Piece {
		return false
	}
	back, ok := l.Across(j.B)
	return ok && back.B.Piece == j.A.Piece
}

// Grid returns a group's pieces row by row, with -1 in empty cells.
func (l *Layout) Grid(group int) [][]int {
	g := l.Groups[group]
	grid := make([][]int, g.Rows)
	for row := range grid {
		grid[row] = slices.Repeat([]int{-1}, g.Cols)
	}
	for _, i := range g.Pieces {
		grid[l.Placements[i].Row][l.Placements[i].Col] = i
	}
	return grid
}

// Pair is two pieces fitted together, A's on the left, in a plane of units with their join at the origin.
type Pair struct {
	ToPlane [2]geom.Homography // from each one's scan
	Angles  [2]float64         // degrees clockwise by which each is turned
}

// Clockwise returns an angle in degrees from 0 up to 360, to a tenth.
func Clockwise(radians float64) float64 {
	return math.Mod(math.Round(10*geom.Degrees(geom.WrapAngle(radians)))+3600, 3600) / 10
}
