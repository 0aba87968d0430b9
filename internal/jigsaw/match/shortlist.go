package match

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/nearest"
)

const (
	sketchPoints = 16
	sketchHues   = 4  // stretches of a side whose colour is kept
	dimensions   = 48 // of a sketch: the points, the colours, size, two borders and a spare
)

// sketch is a side boiled down so that the plain distance to another's mirror says how well they may fit.
type sketch [dimensions]float32

// sketch returns a side's own sketch or, backwards, the one that its mate would have.
func (t *Table) sketch(s *profile, backwards bool) sketch {
	const (
		pointNoise = 0.012 // units by which mates' points differ along the outline, before they are aligned
		hueWorth   = 0.015 // sigmas for a level of colour, for each log odd that colour is worth
	)
	at := func(i int) int {
		if backwards {
			return samples - 1 - i
		}
		return i
	}
	var heading geom.Point
	radius := 0.0
	for i := range samples {
		p := s.points[at(i)]
		heading, radius = heading.Add(p.Mul(float64(i)-(samples-1)/2.0)), radius+p.Dot(p)/samples
	}
	radius = math.Sqrt(radius) + 1e-9
	const usualRadius, group = 0.3, samples / sketchPoints
	level := geom.Pt(heading.X, -heading.Y).Unit().Mul(usualRadius / radius / (pointNoise + t.Model.noise) / group)
	var out sketch
	hue := float32(hueWorth * min(t.worth, 2) * sketchHues / samples)
	for i := range samples {
		p := s.points[at(i)].Turn(level)
		out[i/group*2] += float32(p.X)
		out[i/group*2+1] += float32(p.Y)
		for k, v := range s.rim[at(i)].Colour {
			out[2*sketchPoints+i*sketchHues/samples*3+k] += hue * v
		}
	}
	rest := out[2*sketchPoints+3*sketchHues:]
	rest[0] = float32(math.Log(radius) / (t.Model.scale + pointNoise))
	rest[1], rest[2] = float32(3*s.ends[at(0)/(samples-1)].flatness), float32(3*s.ends[1-at(0)/(samples-1)].flatness)
	return out
}

// index holds the sketches of some sides.
type index struct {
	sides    []Side
	sketches nearest.List
}

func (t *Table) index(sides []Side) index {
	return index{sides, nearest.NewList(len(sides), func(i int) []float32 { return new(t.sketch(t.profile(sides[i]), false))[:] })}
}

// nearest returns the sides whose sketches are closest to the query, best first, leaving out one piece's own.
func (x index) nearest(query *sketch, own, count int) []Side {
	found := make([]Side, 0, count)
	for _, i := range x.sketches.Nearest(query[:], count, func(i int) bool { return x.sides[i].Piece() != own }) {
		found = append(found, x.sides[i])
	}
	return found
}
