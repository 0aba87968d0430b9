package layout

import (
	"math"
	"math/rand/v2"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// ease lengthens short straight borders, irons out kinks left by merging, and
// turns cuts to meet the outline more squarely. A regular pattern is left as it is.
func (d *draft) ease(plan Plan) {
	rounds, short := 6, 0.3*plan.Limits.Pitch
	if plan.EvenBorders {
		rounds, short = 12, 0.5*plan.Limits.Pitch
	}
	exits := d.exits()
	for range rounds {
		d.relax(exits, 0.25, func(around []graph.Side) bool {
			for _, s := range around {
				if d.heading(s).Len() < short {
					return true
				}
			}
			return len(around) == 2
		})
	}
}

// soften turns the jagged borders of subdivided pieces into flowing ones.
func (d *draft) soften(pitch, gap float64) {
	const rounds = 4
	step := max(0.07*pitch, 0.6*gap)
	d.eachFree(func(path []geom.Point) []geom.Point {
		return geom.Resample(path, 2+int(geom.Length(path)/step))
	})
	exits := d.exits()
	for range rounds {
		d.relax(exits, 0.7, func([]graph.Side) bool { return true })
		d.eachFree(func(path []geom.Point) []geom.Point {
			before := path[0]
			for i := 1; i < len(path)-1; i++ {
				before, path[i] = path[i], path[i].Lerp(before.Lerp(path[i+1], 0.5), 0.5)
			}
			return path
		})
	}
	d.eachFree(func(path []geom.Point) []geom.Point {
		return geom.Simplify(shape.CutCorners(shape.CutCorners(path)), shape.Flatness)
	})
}

func (d *draft) eachFree(change func([]geom.Point) []geom.Point) {
	for i := range d.Borders {
		if b := &d.Borders[i]; b.Free() {
			b.Path = change(b.Path)
		}
	}
}

// relax moves the chosen junctions part of the way to the mean of the points next to them
// (Laplacian smoothing). Those on the outline all slide along it, keeping their order.
func (d *draft) relax(exits [][]graph.Side, part float64, chosen func([]graph.Side) bool) {
	pull := func(junction int) (sum geom.Point) {
		for _, s := range exits[junction] {
			sum = sum.Add(d.heading(s).Mul(part / float64(len(exits[junction]))))
		}
		return sum
	}
	for i, around := range exits {
		if len(around) > 1 && d.shores[i] == nil && chosen(around) {
			d.junctions[i] = d.junctions[i].Add(pull(i))
		}
	}
	places := make(map[int]float64, len(d.rim))
	for i, l := range d.rim {
		behind := d.region.Wrap(l.place - d.rim[(i+len(d.rim)-1)%len(d.rim)].place)
		ahead := d.region.Wrap(d.rim[(i+1)%len(d.rim)].place - l.place)
		_, along := d.region.At(l.place)
		d.rim[i].place += min(max(pull(l.junction).Dot(along), -behind/2), ahead/2)
		d.junctions[l.junction], _ = d.region.At(d.rim[i].place)
		places[l.junction] = d.rim[i].place
	}
	for i := range d.Borders {
		if b := &d.Borders[i]; b.Inner() {
			b.Path[0], b.Path[len(b.Path)-1] = d.junctions[b.From], d.junctions[b.To]
		} else {
			b.Path = d.region.Stretch(places[b.From], places[b.To])
		}
	}
}

// bend turns straight borders into gentle curves. Two that nearly continue each
// other share a direction where they meet, so a grid's lines flow through its corners.
func (d *draft) bend(plan Plan, rng *rand.Rand) {
	sway := geom.Radians(16) * plan.Irregularity
	if plan.Style == Voronoi {
		sway = geom.Radians(6 + 14*plan.Irregularity)
	}
	straightOn := math.Cos(geom.Radians(140))
	leaving, done := make([]geom.Point, 2*len(d.Borders)), make([]bool, 2*len(d.Borders))
	for _, around := range d.exits() {
		for i, s := range around {
			if done[s.Index()] {
				continue
			}
			heading, turn := d.heading(s).Unit(), geom.Polar(jitter(rng, sway))
			leaving[s.Index()] = heading.Turn(turn)
			for _, other := range around[i+1:] {
				if !done[other.Index()] && len(around)%2 == 0 && heading.Dot(d.heading(other).Unit()) < straightOn {
					leaving[s.Index()] = heading.Sub(d.heading(other).Unit()).Unit().Turn(turn)
					leaving[other.Index()], done[other.Index()] = leaving[s.Index()].Mul(-1), true
					break
				}
			}
		}
	}
	for i := range d.Borders {
		if b := &d.Borders[i]; b.Free() {
			from, to := b.Path[0], b.Path[len(b.Path)-1]
			arm := from.Dist(to) / 3
			out, back := leaving[graph.Side{Border: i}.Index()], leaving[graph.Side{Border: i, Backward: true}.Index()]
			b.Path = shape.Cubic(append(make([]geom.Point, 0, 16), from), from.Add(out.Mul(arm)), to.Add(back.Mul(arm)), to, shape.Flatness)
		}
	}
}
