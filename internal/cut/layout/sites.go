package layout

import (
	"context"
	"math"
	"math/rand/v2"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// sites are the points of a Voronoi diagram. The cells of sites with one owner make one piece.
type sites struct {
	points  []geom.Point
	owners  []int
	spacing float64 // mm between neighbours, roughly
	reach   float64 // mm beyond which no cell matters
}

func newSites(points []geom.Point, cell geom.Point) sites {
	s := sites{points, make([]int, len(points)), math.Sqrt(cell.X * cell.Y), 2.5 * max(cell.X, cell.Y)}
	for i := range s.owners {
		s.owners[i] = i
	}
	return s
}

func (p Plan) sites(ctx context.Context, cells lattice, rng *rand.Rand) (sites, error) {
	if p.Style != Voronoi {
		return newSites(cells.centres(p.Style == Hex, 0.3*p.Irregularity, rng), cells.size), nil
	}
	s := newSites(p.scatter(cells, rng), cells.size)
	tame := 1 - p.Irregularity
	for range 1 + int(3*tame+12*tame*tame) {
		if err := s.even(ctx, p.Region, p.Islands); err != nil {
			return s, err
		}
	}
	return s, nil
}

// centres returns a point near the middle of each cell. Staggered rows give hexagons.
func (l lattice) centres(staggered bool, reach float64, rng *rand.Rand) []geom.Point {
	points := make([]geom.Point, 0, l.cols*l.rows)
	for row := range l.rows {
		shift := 0.5
		if staggered {
			shift = 0.25 + 0.5*float64(row%2)
		}
		for col := range l.cols {
			points = append(points, l.at(float64(col)+shift+jitter(rng, reach), float64(row)+0.5+jitter(rng, reach)))
		}
	}
	return points
}

// scatter returns exactly p.Cells random points inside the outline, one from each cell as far as that goes.
func (p Plan) scatter(cells lattice, rng *rand.Rand) []geom.Point {
	// A point that stayed in its own cell would let the rows show through.
	const stray = 0.5 // cells
	var points []geom.Point
	for pass := 0; len(points) < p.Cells && pass < 100; pass++ {
		batch := cells.centres(false, 0.5, rng)
		rng.Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
		for _, q := range batch {
			if len(points) == p.Cells || !p.open(q) {
				continue
			}
			if moved := q.Add(geom.Pt(jitter(rng, stray)*cells.size.X, jitter(rng, stray)*cells.size.Y)); p.open(moved) {
				q = moved
			}
			points = append(points, q)
		}
	}
	return points
}

// even moves each site to the centroid of its cell's part inside the outline and off the islands (Lloyd's method).
func (s sites) even(ctx context.Context, region *shape.Region, islands []Island) error {
	moved := make([]geom.Point, len(s.points))
	err := s.cells(ctx, func(i int, c *cell) {
		inside := c.corners
		for k, corner := range c.corners {
			if !region.Contains(corner) || len(region.Hits(corner, c.corners.At(k+1))) > 0 {
				inside = c.crop(region.Ring)
				break
			}
		}
		moved[i] = s.points[i]
		if inside.Area() > 0 {
			moved[i] = c.centroidOff(inside, islands)
		}
	})
	copy(s.points, moved)
	return err
}

// subdivide scatters several points in each cell, and gives them to that cell's owner.
func (s sites) subdivide(region *shape.Region, irregularity float64, rng *rand.Rand) sites {
	spacing := s.spacing / (2.6 - 0.5*irregularity)
	box := region.Box.Grow(spacing)
	fine := lattice{int(box.Size().X/spacing) + 1, int(box.Size().Y/spacing) + 1, box.Min, geom.Pt(spacing, spacing)}
	parents := shape.NewIndex(s.points, s.spacing)
	out := sites{spacing: spacing, reach: 3 * spacing}
	for _, q := range fine.centres(true, 0.5, rng) {
		if region.Contains(q) {
			parent := parents.Nearest(q, func(int) bool { return true })
			out.points, out.owners = append(out.points, q), append(out.owners, s.owners[parent])
		}
	}
	return out
}
