package layout

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// Island is an area at whose shore every cut stops. Islands must not touch each other.
type Island struct {
	*shape.Region
	// Figure names the piece that has exactly this shape. Without one, the island
	// is an area to keep whole, which can grow knobs and be merged.
	Figure string

	hull geom.Polygon
}

// NewIsland makes an island of a clockwise ring.
func NewIsland(ring geom.Polygon, figure string) Island {
	return Island{shape.NewRegion(ring), figure, geom.Hull(ring)}
}

// Figures returns how many of the plan's islands are figures.
func (p Plan) Figures() (count int) {
	for _, island := range p.Islands {
		if island.Figure != "" {
			count++
		}
	}
	return count
}

// open reports whether q is inside the outline and off every island.
func (p Plan) open(q geom.Point) bool {
	return p.Region.Contains(q) && !slices.ContainsFunc(p.Islands, func(island Island) bool { return island.hull.Contains(q) })
}

// centroidOff returns the centroid of what the islands leave of a part of the cell.
func (c *cell) centroidOff(part geom.Polygon, islands []Island) geom.Point {
	centre, area := part.Centroid(), part.Area()
	for _, island := range islands {
		if !shape.Overlap(island.Box, geom.Bounds(part)) {
			continue
		}
		taken := c.crop(island.hull)
		if lost := taken.Area(); lost > 0 && lost < 0.95*area {
			area -= lost
			centre = centre.Add(centre.Sub(taken.Centroid()).Mul(lost / area))
		}
	}
	return centre
}

// inlay takes out what lies on the islands, and adds their shores.
func (n *net) inlay(islands []Island) {
	n.shores, n.midway = map[int]*Island{}, map[int]bool{}
	for _, island := range islands {
		if island.Figure != "" {
			n.thread(island)
		}
	}
	for i := range islands {
		n.addShore(&islands[i], n.stopAt(&islands[i]))
	}
}

func (n *net) add(p geom.Point) int {
	n.points = append(n.points, p)
	return len(n.points) - 1
}

// thread bends the nearest line through a figure that none crosses, which would otherwise be a hole in a piece.
func (n *net) thread(island Island) {
	nearest, least, centre := -1, math.Inf(1), island.Box.Centre()
	for i, line := range n.lines {
		a, b := n.points[line[0]], n.points[line[1]]
		if len(island.Hits(a, b)) > 0 {
			return
		}
		if d := centre.Dist(centre.NearestOnSegment(a, b)); d < least {
			nearest, least = i, d
		}
	}
	if nearest >= 0 {
		heart, _ := shape.Roomiest(island.Ring)
		through, end := n.add(heart), n.lines[nearest][1]
		n.lines[nearest][1] = through
		n.lines = append(n.lines, [2]int{through, end})
	}
}

// stopAt ends the lines at an island's shore, and returns where, clockwise.
func (n *net) stopAt(island *Island) (landings []landing) {
	kept := make([][2]int, 0, len(n.lines))
	for _, line := range n.lines {
		a, b := n.points[line[0]], n.points[line[1]]
		if !shape.Overlap(island.Box, geom.Bounds([]geom.Point{a, b})) {
			kept = append(kept, line)
			continue
		}
		from, outside := line[0], !island.Contains(a)
		for _, hit := range island.Hits(a, b) {
			to := n.add(a.Lerp(b, hit.Along))
			landings = append(landings, landing{to, hit.Place})
			if outside {
				kept = append(kept, [2]int{from, to})
			}
			from, outside = to, !outside
		}
		if outside {
			kept = append(kept, [2]int{from, line[1]})
		}
	}
	n.lines = kept
	slices.SortFunc(landings, func(a, b landing) int { return cmp.Compare(a.place, b.place) })
	return landings
}

func (n *net) addShore(island *Island, landings []landing) {
	for i, l := range landings {
		next := landings[(i+1)%len(landings)]
		path := island.Stretch(l.place, next.place)
		between := path[1 : len(path)-1]
		if len(between) == 0 { // a shore is known by its points between landings
			between = []geom.Point{path[0].Lerp(path[1], 0.5)}
		}
		at := l.junction
		n.shores[at] = island
		for _, p := range between {
			to := n.add(p)
			n.lines, n.midway[to], at = append(n.lines, [2]int{at, to}), true, to
		}
		n.lines = append(n.lines, [2]int{at, next.junction})
	}
}

// nameFigures marks the pieces that are figures, and returns how many it found.
func (d *draft) nameFigures() (count int) {
	for i, piece := range d.Pieces {
		island := d.shores[d.Start(piece.Sides[0])]
		if island != nil && island.Figure != "" && !slices.ContainsFunc(piece.Sides, func(s graph.Side) bool { return !d.Borders[s.Border].Shore }) {
			d.Pieces[i].Figure = island.Figure
			count++
		}
	}
	return count
}
