package layout

import (
	"context"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
	"puzzler/internal/parallel"
)

// cell is the convex region nearest to one site.
type cell struct {
	corners geom.Polygon
	beyond  []int // the site across the edge that starts at each corner; negative where there is none
}

// cells calls visit with each site's cell, from several goroutines. The cell is reused after the call.
func (s sites) cells(ctx context.Context, visit func(i int, c *cell)) error {
	const batch = 256
	index := shape.NewIndex(s.points, s.spacing)
	return parallel.For(ctx, (len(s.points)+batch-1)/batch, func(b int) {
		c, spare := &cell{}, &cell{}
		for i := b * batch; i < min((b+1)*batch, len(s.points)); i++ {
			p, r := s.points[i], s.reach
			c.corners = append(c.corners[:0], p.Add(geom.Pt(-r, -r)), p.Add(geom.Pt(r, -r)), p.Add(geom.Pt(r, r)), p.Add(geom.Pt(-r, r)))
			c.beyond = append(c.beyond[:0], -1, -2, -3, -4)
			// A site more than twice as far as the farthest corner cannot cut the cell.
			for ring := 0; float64(ring-1)*index.Step < 2*c.radius(p); ring++ {
				index.Ring(p, ring, func(j int) {
					if j != i && c.cut(spare, p.Lerp(s.points[j], 0.5), s.points[j].Sub(p), j) {
						c, spare = spare, c
					}
				})
			}
			visit(i, c)
		}
	})
}

func (c *cell) radius(site geom.Point) float64 {
	farthest := site
	for _, p := range c.corners {
		if site.Dist2(p) > site.Dist2(farthest) {
			farthest = p
		}
	}
	return site.Dist(farthest)
}

// cut writes to out what is left of c behind a line, and reports false if that is all of c (Sutherland-Hodgman clipping).
func (c *cell) cut(out *cell, through, outward geom.Point, site int) bool {
	if !slices.ContainsFunc(c.corners, func(p geom.Point) bool { return p.Sub(through).Dot(outward) > 0 }) {
		return false
	}
	out.corners, out.beyond = out.corners[:0], out.beyond[:0]
	for k, a := range c.corners {
		b := c.corners.At(k + 1)
		overA, overB := a.Sub(through).Dot(outward), b.Sub(through).Dot(outward)
		if overA <= 0 {
			out.corners, out.beyond = append(out.corners, a), append(out.beyond, c.beyond[k])
		}
		if (overA > 0) != (overB > 0) {
			next := site
			if overA > 0 {
				next = c.beyond[k]
			}
			out.corners, out.beyond = append(out.corners, a.Lerp(b, overA/(overA-overB))), append(out.beyond, next)
		}
	}
	return true
}

// crop returns the part of a ring inside the cell. Separate parts come joined
// by edges of no width, which change neither area nor centroid.
func (c *cell) crop(ring geom.Polygon) geom.Polygon {
	rest := &cell{ring, make([]int, len(ring))}
	for k, a := range c.corners {
		if out := new(cell); rest.cut(out, a, a.Sub(c.corners.At(k+1)).Perp(), 0) {
			rest = out
		}
	}
	return rest.corners
}

// net returns the edges between cells of different owners. A corner is known by
// the three sites that meet there, so that rounding cannot make two of it.
func (s sites) net(ctx context.Context) (*net, error) {
	type corner struct {
		sites [3]int
		at    geom.Point
	}
	ends := make([][]corner, len(s.points))
	err := s.cells(ctx, func(i int, c *cell) {
		n := len(c.beyond)
		for k, j := range c.beyond {
			if j > i && s.owners[j] != s.owners[i] {
				ends[i] = append(ends[i],
					corner{[3]int{i, j, c.beyond[(k+n-1)%n]}, c.corners[k]},
					corner{[3]int{i, j, c.beyond[(k+1)%n]}, c.corners.At(k + 1)})
			}
		}
	})
	out, known := &net{}, make(map[[3]int]int, 2*len(s.points))
	number := func(c corner) int {
		slices.Sort(c.sites[:])
		if _, ok := known[c.sites]; !ok {
			known[c.sites], out.points = len(out.points), append(out.points, c.at)
		}
		return known[c.sites]
	}
	for _, pairs := range ends {
		for pair := range slices.Chunk(pairs, 2) {
			out.lines = append(out.lines, [2]int{number(pair[0]), number(pair[1])})
		}
	}
	return out, err
}
