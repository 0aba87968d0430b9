package tabletop

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

// cellsAcross is how many cells of a floor plan span a piece, and so how closely pieces touch.
const cellsAcross = 80

// plan records which parts of the table are taken.
type plan struct {
	paint.Dice
	taken  *raster.Gray
	area   geom.Box
	within func(geom.Point) bool // where things may lie
}

func newPlan(d paint.Dice, area geom.Box, within func(geom.Point) bool) *plan {
	size := area.Size().Mul(cellsAcross)
	return &plan{d, raster.New[uint8](int(size.X)+1, int(size.Y)+1), area, within}
}

func (p *plan) cell(at geom.Point) geom.Point { return at.Sub(p.area.Min).Mul(cellsAcross) }

func (p *plan) anywhere() geom.Point {
	return geom.Pt(p.Between(p.area.Min.X, p.area.Max.X), p.Between(p.area.Min.Y, p.area.Max.Y))
}

// fits reports whether outlines, with a clearance round them, are free to lie at a pose.
func (p *plan) fits(outlines []geom.Polygon, pose geom.Rigid, clearance float64) bool {
	for _, outline := range outlines {
		for i, at := range outline {
			if clearance > 0 {
				at = at.Add(outline.Outward(i, 1).Mul(clearance))
			}
			at = pose.Apply(at)
			if cell := p.cell(at); p.taken.At(int(cell.X+0.5), int(cell.Y+0.5)) != 0 || !p.within(at) {
				return false
			}
		}
	}
	return true
}

// put lays a thing, whose outlines are in its paint's coordinates, at a pose.
func (p *plan) put(t thing, pose geom.Rigid) thing {
	t.pose, t.outlines = pose, slices.Clone(t.outlines)
	for i, outline := range t.outlines {
		t.outlines[i] = outline.Map(pose.Apply)
		raster.Fill(t.outlines[i].Map(p.cell), p.taken.Bounds()).Paint(p.taken, image.Point{}, raster.On)
	}
	return t
}

// poseAt returns the pose that turns outlines by an angle and puts their middle at a point.
func poseAt(outlines []geom.Polygon, angle float64, at geom.Point) geom.Rigid {
	return geom.NewRigid(angle, at.Sub(geom.Bounds(slices.Concat(outlines...)).Centre().Rotate(angle)))
}

// freePose looks for room at an angle, and reports false if it finds none.
func (p *plan) freePose(outlines []geom.Polygon, angle, clearance float64, tries int) (geom.Rigid, bool) {
	origin := poseAt(outlines, angle, geom.Point{})
	for range tries {
		if pose := origin.Then(geom.NewRigid(0, p.anywhere())); p.fits(outlines, pose, clearance) {
			return pose, true
		}
	}
	return origin, false
}

// pushed slides outlines along a way until they touch something, but no further than a length.
func (p *plan) pushed(outlines []geom.Polygon, pose geom.Rigid, way geom.Point, length float64) geom.Rigid {
	for step := 0.08; step > 0.3/cellsAcross; step /= 4 {
		for ; length > 0; length -= step {
			next := pose.Then(geom.NewRigid(0, way.Mul(step)))
			if !p.fits(outlines, next, 0) {
				break
			}
			pose = next
		}
	}
	return pose
}

// scatter lays loose pieces, as many as there is room for. It returns those that lie on the table, and those that lie on others.
func (p *plan) scatter(pieces []thing, o Options) (flat, heaped []thing) {
	const clearance = 0.06 // pieces, between those that do not touch
	tries := 3000
	if o.Cropped > 0 {
		tries = 40
	}
	rowAngle := p.Sometimes(0.5, p.Within(math.Pi))
	for _, piece := range pieces {
		angle := p.Within(math.Pi)
		if o.Upright {
			angle = rowAngle + p.Within(0.1) + math.Pi/2*float64(p.IntN(4))
		}
		pose, ok := p.freePose(piece.outlines, angle, clearance, tries)
		switch {
		case len(flat) > 0 && p.Chance(o.Overlapping):
			under := paint.Pick(p.Dice, flat...).outlines[0].Centroid()
			heaped = append(heaped, p.put(piece, poseAt(piece.outlines, angle, under.Add(p.Direction().Mul(p.Between(0.75, 1.1))))))
			continue
		case !ok:
			continue
		case len(flat) > 0 && p.Chance(o.Touching):
			pose = p.against(piece, flat, pose, o.Upright)
		}
		flat = append(flat, p.put(piece, pose))
	}
	return flat, heaped
}

// against pushes a piece up to the nearest other. An upright one is first squared up beside it, as in a sorted row.
func (p *plan) against(piece thing, others []thing, pose geom.Rigid, upright bool) geom.Rigid {
	const gap = 1.6 // pieces between centres, at which none touch
	centre := pose.Apply(geom.Mean(piece.outlines[0]))
	nearest := slices.MinFunc(others, func(a, b thing) int {
		return int(100 * (a.outlines[0][0].Dist2(centre) - b.outlines[0][0].Dist2(centre)))
	})
	target := geom.Mean(nearest.outlines[0])
	way := target.Sub(centre).Unit()
	if upright {
		way = geom.Polar(nearest.pose.Angle() + math.Pi/2*float64(p.IntN(4)))
		if beside := poseAt(piece.outlines, pose.Angle(), target.Sub(way.Mul(gap))); p.fits(piece.outlines, beside, 0) {
			pose = beside
		}
	}
	return p.pushed(piece.outlines, pose, way, max(target.Dist(centre), gap))
}

// grow takes about count pieces that join up out of those that are left, as a person builds: along the border, or outward from one.
func (die *Die) grow(d paint.Dice, left []int, count int) (joined, rest []int) {
	free := map[int]bool{}
	for _, i := range left {
		free[i] = true
	}
	borderFirst, edge := d.Chance(0.4), []int{left[0]}
	for len(edge) > 0 && len(joined) < count {
		k := d.IntN(len(edge))
		if border := slices.IndexFunc(edge, func(i int) bool { return len(die.Pieces[i].Neighbours) < 4 }); borderFirst && border >= 0 {
			k = border
		}
		next := edge[k]
		edge = slices.Delete(edge, k, k+1)
		if free[next] {
			free[next], joined, edge = false, append(joined, next), append(edge, die.Pieces[next].Neighbours...)
		}
	}
	return joined, slices.DeleteFunc(slices.Clone(left), func(i int) bool { return !free[i] })
}
