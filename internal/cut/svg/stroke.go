package svg

import (
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// pen is how a shape's lines are stroked.
type pen struct {
	width, miterLimit float64
	cap, join         string
}

// reach returns how far the stroke can be from its line, short of the sharpest mitres.
func (p pen) reach() float64 { return p.width / 2 * min(max(p.miterLimit, 1.5), 10) }

// cover returns clockwise polygons whose union is the stroke of a line.
func (p pen) cover(line []geom.Point, closed bool) (parts []geom.Polygon) {
	half := p.width / 2
	line = slices.CompactFunc(slices.Clone(line), func(a, b geom.Point) bool { return a.Dist(b) < half*1e-6 })
	add := func(part ...geom.Point) {
		if geom.Polygon(part).Area() < 0 {
			slices.Reverse(part)
		}
		parts = append(parts, part)
	}
	dot := func(at geom.Point) { add(shape.Disc{Centre: at, Radius: half}.Ring(half / 500)...) }
	bar := func(from, to, along geom.Point) {
		across := along.Perp().Mul(half)
		add(from.Sub(across), to.Sub(across), to.Add(across), from.Add(across))
	}
	heading := func(i int) geom.Point { return line[i+1].Sub(line[i]).Unit() }
	last := len(line) - 1
	for i := range last {
		out := heading(i)
		bar(line[i], line[i+1], out)
		if i == 0 && !closed {
			continue
		}
		in := heading((i + last - 1) % last)
		outward := half
		if in.Cross(out) > 0 {
			outward = -half
		}
		a, b := in.Perp().Mul(outward), out.Perp().Mul(outward)
		cosine := (1 + in.Dot(out)) / 2 // squared, of half the turn
		switch gentle := cosine > 0.995; {
		case p.join == "round" && !gentle:
			dot(line[i])
		case !gentle && (p.join == "bevel" || cosine*p.miterLimit*p.miterLimit < 1):
			add(line[i], line[i].Add(a), line[i].Add(b))
		default:
			add(line[i], line[i].Add(a), line[i].Add(a.Add(b).Mul(0.5/cosine)), line[i].Add(b))
		}
	}
	switch {
	case closed && last > 0:
	case p.cap == "round":
		dot(line[0])
		dot(line[last])
	case p.cap == "square" && last > 0:
		bar(line[0].Sub(heading(0).Mul(half)), line[0], heading(0))
		bar(line[last], line[last].Add(heading(last-1).Mul(half)), heading(last-1))
	}
	return parts
}
