package free

import (
	"cmp"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/contact"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/raster"
)

func (b *board) Layout() *layout.Layout {
	const (
		tolerance  = 0.01 // units by which a seam's path may stray from the outline
		relaxSteps = 100
	)
	b = b.keeping(func(*seam) bool { return true }) // relaxing must not change what is proposed next
	b.relaxAll(relaxSteps)
	placements := make([]layout.Placement, len(b.groups))
	b.judge(placements)
	var seams []layout.Seam
	for s := range b.allSeams() {
		path := func(a contact.Arc) []geom.Point { return geom.Simplify(b.Path(a), tolerance*b.Pieces[a.Piece].Unit) }
		seams = append(seams, layout.Seam{Join: b.JoinOf(&s.Fit), Paths: [2][]geom.Point{path(s.A), path(s.B)}, Odds: s.Odds})
	}
	l := layout.New(placements, seams)
	for piece, p := range b.Pieces {
		placements[piece].Lay(b.ToShape(piece), geom.NewRigid(0, geom.Point{}), p.Centre)
	}
	for n := range l.Groups {
		g := &l.Groups[n]
		upright := b.upright(g.Pieces)
		var outlines [][]geom.Polygon
		var corners []geom.Point
		for _, piece := range g.Pieces {
			loops := b.Shapes[piece].Outlines()
			for k := range loops {
				loops[k] = loops[k].Map(b.poses[piece].Then(upright).Apply)
			}
			box := geom.Bounds(loops[0])
			outlines, corners = append(outlines, loops), append(corners, box.Min, box.Max)
		}
		box := geom.Bounds(corners)
		upright.Shift = box.Min.Mul(-1)
		for _, piece := range g.Pieces {
			placements[piece].Lay(b.ToShape(piece), b.poses[piece].Then(upright), b.Pieces[piece].Centre)
		}
		for _, at := range holes(outlines, box) {
			g.Holes = append(g.Holes, layout.Hole{At: at.Sub(box.Min)})
		}
		if n == 0 && b.fewStrays(g.Pieces) {
			inView := !slices.ContainsFunc(g.Pieces, func(i int) bool { return b.Pieces[i].Clipped })
			l.Whole = inView && len(g.Holes) == 0 && convex(outlines, box)
		}
		readInLines(l, g)
	}
	return l
}

// fewStrays reports that a group has all but a few single pieces, none of which seems to fit its rim.
func (b *board) fewStrays(group []int) bool {
	const most, least = 3, 4 // strays, and pieces for each
	strays := 0
	for i, p := range b.Pieces {
		if _, found := slices.BinarySearch(group, i); !found {
			strays++
			if p.Clump || len(b.seams[i]) > 0 || b.fitsOpenEdge(i) {
				return false
			}
		}
	}
	return strays > 0 && strays <= min(most, len(group)/least)
}

// fitsOpenEdge reports that a piece may belong against an open edge of a group, other than a straight one.
func (b *board) fitsOpenEdge(piece int) bool {
	for c := range b.matches.of(piece) {
		if c.Odds > b.Model.Chance/2 && b.isOpen(c.B) && !b.Straight(c.B) && len(b.seams[c.B.Piece]) > 0 {
			return true
		}
	}
	return false
}

// convex reports that some pieces leave no bay within their hull, as a border that lacks nothing does.
func convex(pieces [][]geom.Polygon, box geom.Box) bool {
	var points []geom.Point
	for _, loops := range pieces {
		points = append(points, loops[0]...)
	}
	box = box.Grow(1)
	surround := []geom.Polygon{{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}, geom.Hull(points)}
	return len(holes(append(pieces, surround), box)) == 0
}

// straight is the Bend under which a point may be on a straight border.
const straight = 0.2

// upright returns the turn that shows a group as most of it was scanned, squared to its straight border or its pieces' corners.
func (b *board) upright(pieces []int) geom.Rigid {
	const leastBorder = 1.5 // units
	var scanned, border geom.Point
	for _, piece := range pieces {
		points, turn := b.Shapes[piece].Points, b.poses[piece].Turn
		scanned = scanned.Add(turn.Mul(float64(len(points))))
		if p := b.Pieces[piece]; !p.FreeForm && !p.Odd() {
			border = border.Add(geom.Polar(4 * (p.Corners.Tilt() + turn.Angle())))
		}
		for i, p := range points {
			if p.Bend < straight && b.open.Has(piece, i) {
				// Four times the angle is the same on every side of a rectangle.
				twice := p.Normal.Turn(turn).Turn(p.Normal.Turn(turn))
				border = border.Add(twice.Turn(twice).Mul(float64(p.Trust) * contact.Spacing))
			}
		}
	}
	angle := scanned.Angle()
	if border.Len() > leastBorder {
		angle += math.Remainder(border.Angle()/4-angle, math.Pi/2)
	}
	return geom.NewRigid(-angle, geom.Point{})
}

// readInLines numbers a group's pieces as text is read, in lines one unit high.
func readInLines(l *layout.Layout, g *layout.Group) {
	line := func(piece int) int { return int(l.Placements[piece].At.Y) }
	order := slices.SortedStableFunc(slices.Values(g.Pieces), func(p, q int) int {
		return cmp.Or(line(p)-line(q), cmp.Compare(l.Placements[p].At.X, l.Placements[q].At.X))
	})
	col := 0
	for n, piece := range order {
		if n == 0 || line(piece) != line(order[n-1]) {
			g.Rows, col = g.Rows+1, 0
		}
		l.Placements[piece].Row, l.Placements[piece].Col = g.Rows-1, col
		col++
		g.Cols = max(g.Cols, col)
	}
}

// holes returns a point well inside each empty place that some pieces, each an outline and its own holes, surround.
func holes(pieces [][]geom.Polygon, box geom.Box) (middles []geom.Point) {
	const (
		resolution = 20   // pixels to a unit
		leastArea  = 0.08 // of a typical piece, once the seams have been closed
	)
	box = box.Grow(4.0 / resolution)
	toMask := geom.Scaling(resolution, box.Min.Mul(-resolution))
	filled := raster.New[uint8](int(box.Size().X*resolution)+1, int(box.Size().Y*resolution)+1)
	// Pieces with holes go first, since others may lie in those.
	for _, loops := range slices.SortedStableFunc(slices.Values(pieces), func(a, b []geom.Polygon) int { return cmp.Compare(b[0].Area(), a[0].Area()) }) {
		raster.Fill(loops[0].Map(toMask.Apply), filled.Bounds()).Paint(filled, image.Point{}, raster.On)
		for _, hole := range loops[1:] {
			raster.Fill(hole.Map(toMask.Apply), filled.Bounds()).Paint(filled, image.Point{}, 0)
		}
	}
	for _, blob := range raster.Blobs(raster.Invert(raster.Dilate(filled, 1)), int(leastArea*resolution*resolution)) {
		if blob.Box.Min == (image.Point{}) {
			continue // the outside
		}
		mask, origin := blob.Mask(1)
		depth := raster.Distance(mask)
		deepest := slices.Index(depth.Pix, slices.Max(depth.Pix))
		middles = append(middles, toMask.Inverse().Apply(geom.Pt(float64(origin.X+deepest%depth.W), float64(origin.Y+deepest/depth.W))))
	}
	return middles
}
